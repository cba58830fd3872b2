//! Posing the people in a photograph. It changes only what is drawn, and ends with photo mode.

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_people::maths::Portable;
use flaneur_people::motion::Regard;
use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::people::StreetPeople;
use crate::content::GameCatalog;
use crate::scene::{Camera, Placed};
use crate::screens::labels::capitalised;
use crate::screens::studio::Sitter;
use crate::street::{Dice, Street};
use crate::ui::{List, stepped};

/// The most people who can be posed at once. They are the nearest in frame.
const MOST: usize = 200;
const AS_FOUND: &str = "As they were";
const GAZES: [(Gaze, &str); 5] = [
    (Gaze::AsFound, AS_FOUND),
    (Gaze::Camera, "At the camera"),
    (Gaze::TurnedToCamera, "Turned to the camera"),
    (Gaze::Player, "At you"),
    (Gaze::Ahead, "Ahead"),
];

#[derive(Clone, Copy, PartialEq)]
enum Gaze {
    AsFound,
    Camera,
    TurnedToCamera,
    Player,
    Ahead,
}

/// Choices counted from 1 among the Studio's poses and the expressions, with 0 for none; and an index into `GAZES`.
#[derive(Clone, Copy, Default, PartialEq)]
struct Direction {
    pose: usize,
    expression: usize,
    gaze: usize,
}

struct Directed {
    direction: Direction,
    sitter: Sitter,
    transform: Affine3A,
    /// Whether their body stays as the street has it, as it does on a seat.
    keeps_pose: bool,
}

#[derive(Default)]
pub(super) struct Director {
    /// The walker whom the panel is about; `None` for everyone in frame.
    pub chosen: Option<usize>,
    for_everyone: Direction,
    directed: BTreeMap<usize, Directed>,
}

impl Director {
    /// The walkers whose faces are in frame, from the left.
    pub fn in_frame(street: &Street, camera: &Camera, aspect: f32) -> Vec<usize> {
        let view = camera.view_projection(aspect);
        let seen = street
            .walkers()
            .iter()
            .map(|walker| view * walker.eyes().extend(1.0))
            .enumerate();
        let mut seen: Vec<_> = seen
            .filter(|(_, point)| {
                point.w > 0.3 && point.truncate().xy().abs().max_element() < 1.05 * point.w
            })
            .collect();
        seen.sort_by(|a, b| a.1.w.total_cmp(&b.1.w));
        seen.truncate(MOST);
        seen.sort_by(|a, b| (a.1.x / a.1.w).total_cmp(&(b.1.x / b.1.w)));
        seen.into_iter().map(|(walker, _)| walker).collect()
    }

    /// The panel's rows. `who` names whoever is chosen.
    pub fn controls(
        &mut self,
        list: &mut List,
        who: &str,
        in_frame: &[usize],
        street: &Street,
        people: &StreetPeople,
    ) {
        let catalog: &GameCatalog = people.catalog();
        let turn = list.stepper("Who", who);
        if turn != 0 {
            let place = in_frame
                .iter()
                .position(|&walker| Some(walker) == self.chosen)
                .map_or(0, |place| place + 1);
            self.chosen = stepped(place, turn, in_frame.len() + 1)
                .checked_sub(1)
                .map(|place| in_frame[place]);
        }
        let own = |walker| {
            self.directed
                .get(&walker)
                .map(|directed| directed.direction)
                .unwrap_or_default()
        };
        let before = self.chosen.map_or(self.for_everyone, own);
        let mut choose = |label: &str, mut index: usize, names: Vec<&str>| {
            list.ring(
                label,
                &mut index,
                &names.into_iter().map(capitalised).collect::<Vec<_>>(),
            );
            index
        };
        let after = Direction {
            pose: choose(
                "Pose",
                before.pose,
                [AS_FOUND]
                    .into_iter()
                    .chain(catalog.studio.poses.iter().map(|pose| &*pose.name))
                    .collect(),
            ),
            expression: choose(
                "Expression",
                before.expression,
                [AS_FOUND]
                    .into_iter()
                    .chain(catalog.expressions.iter().map(|(name, _)| name))
                    .collect(),
            ),
            gaze: choose("Gaze", before.gaze, GAZES.map(|(_, name)| name).into()),
        };
        if after != before {
            if self.chosen.is_none() {
                self.for_everyone = after;
            }
            for walker in self.chosen.map_or(in_frame.to_vec(), |chosen| vec![chosen]) {
                self.direct(walker, [before, after], street, people);
            }
        }
        if list.button("Let everyone be") {
            *self = Self::default();
        }
    }

