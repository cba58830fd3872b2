//! Sheets that study how people move: strips of film, and every gesture.

use std::error::Error;

use flaneur_people::body::{Body, Skeleton};
use flaneur_people::catalog::{Item, Occasion, Slot};
use flaneur_people::character::Character;
use flaneur_people::motion::{
    Actor, Aid, Clip, Equipment, Face, Gait, Pace, Pose, Restraint, Seat, Style, Track, Travel,
};
use flaneur_people::tools::inspect::Furniture;
use glam::{Affine3A, Vec3};

use super::shot::{Framing, Shot, ShotOptions};
use crate::content::GameCatalog;
use crate::street::{Dice, SEAT_HEIGHT, STEP_SECONDS};

const COLUMNS: usize = 8;
const BENCH: Seat = Seat::new(SEAT_HEIGHT, 0.7);

/// A person who is animated on the spot.
struct Performer<'a> {
    catalog: &'a GameCatalog,
    character: &'a Character,
    skeleton: Skeleton,
    style: Style,
    equipment: Equipment,
}

impl<'a> Performer<'a> {
    fn new(catalog: &'a GameCatalog, character: &'a Character) -> Self {
        let body = Body::new(&catalog.shapes, &character.weights(catalog));
        Self {
            catalog,
            character,
            skeleton: body.skeleton().clone(),
            style: Style::of(body.dials(), 0.0),
            equipment: Equipment::of(catalog, &character.look(catalog)),
        }
    }

    /// The same shots, with `furniture` unless they have a wheelchair.
    fn furnished(&self, mut shots: Vec<Shot>, furniture: Option<Furniture>) -> Vec<Shot> {
        let furniture = furniture.filter(|_| self.equipment.aid() != Some(Aid::Wheelchair));
        shots
            .iter_mut()
            .for_each(|shot| shot.options.furniture = furniture);
        shots
    }

