//! How long one core takes over all that goes on a head, which is also all that a hat swap costs.

use std::f32::consts::PI;

use criterion::{BatchSize, Criterion};
use flaneur_people::catalog::{Catalog, Files};
use flaneur_people::character::Character;
use flaneur_people::model::Dressed;

/// The styles are the costliest of each kind, after a common one.
const HEADS: [&[&str]; 8] = [
    &["bob"],
    &["waves"],
    &["ringlets"],
    &["box_braids"],
    &["afro"],
    &["messy"],
    &["long", "fedora"],
    &["high_ponytail", "cap", "sunglasses"],
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().sample_size(30).configure_from_args();
    let catalog = Catalog::load(Files::built_in()?)?;
    let mut group = criterion.benchmark_group("head_pi_16");
    for items in HEADS {
        let mut character = Character::preset(&catalog, "female_white", None)?;
        items
            .iter()
            .try_for_each(|item| character.wear(&catalog, item))?;
        let look = character.look(&catalog);
        let dressed = Dressed::grow(&catalog, &look, PI / 16.0)?;
        group.bench_function(items.join("+"), |bencher| {
            bencher.iter_batched(
                || dressed.clone(),
                |dressed| dressed.finish(&catalog, &look),
                BatchSize::LargeInput,
            );
        });
    }
    group.finish();

    // The skull has no mesh of its own, so it is timed as what a head adds to a body that ends at the neck.
    let folder = tempfile::tempdir()?;
    let anatomy = catalog.files.text("anatomy.ron")?.to_owned();
    let plain = anatomy.replace(
        "texel: 3, symmetric: true, fineness: 2.2",
        "texel: 30, symmetric: true, fineness: 0.25",
    );
    std::fs::write(folder.path().join("anatomy.ron"), plain)?;
    let headless = Catalog::load(Files::with_layers(&[folder.path().into()])?)?;
    for (name, catalog) in [
        ("bare body", &catalog),
        ("bare body with a token skull", &headless),
    ] {
        let look = Character::preset(catalog, "female_white", None)?
            .look(catalog)
            .bare();
        Dressed::grow(catalog, &look, PI / 16.0)?;
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| Dressed::grow(catalog, &look, PI / 16.0))
        });
    }
    criterion.final_summary();
    Ok(())
}
