//! What a stranger costs as a miniature of each kind, on average over a few hundred, once what they share has been made.

use std::f32::consts::PI;
use std::time::Instant;

use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::internal::{Miniature, MiniatureKind};

const PEOPLE: u32 = 300;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let catalog = Catalog::built_in()?;
    let people: Vec<Character> = (0..PEOPLE)
        .map(|npc| Character::npc(&catalog, 1, npc))
        .collect();
    let wanted = std::env::args()
        .nth(1)
        .filter(|name| !name.starts_with('-'));
    println!("kind         θ  first use ms     ms  vertices  triangles  bones");
    for (kind, steps) in [
        (MiniatureKind::Speck, 2.0),
        (MiniatureKind::Tinted, 2.0),
        (MiniatureKind::Tinted, 4.0),
        (MiniatureKind::Painted, 4.0),
        (MiniatureKind::Painted, 8.0),
    ] {
        let name = format!("{kind:?}");
        if wanted.as_ref().is_some_and(|wanted| *wanted != name) {
            continue;
        }
        let mut counts = [0; 3];
        let mut milliseconds = [0.0; 2];
        for time in &mut milliseconds {
            let started = Instant::now();
            counts = [0; 3];
            for person in &people {
                let miniature =
                    Miniature::grow(&catalog, &person.look(&catalog), PI / steps, kind)?;
                let own = [
                    miniature.vertices.len(),
                    miniature.triangles.len(),
                    miniature.rig.bones().len(),
                ];
                counts = [0, 1, 2].map(|count| counts[count] + own[count]);
            }
            *time = 1000.0 * started.elapsed().as_secs_f64() / f64::from(PEOPLE);
        }
        let [first, later] = milliseconds;
        let [vertices, triangles, bones] = counts.map(|count| count / PEOPLE as usize);
        println!(
            "{name:<10} π/{steps}{first:>14.2}{later:>7.2}{vertices:>10}{triangles:>11}{bones:>7}"
        );
    }
    Ok(())
}
