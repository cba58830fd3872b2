//! How long one core takes to grow a person, stage by stage. Triangle counts are printed first.

use std::f32::consts::PI;

use criterion::Criterion;
use flaneur_people::body::{Body, Resolution};
use flaneur_people::catalog::{Catalog, Files};
use flaneur_people::character::Character;
use flaneur_people::mesher;
use flaneur_people::model::Model;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().sample_size(30).configure_from_args();
    let catalog = Catalog::load(Files::built_in()?)?;
    let look = Character::preset(&catalog, "male_white", None)?.look(&catalog);
    let body = Body::new(&catalog.shapes, &look.weights);
    for steps in [4, 8, 16, 32] {
        let theta = PI / steps as f32;
        let field = || body.field(&catalog.shapes, Resolution::for_theta(theta));
        let flesh = field();
        let bare = || mesher::mesh(&flesh, theta);
        let dressed = || Model::grow(&catalog, &look, theta);
        println!(
            "π/{steps}: {} triangles bare, {} dressed",
            bare()?.triangles.len(),
            dressed()?.triangle_count()
        );

        let mut group = criterion.benchmark_group(format!("pi_{steps}"));
        group.bench_function("heightmaps", |bencher| bencher.iter(field));
        group.bench_function("bare", |bencher| bencher.iter(bare));
        group.bench_function("dressed", |bencher| bencher.iter(dressed));
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
