//! How long one core takes to grow a dressed person with hair. Triangle counts are printed first.

use std::f32::consts::PI;

use criterion::Criterion;
use flaneur_people::catalog::{Catalog, Files};
use flaneur_people::character::Character;
use flaneur_people::model::Model;

/// A name, a preset and what they wear.
const OUTFITS: [(&str, &str, &[&str]); 4] = [
    ("t_shirt", "male_white", &["t_shirt", "jeans", "trainers"]),
    ("dress", "female_hispanic", &["day_dress", "flats"]),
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
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
