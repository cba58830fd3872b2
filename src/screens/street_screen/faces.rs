//! The faces of the walkers who are near enough for a face to be seen. They read the street, and never change it.

use flaneur_people::maths::Portable;
use flaneur_people::motion::{Face, Pose, Regard, Restraint};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::content::{Feeling, GameCatalog};
use crate::scene::Camera;
use crate::street::{Happening, STEP_SECONDS, Street, Walker};

/// Metres of the frame's height at a walker, beyond which their face rests. At 1080 lines it is then 8 pixels wide.
const FARTHEST_FRAME: f32 = 20.0;
/// The same, within which a face goes by the true pose of its head and moves in every step. It is 16 pixels wide. For
/// each this many metres more it is held a step longer.
const CLOSE_FRAME: f32 = 10.0;
/// The steps for which close faces behind the camera are held. A cut may show them at any moment.
const LONGEST_HOLD: usize = 4;
/// Metres away that someone's eyes meet when they look at a window or at wares.
const THING_DISTANCE: f32 = 1.5;
/// The seconds that a face is taken to have lived already when it comes into sight, so that it does not start from rest.
const SETTLING: f32 = 0.3;

/// One entry for each walker.
#[derive(Default)]
pub(super) struct Faces(Vec<Option<Box<Living>>>);

struct Living {
    face: Face,
    /// The look for which `seed` was last found.
    look_hash: u64,
    seed: u64,
    /// The steps for which it is held.
    hold: usize,
}

/// Where the faces are seen from.
#[derive(Clone, Copy)]
pub(super) struct Vantage {
    place: Vec2,
    /// Along the view; zero to see all round.
    ahead: Vec2,
    /// The height of the frame a metre away.
    spread: f32,
}

impl Vantage {
    pub fn of(camera: &Camera) -> Self {
        Self {
            ahead: (camera.target - camera.eye).xz(),
            ..Self::around(camera.eye.xz(), camera.fov_y)
        }
    }

    pub fn around(place: Vec2, fov_y: f32) -> Self {
        Self {
            place,
            ahead: Vec2::ZERO,
            spread: 2.0 * (fov_y / 2.0).tangent(),
        }
    }

    /// The steps for which a walker's face is held; `None` if it cannot be seen.
    fn hold(self, walker: &Walker) -> Option<usize> {
        let apart = walker.place() - self.place;
        if self.spread * apart.y.abs() >= FARTHEST_FRAME {
            return None;
        }
        let frame = self.spread * apart.length();
        if apart.dot(self.ahead) >= 0.0 {
            (frame < FARTHEST_FRAME).then(|| (frame / CLOSE_FRAME) as usize + 1)
        } else {
            (frame < CLOSE_FRAME).then_some(LONGEST_HOLD)
        }
    }

    /// The axes of a walker's head in the world, between the eyes. From afar the body's will do, and need no pose.
    fn eyes(self, walker: &Walker) -> Affine3A {
        if self.hold(walker) == Some(1) {
            walker.between_the_eyes()
        } else {
            Affine3A {
                translation: walker.eyes().into(),
                ..walker.transform(1.0)
            }
        }
    }
}

impl Faces {
    /// `None` for someone who is out of sight.
    pub fn of(&self, walker: usize) -> Option<&Face> {
        Some(&self.0.get(walker)?.as_ref()?.face)
    }

    /// Adds the movement of a walker's head to their pose, `fraction` of the way through the last step.
    pub fn move_head(&self, walker: usize, pose: &mut Pose, fraction: f32) {
        if let Some(Some(living)) = self.0.get(walker) {
            let share = if living.hold == 1 { fraction } else { 1.0 };
            living.face.move_head(pose, share);
        }
    }

    /// Follows the street, which has just taken a step unless it `is_still`. `seed_of` gives the seed of a walker's face.
    pub fn step(
        &mut self,
        catalog: &GameCatalog,
        street: &Street,
        vantages: &[Vantage],
        is_still: bool,
        seed_of: impl Fn(usize) -> u64,
    ) {
        self.0.resize_with(street.walkers().len(), || None);
        if !is_still {
            self.voice(catalog, street);
        }
        let step = (street.seconds() / f64::from(STEP_SECONDS)).round() as usize;
        for (index, (entry, walker)) in self.0.iter_mut().zip(street.walkers()).enumerate() {
            let holds = vantages
                .iter()
                .filter_map(|&vantage| Some((vantage.hold(walker)?, vantage)));
            let Some((hold, vantage)) = holds.min_by_key(|&(hold, _)| hold) else {
                *entry = None;
                continue;
            };
            // A new hat leaves the face as it is, and a new person does not.
            entry.take_if(|living| {
                let last = std::mem::replace(&mut living.look_hash, walker.look_hash());
                last != living.look_hash && living.seed != seed_of(index)
            });
            // Turns are staggered by index, so that no step moves every face.
            let seconds = match entry {
                None => Some(SETTLING),
                Some(_) if is_still || !(step + index).is_multiple_of(hold) => None,
                Some(_) => Some(hold as f32 * STEP_SECONDS),
            };
            let living = entry.get_or_insert_with(|| {
                let seed = seed_of(index);
                Box::new(Living {
                    face: Face::new(catalog, seed, street.mood(index)),
                    look_hash: walker.look_hash(),
                    seed,
                    hold,
                })
            });
            living.hold = hold;
            if let Some(seconds) = seconds {
                act(&mut living.face, catalog, street, index, vantage, seconds);
            }
        }
    }

    /// Has whoever was heard in the street's last step mouth what they said.
    fn voice(&mut self, catalog: &GameCatalog, street: &Street) {
        for &happening in street.happenings() {
            if let Happening::Voice { walker, remark } = happening
                && let Some(living) = &mut self.0[walker]
            {
                living.face.say(catalog.manners.utterance(remark));
            }
        }
    }
}

fn act(
    face: &mut Face,
    catalog: &GameCatalog,
    street: &Street,
    index: usize,
    vantage: Vantage,
    seconds: f32,
) {
    let walker = &street.walkers()[index];
    let eyes = vantage.eyes(walker);
    face.look(
        walker
            .attention()
            .map_or(Regard::Nothing, |attention| match attention.whom {
                Some(other) => Regard::Face(
                    Vec3::from(vantage.eyes(&street.walkers()[other]).translation)
                        + attention.beside,
                ),
                None => {
                    let toward = attention.toward.normalize_or_zero() * THING_DISTANCE;
                    Regard::Thing(Vec3::from(eyes.translation) + toward)
                }
            }),
    );
    let felt = walker
        .feeling()
        .map(|feeling| catalog.manners.emotion(feeling));
    let acted = walker
        .acted_emotion()
        .and_then(|name| catalog.acting.emotion(name));
    // A reaction shows through a gesture, and a look in passing does not.
    let is_passing = matches!(walker.feeling(), Some(Feeling::Friendly | Feeling::Wary));
    face.feel(felt.filter(|_| !is_passing).or(acted).or(felt));
    face.converse(walker.talk());
    // Hats leave and reach a head where the simulation has it.
    let mut restraint = Restraint::default();
    restraint.head = street.is_swapping(index);
    face.restrain(restraint);
    face.advance(eyes, seconds);
}
