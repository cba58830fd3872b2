//! Turns the street's walkers and loose hats into `Placed`s for the scene and `Subject`s for `lod`.

use std::cell::RefCell;
use std::sync::Arc;

use flaneur_people::body::Body;
use flaneur_people::catalog::Slot;
use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use flaneur_people::motion::Pose;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::cameras::ViewWedge;
use super::faces::{Faces, Vantage};
use crate::content::{FurnitureKind, GameCatalog};
use crate::lod::Subject;
use crate::scene::{Camera, PersonId, Placed};
use crate::screens::PersonRecipe;
use crate::street::{Dice, MOST_NPCS, STEP_SECONDS, Street, Walker, crown, hat_stands};

/// Ids beyond any stranger's: the person in the search portrait, the two hats of a swap, and then
/// the stall's hats.
pub(super) const IN_PORTRAIT: PersonId = PersonId(MOST_NPCS as u32 + 1);
const FIRST_PASSED: u32 = IN_PORTRAIT.0 + 1;
const FIRST_ON_SHOW: u32 = FIRST_PASSED + 2;
const HAT_RADIUS: f32 = 0.2;
/// Animation level of detail: a pose is held one step longer for each this many metres of the
/// frame's height at the walker. At 1080 lines a foot then jumps by two or three pixels.
const FRAME_FOR_A_HOLD: f32 = 18.0;
const LONGEST_HOLD: u64 = 8;
/// The least for someone of whom only a shadow can be seen.
const SHADOWS_HOLD: u64 = 3;

/// The step in which a pose was taken, and the pose.
type HeldPose = (u64, Arc<Pose>);

/// A hat on the stall.
struct StallHat {
    recipe: Arc<PersonRecipe>,
    transform: Affine3A,
    place: Vec3,
}

pub(super) struct StreetPeople {
    catalog: Arc<GameCatalog>,
    seed: u32,
    /// One for each walker, with the hash of the look that it was made from.
    recipes: Vec<(u64, Arc<PersonRecipe>)>,
    /// One for each walker.
    held: RefCell<Vec<Option<HeldPose>>>,
    faces: Faces,
    passed: [Option<Arc<PersonRecipe>>; 2],
    stall_hats: Vec<StallHat>,
}

impl StreetPeople {
    pub fn new(catalog: &Arc<GameCatalog>, street: &Street, seed: u32) -> Self {
        let stall_hats = stall_hats(catalog, street);
        let catalog = Arc::clone(catalog);
        let held = RefCell::new(vec![None; street.walkers().len()]);
        let mut people = Self {
            catalog,
            seed,
            recipes: Vec::new(),
            held,
            faces: Faces::new(street),
            passed: [None, None],
            stall_hats,
        };
        people.recipes = (0..street.walkers().len())
            .map(|index| people.recipe_of(street, index))
            .collect();
        people
    }

    /// The content that the recipes were made with.
    pub fn catalog(&self) -> &GameCatalog {
        &self.catalog
    }

    pub fn recipe(&self, walker: usize) -> &Arc<PersonRecipe> {
        &self.recipes[walker].1
    }

    /// Makes a new recipe for anyone whose look has changed, and for any hat that is changing
    /// hands.
    pub fn renew(&mut self, catalog: &Arc<GameCatalog>, street: &Street) {
        for (index, walker) in street.walkers().iter().enumerate() {
            if self.recipes[index].0 != walker.look_hash() {
                self.recipes[index] = self.recipe_of(street, index);
            }
        }
        for (kept, wearer) in self.passed.iter_mut().zip(street.hat_wearers()) {
            *kept = wearer.map(|wearer| {
                kept.take()
                    .unwrap_or_else(|| PersonRecipe::of_hat(catalog, wearer))
            });
        }
    }

    /// Has the faces that can be seen follow the street, which has just taken a step unless it `is_still`.
    pub fn step_faces(&mut self, street: &Street, vantage: Vantage, is_still: bool) {
        let seed_of = |walker: usize| self.recipes[walker].1.face_seed();
        self.faces
            .step(&self.catalog, street, vantage, is_still, seed_of);
    }

