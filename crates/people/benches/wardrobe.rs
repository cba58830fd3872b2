//! How long one core takes to grow a dressed person with hair, to hang their clothes, and to move their loose cloth for a
//! frame. Triangle counts are printed first.

use std::f32::consts::PI;

use criterion::Criterion;
use flaneur_people::catalog::{Catalog, Files};
use flaneur_people::character::Character;
use flaneur_people::internal::LiveCloth;
use flaneur_people::model::{Dressed, Model};
use flaneur_people::motion::{Clip, Pace};
use glam::{Affine3A, Vec3};

const NEAR: f32 = PI / 16.0;
/// Seconds.
const FRAME: f32 = 1.0 / 60.0;

/// A name, a preset and what they wear.
const OUTFITS: [(&str, &str, &[&str]); 5] = [
    ("t_shirt", "male_white", &["t_shirt", "jeans", "trainers"]),
    ("dress", "female_hispanic", &["day_dress", "flats"]),
    ("kimono", "female_asian", &["spring kimono"]),
    (
        "suit",
        "male_black",
        &[
            "shirt",
            "suit_trousers",
            "leather_shoes",
            "tie",
            "suit_jacket",
        ],
    ),
    (
        "winter",
        "female_white",
        &[
            "jumper",
            "skinny_jeans",
            "tall_boots",
            "overcoat",
            "scarf",
            "gloves",
            "satchel",
        ],
    ),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().sample_size(30).configure_from_args();
    let catalog = Catalog::load(Files::built_in()?)?;
    for (name, preset, items) in OUTFITS {
        let mut character = Character::preset(&catalog, preset, None)?;
        items
            .iter()
            .try_for_each(|item| character.dress(&catalog, item))?;
        let look = character.look(&catalog);
        let mut group = criterion.benchmark_group(name);
        for steps in [4, 8, 16] {
            let grow = || Model::grow(&catalog, &look, PI / steps as f32);
            println!(
                "{name} at π/{steps}: {} triangles",
                grow()?.triangle_count()
            );
            group.bench_function(format!("pi_{steps}"), |bencher| bencher.iter(grow));
        }
        // The difference between these two is the hanging.
        group.bench_function("clothes_unhung", |bencher| {
            bencher.iter(|| Dressed::unhung(&catalog, &look, NEAR))
        });
        group.bench_function("clothes_hung", |bencher| {
            bencher.iter(|| Dressed::grow(&catalog, &look, NEAR))
        });
        let model = Model::grow(&catalog, &look, NEAR)?;
        if let Some(mut cloth) = LiveCloth::new(&model) {
            let walk = Clip::stride(&model.skeleton, Pace::Walk);
            let mut seconds = 0.0;
            let mut frame = || {
                seconds = (seconds + FRAME) % (100.0 * walk.seconds);
                let place = Affine3A::from_translation(Vec3::Z * walk.speed * seconds);
                cloth.advance(place, &walk.at(seconds).skinning(&model.skeleton), FRAME);
                cloth.vertices(1.0).collect::<Vec<_>>()
            };
            group.bench_function("live_frame", |bencher| bencher.iter(&mut frame));
        }
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
