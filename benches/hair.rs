//! How long one core takes over all that goes on a head, which is also all that a hat swap costs.

use std::f32::consts::PI;

use criterion::{BatchSize, Criterion};
use flaneur::catalog::{Catalog, Files};
use flaneur::character::Character;
use flaneur::model::Dressed;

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
        items.iter().try_for_each(|item| character.wear(&catalog, item))?;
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
    criterion.final_summary();
    Ok(())
}
