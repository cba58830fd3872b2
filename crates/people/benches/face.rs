//! How long one core takes to shape a head, and to make the skin's shared textures on first use.

use std::f32::consts::{FRAC_PI_2, PI};

use criterion::{BatchSize, Criterion};
use flaneur_people::body::{Dials, Head};
use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::model::Model;
use glam::Vec3;

/// As in the left half of the head's finest heightmap: columns, rows in each cap, and rows between the caps.
const RAYS: (i32, i32, i32) = (94, 47, 25);

fn rays() -> Vec<(Vec3, Vec3)> {
    let (columns, cap, shaft) = RAYS;
    let ray = |column: i32, row: i32| {
        let on_shaft = row.clamp(0, shaft);
        let (rise, level) = (FRAC_PI_2 * (row - on_shaft) as f32 / cap as f32).sin_cos();
        let (x, z) = (PI * column as f32 / columns as f32).sin_cos();
        (
            Vec3::Y * (0.075 * on_shaft as f32 / shaft as f32 - 0.055),
            Vec3::new(x * level, rise, z * level),
        )
    };
    (-cap..=shaft + cap)
        .flat_map(|row| (0..=columns).map(move |column| ray(column, row)))
        .collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let catalog = Catalog::built_in()?;
    let rays = rays();
    let look = Character::preset(&catalog, "male_black", None)?.look(&catalog);
    let dials = Dials::new(&catalog.shapes, &look.weights);
    criterion.bench_function("bearded head's heightmap", |bencher| {
        bencher.iter(|| {
            let head = Head::new(&catalog.shapes.head, &dials);
            rays.iter()
                .map(|&(origin, direction)| head.radius(origin, direction))
                .sum::<f32>()
        });
    });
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
