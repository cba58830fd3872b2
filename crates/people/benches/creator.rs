//! What it costs one core to have the creator's mesh follow a slider. Vertex counts are printed first.

use std::f32::consts::PI;

use criterion::Criterion;
use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::internal::AnchoredModel;
use flaneur_people::model::Model;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let catalog = Catalog::built_in()?;
    let character = Character::new(&catalog);
    let slider = catalog.sliders.find("body fat")?;
    let mut dragged = character.clone();
    dragged.set_slider(&catalog, &slider.name, 0.45)?;
    for steps in [16, 32] {
        let mut model = Model::grow(&catalog, &character.look(&catalog), PI / steps as f32)?;
        let surfaces = model.parts.iter().flat_map(|part| &part.surfaces);
        println!(
            "π/{steps}: {} vertices",
            surfaces
                .map(|surface| surface.mesh.vertices.len())
                .sum::<usize>()
        );

        let mut group = criterion.benchmark_group(format!("creator_pi_{steps}"));
        let anchor = || AnchoredModel::new(&catalog, character.clone(), &model);
        group.bench_function("first_morphs", |bencher| {
            bencher.iter(|| anchor().slider_morphs(&catalog, slider))
        });
        let anchored = anchor();
        group.bench_function("morphs", |bencher| {
            bencher.iter(|| anchored.slider_morphs(&catalog, slider))
        });
        let morphs = anchored.slider_morphs(&catalog, slider);
        group.bench_function("frame", |bencher| {
            bencher.iter(|| anchored.shape(&catalog, [&morphs], &dragged, &mut model))
        });
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
