//! Turns the street's walkers and loose hats into `Placed`s for the scene and `Subject`s for `lod`.

use std::borrow::Cow;
use std::cell::RefCell;

use std::sync::Arc;

use flaneur_people::body::Body;
use flaneur_people::catalog::Slot;
use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use flaneur_people::motion::Pose;
use glam::{Affine3A, Quat, Vec3};

use super::faces::{Faces, Vantage};
use super::held_poses::HeldPoses;
use crate::content::{FurnitureKind, GameCatalog};
use crate::lod::{Role, Subject};
use crate::scene::{Camera, PersonId, Placed};
use crate::screens::PersonRecipe;
use crate::street::{Dice, MOST_NPCS, Street, Walker, crown, hat_stands};

/// Ids beyond any stranger's: the person in the search portrait, the two hats of a swap, the
/// stall's hats, and the tour's people.
pub(super) const IN_PORTRAIT: PersonId = PersonId((MOST_NPCS + Street::MOST_RESIDENTS) as u32 + 2);
const FIRST_PASSED: u32 = IN_PORTRAIT.0 + 1;
const FIRST_ON_SHOW: u32 = FIRST_PASSED + 2;
pub(super) const FIRST_IN_TOUR: u32 = FIRST_ON_SHOW + 64;
const HAT_RADIUS: f32 = 0.2;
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
    held: RefCell<HeldPoses>,
    faces: Faces,
    passed: [Option<Arc<PersonRecipe>>; 2],
    stall_hats: Vec<StallHat>,
}

impl StreetPeople {
    pub fn new(catalog: &Arc<GameCatalog>, street: &Street, seed: u32) -> Self {
        let stall_hats = stall_hats(catalog, street);
        let catalog = Arc::clone(catalog);
        let mut people = Self {
            catalog,
            seed,
            recipes: Vec::new(),
            held: RefCell::default(),
            faces: Faces::default(),
            passed: [None, None],
            stall_hats,
        };
        people.recipes = (0..street.walkers().len())
            .map(|index| people.recipe_of(street, index))
            .collect();
        people
    }

    /// The content that the recipes were made with.
    pub fn catalog(&self) -> &Arc<GameCatalog> {
        &self.catalog
    }

    pub fn recipe(&self, walker: usize) -> &Arc<PersonRecipe> {
        &self.recipes[walker].1
    }

    /// Makes a new recipe for anyone who is new or whose look has changed, and for any hat that is changing
    /// hands.
    pub fn renew(&mut self, catalog: &Arc<GameCatalog>, street: &Street) {
        for (index, walker) in street.walkers().iter().enumerate() {
            if index == self.recipes.len() {
                self.recipes.push(self.recipe_of(street, index));
            } else if self.recipes[index].0 != walker.look_hash() {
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
    pub fn step_faces(&mut self, street: &Street, vantages: &[Vantage], is_still: bool) {
        let seed_of = |walker: usize| self.recipes[walker].1.face_seed();
        self.faces
            .step(&self.catalog, street, vantages, is_still, seed_of);
    }

    /// The walkers for whom `is_shown(index, walker)` is true, and the loose hats. The smaller
    /// someone is to the `cameras`, the longer they hold each pose.
    pub fn placed(
        &self,
        street: &Street,
        cameras: &[Camera],
        aspect: f32,
        fraction: f32,
        is_shown: impl Fn(usize, &Walker) -> bool,
    ) -> Vec<Placed> {
        let walkers = street.walkers();
        let shown: Vec<usize> = (0..walkers.len())
            .filter(|&index| is_shown(index, &walkers[index]))
            .collect();
        let mut held = self.held.borrow_mut();
        let faces = &self.faces;
        held.renew(street, &shown, (cameras, aspect), |index| {
            let mut pose = walkers[index].pose(fraction);
            faces.move_head(index, &mut pose, fraction);
            pose
        });
        let mut placed = Vec::with_capacity(shown.len() + self.stall_hats.len() + 3);
        placed.extend(shown.into_iter().map(|index| {
            let mut placed = Placed::new(
                PersonId(index as u32),
                walkers[index].transform(fraction),
                held.of(index),
            );
            if let Some(face) = faces.of(index) {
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
    pub fn subjects(&self, street: &Street, heroes: &[usize]) -> Vec<Subject<'_, PersonRecipe>> {
        let mut subjects = Vec::with_capacity(self.recipes.len() + self.stall_hats.len() + 3);
        let people = street.walkers().iter().zip(&self.recipes).zip(0..);
        subjects.extend(people.map(|((walker, (_, recipe)), id)| Subject {
            role: Role::Extra,
            ..recipe.subject(PersonId(id), walker.position(1.0), walker.stature())
        }));
        heroes
            .iter()
            .for_each(|&hero| subjects[hero].role = Role::Hero);
        let hat = |recipe, id: u32, centre: Vec3, role: Role| Subject {
            id: id as usize,
            recipe: Cow::Borrowed(recipe),
            centre,
            radius: HAT_RADIUS,
            role,
        };
        let passed = self
            .passed
            .iter()
            .zip(FIRST_PASSED..)
            .filter_map(|(recipe, id)| {
                Some(hat(
                    recipe.as_ref()?,
                    id,
                    street.walkers()[street.swapping()?[0]].eyes(),
                    Role::Hero,
                ))
            });
        let on_show = self
            .stall_hats
            .iter()
            .zip(FIRST_ON_SHOW..)
            .map(|(stall_hat, id)| hat(&stall_hat.recipe, id, stall_hat.place, Role::Exhibit));
        subjects.extend(passed.chain(on_show));
        subjects
    }

    fn recipe_of(&self, street: &Street, index: usize) -> (u64, Arc<PersonRecipe>) {
        let other = if index == Street::PLAYER {
            "the player"
        } else {
            "someone of your own"
        };
        let who = street
            .npc_index(index)
            .map_or(other.into(), |npc| format!("--npc {}:{npc}", self.seed));
        let walker = &street.walkers()[index];
        (
            walker.look_hash(),
            PersonRecipe::sharing(&self.catalog, walker.shared_character(), who),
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