    /// The walkers for whom `is_shown(index, place)` is true, and the loose hats. The smaller
    /// someone is to the `camera`, the longer they hold each pose.
    pub fn placed(
        &self,
        street: &Street,
        camera: &Camera,
        aspect: f32,
        fraction: f32,
        is_shown: impl Fn(usize, Vec2) -> bool,
    ) -> Vec<Placed> {
        let shown = street
            .walkers()
            .iter()
            .zip(0..)
            .filter(|&(walker, id)| is_shown(id as usize, walker.place()));
        let step = (street.seconds() / f64::from(STEP_SECONDS)).round() as u64;
        let mut held = self.held.borrow_mut();
        let holds_a_metre = 2.0 * (camera.fov_y / 2.0).tangent() / FRAME_FOR_A_HOLD;
        let view = ViewWedge::new(camera, aspect);
        let mut pose = |walker: &Walker, id: u32| {
            let shortest = if view.may_show(walker.place()) {
                1
            } else {
                SHADOWS_HOLD
            };
            let hold = ((walker.place().distance(camera.eye.xz()) * holds_a_metre) as u64 + 1)
                .clamp(shortest, LONGEST_HOLD);
            // Updates are staggered by id, so that no frame poses everyone.
            let turn = |step: u64| (step + u64::from(id)) / hold;
            let held = &mut held[id as usize];
            held.take_if(|(taken, _)| hold == 1 || turn(*taken) != turn(step));
            let (_, pose) = held.get_or_insert_with(|| {
                let mut pose = walker.pose(fraction);
                self.faces.move_head(id as usize, &mut pose, fraction);
                (step, Arc::new(pose))
            });
            Arc::clone(pose)
        };
        let mut placed = Vec::with_capacity(self.recipes.len() + self.stall_hats.len());
        placed.extend(shown.map(|(walker, id)| {
            let mut placed =
                Placed::new(PersonId(id), walker.transform(fraction), pose(walker, id));
            if let Some(face) = self.faces.of(id as usize) {
                placed.look_at = face.look_at();
                placed.expression = face.expression();
            }
            placed
        }));
        let passed = street.passed_hats(fraction).into_iter().zip(FIRST_PASSED..);
        let on_show = self
            .stall_hats
            .iter()
            .map(|stall_hat| Some(stall_hat.transform))
            .zip(FIRST_ON_SHOW..);
        placed.extend(passed.chain(on_show).filter_map(|(transform, id)| {
            Some(Placed {
                is_prop: true,
                ..Placed::new(PersonId(id), transform?, Pose::REST)
            })
        }));
        placed
    }

    /// The `heroes` get finer meshes than the rest.
    pub fn subjects(&self, street: &Street, heroes: &[usize]) -> Vec<Subject<PersonRecipe>> {
        let people = street.walkers().iter().zip(&self.recipes).enumerate().map(
            |(index, (walker, (_, recipe)))| Subject {
                hero: heroes.contains(&index),
                ..recipe.subject(
                    PersonId(index as u32),
                    walker.position(1.0),
                    walker.skeleton(),
                )
            },
        );
        let hat = |recipe: &Arc<PersonRecipe>, id: u32, centre: Vec3, hero: bool| Subject {
            id: id as usize,
            recipe: Arc::clone(recipe),
            centre,
            radius: HAT_RADIUS,
            hero,
        };
        let passed = self
            .passed
            .iter()
            .zip(FIRST_PASSED..)
            .filter_map(|(recipe, id)| {
                Some(hat(recipe.as_ref()?, id, street.player().eyes(), true))
            });
        let on_show = self
            .stall_hats
            .iter()
            .zip(FIRST_ON_SHOW..)
            .map(|(stall_hat, id)| hat(&stall_hat.recipe, id, stall_hat.place, false));
        people.chain(passed).chain(on_show).collect()
    }

    fn recipe_of(&self, street: &Street, index: usize) -> (u64, Arc<PersonRecipe>) {
        let who = street.npc_index(index).map_or("the player".into(), |npc| {
            format!("--npc {}:{npc}", self.seed)
        });
        let walker = &street.walkers()[index];
        (
            walker.look_hash(),
            PersonRecipe::new(&self.catalog, walker.character(), who),
        )
    }
}

/// The hats on the stall: consecutive ones from the catalog, starting where the street's seed
/// picks.
fn stall_hats(catalog: &Arc<GameCatalog>, street: &Street) -> Vec<StallHat> {
    let layout = street.layout();
    let hats = catalog.items_in(Slot::HEADWEAR).count();
    let Some(stall) = layout.landmark(FurnitureKind::Stall).filter(|_| hats > 0) else {
        return Vec::new();
    };
    let mut model = Character::new(catalog);
    let head = crown(Body::new(&catalog.shapes, &model.weights(catalog)).skeleton());
    let turn = Quat::from_rotation_y(stall.facing.x.arctangent2(stall.facing.y));
    let foot = layout.on_ground(stall.place);
    let first = Dice::new(layout.seed, u64::MAX - 5).below(hats);
    let stall_hat = |(number, stand): (usize, Vec3)| {
        model.take_off(catalog, Slot::HEADWEAR);
        model.cycle(
            catalog,
            Slot::HEADWEAR,
            ((first + number) % hats) as i32 + 1,
        );
        let place = foot + turn * stand;
        let turn = turn * Quat::from_rotation_y(-0.35 * stand.x);
        let transform = Affine3A::from_rotation_translation(turn, place - turn * head);
        StallHat {
            recipe: PersonRecipe::of_hat(catalog, &model),
            transform,
            place,
        }
    };
    hat_stands().enumerate().map(stall_hat).collect()
}