    fn settle(&self, actor: &mut Actor, choice: usize) {
        if let Some(stance) = actor.choose(&self.catalog.gestures, Occasion::Standing, choice) {
            actor.begin(Track::Posture, stance, f32::INFINITY);
            (0..20).for_each(|_| actor.idle(&self.skeleton, 0.1));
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
        let mut actor = Actor::new(Gait::under_way(&self.skeleton, self.style, speed))
            .equipped(&self.equipment);
        cue(&mut actor);
        let mut face = unblinking_face(self.catalog);
        let steps = (interval / STEP_SECONDS).ceil();
        let seconds = interval / steps;
        let travel = Travel {
            shift: Vec3::Z * speed * interval / steps,
            turn: 0.0,
        };
        let shot = |&turn: &f32| {
            for _ in 0..steps as usize {
                actor.advance(&self.skeleton, travel, seconds, |_| 0.0);
                face.feel(
                    actor
                        .emotion()
                        .and_then(|name| self.catalog.acting.emotion(name)),
                );
                face.advance(Affine3A::IDENTITY, seconds);
            }
            let options = ShotOptions {
                pose: Some(actor.pose(&self.skeleton, 1.0)),
                expression: face.expression(),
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

/// The pose of someone who has settled into the `choice`th of the stances that suit them.
pub(super) fn at_ease(catalog: &GameCatalog, who: &Character, choice: usize) -> Pose {
    let performer = Performer::new(catalog, who);
    let skeleton = &performer.skeleton;
    let mut dice = Dice::new(choice as u64, 0);
    let style = performer.style.varied(|| dice.signed());
    let mut actor = Actor::new(Gait::standing(skeleton, style)).equipped(&performer.equipment);
    performer.settle(&mut actor, choice);
    actor.pose(skeleton, 1.0)
}

fn unblinking_face(catalog: &GameCatalog) -> Face {
    let mut restraint = Restraint::default();
    restraint.blinks = true;
    let mut face = Face::new(catalog, 0, 0.0);
    face.restrain(restraint);
    face
}

/// A row each for standing, walking, running, jumping and sitting down.
pub(super) fn strips(
    catalog: &GameCatalog,
    who: &Character,
) -> Result<Vec<Vec<Shot>>, Box<dyn Error>> {
    let performer = Performer::new(catalog, who);
    let [walk, run] = [Pace::Walk, Pace::Run].map(|pace| {
        performer.style.pace * pace.speed_with(&performer.skeleton, performer.equipment.aid())
    });
    let side = [70.0; COLUMNS];
    Ok(vec![
        performer.film(
            "stand",
            0.0,
            1.5,
            &[90.0, 0.0, 35.0, 180.0, 150.0, 0.0, 35.0, 90.0],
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
        performer
            .film("jump", 0.0, 0.14, &side, |actor| {
                actor.jump(catalog.gestures.suiting(Occasion::Jumping, 0));
            })
            .into_iter()
            .map(with_headroom)
            .collect(),
        performer.furnished(
            performer.film(
                "sit",
                0.0,
                0.25,
                &[70.0, 70.0, 70.0, 70.0, 70.0, 90.0, 35.0, 0.0],
                |actor| {
                    actor.gait_mut().sit(Some(BENCH));
                    if let Some(gesture) = actor.choose(&catalog.gestures, Occasion::Sitting, 0) {
                        actor.begin(Track::Posture, gesture, f32::INFINITY);
                    }
                },
            ),
            Some(Furniture::Stool(SEAT_HEIGHT)),
        ),
    ])
}

fn with_headroom(mut shot: Shot) -> Shot {
    shot.options.frame = Some((1.08, 2.45));
    shot
}

/// A row for each of the clips that are named, from its start to its end.
pub(super) fn clips(catalog: &GameCatalog, who: &Character, names: &[String]) -> Vec<Vec<Shot>> {
    let look = who.look(catalog);
    let performer = Performer::new(catalog, who);
    let row = |name: &String| {
        let gesture = catalog.gestures.named(name);
        let furniture =
            gesture.and_then(|gesture| Furniture::for_gesture(gesture, Seat::IN_CLIPS.height));
        let clip = Clip::named(catalog, name, &look)?;
        let clip = if furniture.is_some() {
            clip
        } else {
            clip.on_the_spot()
        };
        let mut face = unblinking_face(catalog);
        // The end of a gesture's clip is only the feet stepping back.
        let shown = gesture
            .filter(|gesture| !gesture.is_stance())
            .map_or(clip.seconds, |gesture| {
                clip.seconds.min(gesture.length() + 0.6)
            });
        let shot = |column: usize| {
            let seconds = shown * (column as f32 + 0.5) / COLUMNS as f32;
            let emotion = gesture
                .filter(|gesture| seconds < gesture.length())
                .and_then(|gesture| gesture.emotion());
            face.feel(emotion.and_then(|name| catalog.acting.emotion(name)));
            (0..10).for_each(|_| face.advance(Affine3A::IDENTITY, 0.1 * shown / COLUMNS as f32));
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
                    expression: face.expression(),
                    ..ShotOptions::NONE
                },
            }
        };
        Some(performer.furnished((0..COLUMNS).map(shot).collect(), furniture))
    };
    names.iter().filter_map(row).collect()
}

/// A row for each prop and aid: held, on a walk, and in use.
pub(super) fn props(
    catalog: &GameCatalog,
    who: &Character,
) -> Result<Vec<Vec<Shot>>, Box<dyn Error>> {
    let row = |item: &Item| {
        let mut character = who.clone();
        character.wear(catalog, &item.name)?;
        let performer = Performer::new(catalog, &character);
        let speed = performer.style.pace
            * Pace::Walk.speed_with(&performer.skeleton, performer.equipment.aid());
        let mut shots = performer.film(&item.name, 0.0, 0.1, &[20.0, -70.0], |_| {});
        shots.extend(performer.film("walk", speed, 0.27, &[-30.0, -90.0, -90.0, -150.0], |_| {}));
        for choice in 0..2 {
            shots.extend(performer.film("use", 0.0, 0.8, &[-20.0, -60.0], |actor| {
                let stance = actor.choose(&catalog.gestures, Occasion::Standing, 0);
                stance.inspect(|stance| actor.begin(Track::Posture, stance, f32::INFINITY));
                actor.use_prop(choice, true, f32::INFINITY);
            }));
        }
        Ok(shots)
    };
    catalog
        .items_in(Slot::PROP)
        .chain(catalog.items_in(Slot::AID))
        .map(row)
        .collect()
}

/// Every gesture from two sides.
pub(super) fn gestures(
    catalog: &GameCatalog,
    who: &Character,
) -> Result<Vec<Vec<Shot>>, Box<dyn Error>> {
    // A full hand would take no part.
    let mut who = who.clone();
    who.take_off(catalog, Slot::PROP);
    let performer = Performer::new(catalog, &who);
    let named = Clip::names(catalog).filter_map(|name| Some((name, catalog.gestures.named(name)?)));
    let mut shots = named.flat_map(|(name, gesture)| {
        let shots = performer.film(
            name,
            0.0,
            if gesture.is_stance() { 2.0 } else { 0.9 },
            &[-15.0, -80.0],
            |actor| {
                actor
                    .gait_mut()
                    .sit(gesture.when.contains(&Occasion::Sitting).then_some(BENCH));
                // In the street, a passing gesture lies over a stance.
                if !gesture.is_stance() {
                    performer.settle(actor, 0);
                }
                actor.begin(Track::Remark, gesture, f32::INFINITY);
            },
        );
        performer.furnished(shots, Furniture::for_gesture(gesture, SEAT_HEIGHT))
    });
    let row = || {
        Some(shots.by_ref().take(COLUMNS + 2).collect()).filter(|row: &Vec<Shot>| !row.is_empty())
    };
    Ok(std::iter::from_fn(row).collect())
}
