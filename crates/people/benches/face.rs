//! How long one core takes to grow people with their faces, and to make the skin's shared textures on first use.

use std::f32::consts::PI;

use criterion::{BatchSize, Criterion};
use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::model::Model;

/// The strangers that are grown in turn.
const PEOPLE: u32 = 12;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let catalog = Catalog::built_in()?;
    let strangers: Vec<_> = (0..PEOPLE)
        .map(|index| Character::npc(&catalog, 1, index).look(&catalog))
        .collect();
    for divisor in [32.0, 16.0, 8.0, 4.0] {
        criterion.bench_function(
            &format!("{PEOPLE} dressed strangers at π over {divisor}"),
            |bencher| {
                bencher.iter(|| {
                    strangers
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