    /// Gives a walker whatever differs between two directions, and leaves the rest of theirs.
    fn direct(
        &mut self,
        walker: usize,
        [before, after]: [Direction; 2],
        street: &Street,
        people: &StreetPeople,
    ) {
        let found = &street.walkers()[walker];
        let Directed {
            direction,
            sitter,
            keeps_pose,
            ..
        } = self.directed.entry(walker).or_insert_with(|| Directed {
            direction: Direction::default(),
            sitter: Sitter::new(
                Arc::clone(people.recipe(walker)),
                street.mood(walker),
                &mut Dice::new(0, walker as u64),
            ),
            transform: found.transform(1.0),
            keeps_pose: true,
        });
        if after.pose != before.pose {
            direction.pose = after.pose;
            sitter.take_pose(after.pose.saturating_sub(1));
            // So that a crowd does not move as one.
            (0..walker * 7 % 24).for_each(|_| sitter.step(found.transform(1.0), Regard::Nothing));
        }
        if after.expression != before.expression {
            direction.expression = after.expression;
            let chosen = after
                .expression
                .checked_sub(1)
                .and_then(|index| people.catalog().expressions.iter().nth(index));
            sitter.face.pose(chosen.map(|(_, expression)| expression));
        }
        if after.gaze != before.gaze {
            direction.gaze = after.gaze;
        }
        *keeps_pose = direction.pose == 0 || (found.is_seated() && !found.is_wheeling());
    }

    pub fn step(&mut self, street: &Street, camera: &Camera) {
        for (
            &index,
            Directed {
                direction,
                sitter,
                transform,
                keeps_pose,
            },
        ) in &mut self.directed
        {
            let walker = &street.walkers()[index];
            let gaze = GAZES[direction.gaze].0;
            let toward = camera.eye - walker.position(1.0);
            *transform = walker.transform(1.0);
            if gaze == Gaze::TurnedToCamera && (!walker.is_seated() || walker.is_wheeling()) {
                *transform = Affine3A::from_rotation_translation(
                    Quat::from_rotation_y(toward.x.arctangent2(toward.z)),
                    walker.position(1.0),
                );
            }
            sitter.hold(keeps_pose.then(|| walker.pose(1.0)));
            sitter.step(
                *transform,
                match gaze {
                    Gaze::Player if index != Street::PLAYER => Regard::Face(street.player().eyes()),
                    Gaze::Camera | Gaze::TurnedToCamera | Gaze::Player => Regard::Face(camera.eye),
                    Gaze::Ahead | Gaze::AsFound => {
                        Regard::Thing(walker.eyes() + transform.transform_vector3(20.0 * Vec3::Z))
                    }
                },
            );
        }
    }

    /// Shows those who are directed as they have been asked to be.
    pub fn apply(&self, people: &mut [Placed], fraction: f32) {
        for person in people {
            let Some(Directed {
                direction,
                sitter,
                transform,
                ..
            }) = self.directed.get(&(person.id.0 as usize))
            else {
                continue;
            };
            if *direction == Direction::default() {
                continue;
            }
            let posed = sitter.placed(person.id, *transform, fraction);
            *person = Placed {
                look_at: if direction.gaze == 0 {
                    person.look_at
                } else {
                    posed.look_at
                },
                expression: if direction.expression == 0 {
                    person.expression
                } else {
                    posed.expression
                },
                ..posed
            };
        }
    }
}
