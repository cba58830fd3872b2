//! The face of the person in the creator, who watches the camera and notices what is done to them.

use std::collections::BTreeMap;

use flaneur_people::catalog::{Expression, Slider, Slot};
use flaneur_people::character::Character;
use flaneur_people::motion::{Face, Regard, Restraint};
use glam::{Affine3A, Vec3};

use crate::content::{Edit, GameCatalog};
use crate::screens::PersonRecipe;
use crate::street::{PLAYER_MOOD, STEP_SECONDS};

/// What the person is in front of, in one step.
pub(super) struct Sitting<'a> {
    pub camera: Vec3,
    /// The height of the frame, in metres.
    pub span: f32,
    /// The names of the camera's view and of the section's, which a slider may have left.
    pub views: [&'a str; 2],
    /// Whether the handles of the face are on show, and whether one is being pulled.
    pub has_face_handles: bool,
    pub is_pulled: bool,
    /// The expression that was chosen on the Studio page.
    pub posed: Option<Expression>,
}

#[derive(Clone)]
pub(super) struct Noticing {
    pub face: Face,
    /// The last edit, and the seconds since.
    last: Option<(Edit, f32)>,
    /// For each kind of edit, which of its emotions was shown last.
    turns: BTreeMap<Edit, usize>,
}

impl Noticing {
    pub fn new(recipe: &PersonRecipe) -> Self {
        Self {
            face: recipe.face(PLAYER_MOOD),
            last: None,
            turns: BTreeMap::new(),
        }
    }

    /// Starts to react. `recipe` is of the person as they are after the edit.
    pub fn notice(&mut self, edit: Edit, recipe: &PersonRecipe) {
        if edit == Edit::Roll {
            self.face = recipe.face(PLAYER_MOOD);
        }
        self.turns
            .entry(edit)
            .and_modify(|turn| *turn += 1)
            .or_insert(0);
        self.last = Some((edit, 0.0));
    }

    /// Lets a step pass, with the head's axes at `eyes`.
    pub fn step(&mut self, catalog: &GameCatalog, eyes: Affine3A, sitting: &Sitting) {
        let reactions = &catalog.reactions;
        let age = self.last.map_or(f32::INFINITY, |(_, age)| age);
        let reaction = self.last.and_then(|(edit, _)| {
            let reaction = reactions.reactions.get(&edit)?;
            let name = &reaction.emotions[self.turns[&edit] % reaction.emotions.len()];
            (age < reaction.seconds).then_some((name, reaction.looking))
        });
        let face = &mut self.face;
        face.pose(sitting.posed);
        face.feel(reaction.and_then(|(name, _)| catalog.acting.emotion(name)));

        let is_pulled = sitting.has_face_handles && sitting.is_pulled;
        let is_looking = !is_pulled && reaction.is_some_and(|(_, looking)| age < looking);
        face.follow(match reactions.looks.get(sitting.views[0]) {
            Some(&offset) if is_looking => Regard::Thing(Vec3::from(eyes.translation) + offset),
            _ => Regard::Face(sitting.camera),
        });

        // A roll or a save edits no one feature, so the whole face may answer it.
        let is_general =
            reaction.is_some() && matches!(self.last, Some((Edit::Roll | Edit::Save, _)));
        let is_still = |views: &[String]| {
            let is_studied = is_pulled
                || views
                    .iter()
                    .any(|view| sitting.views.contains(&view.as_str()));
            is_studied && !is_general
        };
        let mut restraint = Restraint::default();
        restraint.eyes = is_still(&reactions.still_eyes) && sitting.posed.is_none();
        restraint.mouth = is_still(&reactions.still_mouth) && sitting.posed.is_none();
        restraint.blinks = is_still(&reactions.still_eyes) && age < reactions.unblinking;
        restraint.head = sitting.has_face_handles || sitting.span < reactions.still_head_below;
        face.restrain(restraint);
        face.advance(eyes, STEP_SECONDS);
        if let Some((_, age)) = &mut self.last {
            *age += STEP_SECONDS;
        }
    }
}

/// What kind of edit by hand made `after` of `before`.
pub(super) fn edit_between(catalog: &GameCatalog, before: &Character, after: &Character) -> Edit {
    let differs = |slot| {
        let [old, new] =
            [before, after].map(|who| who.item_in(catalog, slot).map(|item| &item.name));
        old != new
    };
    let has_moved = |slider: &&Slider| before.slider(slider) != after.slider(slider);
    let is_extreme = |slider: &Slider| {
        let value = after.slider(slider);
        [0.0, 1.0].contains(&value) && value != slider.initial
    };
    let mut moved = catalog.sliders.iter().filter(has_moved).peekable();
    if differs(Slot::HEADWEAR) {
        Edit::Hat
    } else if differs(Slot::HAIR) || before.hair_colour() != after.hair_colour() {
        Edit::Hair
    } else if moved.peek().is_none() {
        Edit::Other
    } else if moved.any(is_extreme) {
        Edit::Extreme
    } else {
        Edit::Slider
    }
}
