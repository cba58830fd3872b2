//! Grows a dressed, skinned person from a seed, with no window, and writes them as glTF.
//!
//!     cargo run --release --no-default-features --example dressed_person -- 42 person.glb

use flaneur::catalog::Catalog;
use flaneur::character::Character;
use flaneur::export;
use flaneur::model::Model;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args()
        .nth(1)
        .map_or(Ok(42), |seed| seed.parse())?;
    let path = std::env::args().nth(2).unwrap_or("person.glb".into());

    let catalog = Catalog::built_in()?;
    let mut person = Character::random(&catalog, seed);
    person.dress(&catalog, "fedora=navy")?;
    let model = Model::grow(
        &catalog,
        &person.look(&catalog),
        std::f32::consts::PI / 16.0,
    )?;

    for part in &model.parts {
        // Each vertex has a position, a normal, UVs, four joints and four weights.
        let vertices: usize = part
            .surfaces
            .iter()
            .map(|surface| surface.mesh.vertices.len())
            .sum();
        println!("{:20} {vertices:6} vertices", part.name);
    }
    Ok(std::fs::write(path, export::glb(&model)?)?)
}
