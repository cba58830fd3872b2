//! Anyone in anything, at any θ.

use std::f32::consts::PI;

use flaneur::character::Character;
use flaneur::model::Model;
use flaneur::motion::{Clip, Pace};
use flaneur_format::random::Table;
use flaneur_people::internal::LiveCloth;
use glam::{Affine3A, Vec3};

use crate::{CATALOG, seeds};

/// Seeds that have broken something: arms whose roots came out of the shoulder, or missed it.
const FOUND: [u32; 5] = [42, 3018, 7869, 8316, 9999];

/// One in three has every slider at one end or the other, and one in two wears things that do not go together.
fn anyone(seed: u32, table: &mut Table) -> Character {
    let mut character = Character::random(&CATALOG, seed);
    for slider in CATALOG.sliders.iter().filter(|_| seed.is_multiple_of(3)) {
        character
            .set_slider(&CATALOG, &slider.name, table.rand_int(0, 1) as f32)
            .unwrap();
    }
    for slot in CATALOG.slots.names().filter(|_| seed.is_multiple_of(2)) {
        character.cycle(&CATALOG, slot, table.rand_int(-40, 40).max(0));
        let options: Vec<&str> = character
            .item_in(&CATALOG, slot)
            .into_iter()
            .flat_map(|item| item.option_names())
            .collect();
        if let Some(option) = table.pick(&options) {
            character.set_option(&CATALOG, slot, option).unwrap();
        }
    }
    character
}

/// Metres from where it hangs on someone who stands.
const FARTHEST_CLOTH: f32 = 0.4;

/// What is wrong with the cloth's keys, or with live cloth after half a second's run.
fn runaway_cloth(model: &Model) -> Option<String> {
    let is_near = |change: Vec3| change.length() < FARTHEST_CLOTH;
    let mut morphs = model.surfaces().flat_map(|surface| &surface.morphs);
    if let Some((name, _)) =
        morphs.find(|(_, morph)| !morph.changes().all(|(_, change, _)| is_near(change)))
    {
        return Some(format!("the morph {name:?} is too large"));
    }
    let mut cloth = LiveCloth::new(model)?;
    let run = Clip::stride(&model.skeleton, Pace::Run);
    for seconds in (0..15).map(|frame| frame as f32 / 30.0) {
        let place = Affine3A::from_translation(Vec3::Z * run.speed * seconds);
        cloth.advance(
            place,
            &run.at(seconds).skinning(&model.skeleton),
            1.0 / 30.0,
        );
    }
    let mut meshes = cloth.vertices(0.0).zip(cloth.vertices(1.0));
    let stays_on = meshes.all(|((_, keyed), (_, live))| {
        keyed
            .iter()
            .zip(live)
            .all(|(keyed, live)| is_near(live.position - keyed.position) && live.normal.is_finite())
    });
    (!stays_on).then(|| "live cloth has left its wearer".into())
}

fn fault(seed: u32) -> Option<String> {
    let mut table = Table::new(seed);
    let character = anyone(seed, &mut table);
    let theta = PI / 2.0 / table.rand_float(0.0, 1.0).powi(2).mul_add(15.0, 1.0);
    let cause = match Model::grow(&CATALOG, &character.look(&CATALOG), theta) {
        Ok(model) => {
            let mut vertices = model
                .parts
                .iter()
                .flat_map(|part| &part.surfaces)
                .flat_map(|surface| &surface.mesh.vertices);
            let stray = vertices.find(|vertex| {
                !(vertex.position.length() < 3.0
                    && vertex.normal.is_finite()
                    && vertex.uv.is_finite())
            });
            stray
                .map(|vertex| format!("{vertex:?}"))
                .or_else(|| runaway_cloth(&model))
                .or(model.warnings.first().map(ToString::to_string))?
        }
        Err(error) => error.to_string(),
    };
    Some(format!(
        "seed {seed}, --theta {theta} --character {}: {cause}",
        character.code()
    ))
}

#[test]
fn every_dressed_character_grows_whole_at_any_theta() {
    let caught = |seed| {
        std::panic::catch_unwind(|| fault(seed)).unwrap_or(Some(format!("seed {seed} panics")))
    };
    let half = |first: usize| {
        seeds(12, 10_000)
            .chain(FOUND)
            .skip(first)
            .step_by(2)
            .filter_map(caught)
            .collect::<Vec<_>>()
    };
    let faults = std::thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        [half(0), odd.join().unwrap()].concat()
    });
    assert!(
        faults.is_empty(),
        "{} failed:\n{}",
        faults.len(),
        faults.join("\n")
    );
}
