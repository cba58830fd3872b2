//! How long one core takes to grow people with their faces, and to make the skin's shared textures on first use.

use std::f32::consts::PI;

use criterion::{BatchSize, Criterion};
use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::model::Model;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let catalog = Catalog::built_in()?;
    // Presets are the same people in every release, so the times of two can be compared.
    let mut people = Vec::new();
    for preset in catalog.presets.names() {
        people.push(Character::preset(&catalog, preset, None)?.look(&catalog));
    }
    for divisor in [32.0, 16.0, 8.0, 4.0] {
        criterion.bench_function(
            &format!("{} dressed presets at π over {divisor}", people.len()),
            |bencher| {
                bencher.iter(|| {
                    people
                        .iter()
                        .map(|look| Model::grow(&catalog, look, PI / divisor))
                        .collect::<Vec<_>>()
                });
            },
        );
    }
    criterion.bench_function("loading the content", |bencher| {
        bencher.iter(Catalog::built_in)
    });
    let look = Character::preset(&catalog, "male_black", None)?.look(&catalog);
    criterion.bench_function("first bare body, with its skin maps", |bencher| {
        let fresh = || Catalog::built_in().expect("it loaded before");
        bencher.iter_batched(
            fresh,
            |catalog| Model::bare(&catalog, &look, PI / 16.0),
            BatchSize::PerIteration,
        );
    });
    criterion.final_summary();
    Ok(())
}
