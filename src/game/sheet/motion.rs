//! Sheets that study how people move: strips of film, and every gesture.

use std::error::Error;

use flaneur_people::body::{Body, Skeleton};
use flaneur_people::catalog::Occasion;
use flaneur_people::character::Character;
use flaneur_people::motion::{Actor, Clip, Gait, Pace, Seat, Style, Track, Travel};
use glam::Vec3;

use super::shot::{Framing, Shot, ShotOptions};
use crate::content::GameCatalog;
use crate::street::{SEAT_HEIGHT, STEP_SECONDS};

const COLUMNS: usize = 8;
const BENCH: Seat = Seat::new(SEAT_HEIGHT, 0.7);

/// A person who is animated on the spot.
struct Performer<'a> {
    character: &'a Character,
    skeleton: Skeleton,
    style: Style,
}

impl<'a> Performer<'a> {
    fn new(catalog: &GameCatalog, character: &'a Character) -> Self {
        let body = Body::new(&catalog.shapes, &character.weights(catalog));
        Self {
            character,
            skeleton: body.skeleton().clone(),
            style: Style::of(body.dials(), 0.0),
        }
    }

    /// One shot for each of `turns`, `interval` seconds apart, of someone going at `speed` metres a
    /// second. `cue` sets the actor up before the first.
    fn film(
        &self,
        label: &str,
        speed: f32,
        interval: f32,
        turns: &[f32],
        cue: impl Fn(&mut Actor),
    ) -> Vec<Shot> {
        let mut actor = Actor::new(Gait::under_way(&self.skeleton, self.style, speed));
        cue(&mut actor);
        let steps = (interval / STEP_SECONDS).ceil();
        let seconds = interval / steps;
        let travel = Travel {
            shift: Vec3::Z * speed * interval / steps,
            turn: 0.0,
        };
        let shot = |&turn: &f32| {
            for _ in 0..steps as usize {
                actor.advance(&self.skeleton, travel, seconds, |_| 0.0);
            }
            let options = ShotOptions {
                pose: Some(actor.pose(&self.skeleton, 1.0)),
                ..ShotOptions::NONE
            };
            Shot {
                label: label.into(),
                character: self.character.clone(),
                framing: Framing::Reaching,
                turn,
                options,
            }
        };
        turns.iter().map(shot).collect()
    }
}

/// A row each for standing, walking, running, jumping and sitting down.
pub(super) fn strips(
    catalog: &GameCatalog,
    who: &Character,
) -> Result<Vec<Vec<Shot>>, Box<dyn Error>> {
    let performer = Performer::new(catalog, who);
    let [walk, run] =
        [Pace::Walk, Pace::Run].map(|pace| performer.style.pace * pace.speed(&performer.skeleton));
    let with = |actor: &mut Actor, occasion: Occasion, seconds: f32| {
        catalog
            .gestures
            .suiting(occasion, 0)
            .inspect(|gesture| actor.begin(Track::Posture, gesture, seconds));
    };
    let side = [70.0; COLUMNS];
    Ok(vec![
        performer.film(
            "stand",
            0.0,
            1.5,
            &[0.0, 35.0, 90.0, 180.0, 0.0, 35.0, 90.0, 150.0],
            |_| {},
        ),
        performer.film(
            "walk",
            walk,
            0.13,
            &[90.0, 90.0, 90.0, 90.0, 25.0, 25.0, 0.0, 160.0],
            |_| {},
        ),
        performer.film("run", run, 0.09, &side, |_| {}),
        performer.film("jump", 0.0, 0.125, &side, |actor| {
            actor.gait_mut().jump();
            with(actor, Occasion::Jumping, 0.6);
        }),
        performer.film(
            "sit",
            0.0,
            0.25,
            &[70.0, 70.0, 70.0, 70.0, 70.0, 90.0, 35.0, 0.0],
            |actor| {
                actor.gait_mut().sit(Some(BENCH));
                with(actor, Occasion::Sitting, f32::INFINITY);
            },
        ),
    ])
}

/// A row for each of the clips that are named, from its start to its end.
pub(super) fn clips(catalog: &GameCatalog, who: &Character, names: &[String]) -> Vec<Vec<Shot>> {
    let body = Body::new(&catalog.shapes, &who.weights(catalog));
    let row = |name: &String| {
        let clip = Clip::named(catalog, name, &body)?.on_the_spot();
        let shot = |column: usize| {
            let seconds = clip.seconds * (column as f32 + 0.5) / COLUMNS as f32;
            Shot {
                label: if column == 0 {
                    name.clone()
                } else {
                    format!("{seconds:.2} s")
                },
                character: who.clone(),
                framing: Framing::Reaching,
                turn: 35.0,
                options: ShotOptions {
                    pose: Some(clip.at(seconds)),
                    ..ShotOptions::NONE
                },
            }
        };
        Some((0..COLUMNS).map(shot).collect())
    };
    names.iter().filter_map(row).collect()
}

/// Every gesture from two sides.
pub(super) fn gestures(
    catalog: &GameCatalog,
    who: &Character,
) -> Result<Vec<Vec<Shot>>, Box<dyn Error>> {
    let performer = Performer::new(catalog, who);
    let mut shots = catalog.gestures.iter().flat_map(|(name, gesture)| {
        performer.film(
            name,
            0.0,
            if gesture.is_stance() { 2.0 } else { 0.9 },
            &[-15.0, -80.0],
            |actor| {
                actor
                    .gait_mut()
                    .sit(gesture.when.contains(&Occasion::Sitting).then_some(BENCH));
                actor.begin(Track::Remark, gesture, f32::INFINITY);
                actor.aim(
                    Track::Remark,
                    Vec3::new(0.0, 0.8, 0.25) * performer.skeleton.stature,
                );
            },
        )
    });
    let row = || {
        Some(shots.by_ref().take(COLUMNS + 2).collect()).filter(|row: &Vec<Shot>| !row.is_empty())
    };
    Ok(std::iter::from_fn(row).collect())
}
