//! A walker's character, and what is derived from it once.

use std::sync::Arc;

use flaneur_people::body::{Body, Skeleton};
use flaneur_people::catalog::Slot;
use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use flaneur_people::motion::{Aid, Equipment, Pose, Style};
use glam::Vec3;

use super::hash::StableHash;
use crate::content::{GameCatalog, Sole};

/// Metres beyond the trunk that the arms take up.
const ARM_ROOM: f32 = 0.09;
/// No body takes up a wider disc than this, in metres.
pub(super) const LARGEST_RADIUS: f32 = 0.42;
const SHOES: &str = "shoes";

#[derive(Clone, Debug)]
pub(super) struct Profile {
    pub character: Arc<Character>,
    pub skeleton: Skeleton,
    pub style: Style,
    pub equipment: Equipment,
    pub sole: Sole,
    /// Hertz.
    pub voice: f32,
    pub has_hat: bool,
    pub keeps_head_covered: bool,
}

/// What is read of everyone in every step, and so is kept small and apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    pub look_hash: u64,
    /// Metres.
    pub stature: f32,
    pub radius: f32,
    /// About where the eyes are, with nothing going on.
    pub eyes: Vec3,
}

impl Profile {
    pub fn new(catalog: &GameCatalog, character: Character, mood: f32) -> (Box<Self>, Outline) {
        let look = character.look(catalog);
        let body = Body::new(&catalog.shapes, &look.weights);
        let skeleton = body.skeleton().clone();
        let shoes = character.item_in(catalog, SHOES);
        let hat = character.item_in(catalog, Slot::HEADWEAR);
        let style = Style::of(body.dials(), mood);
        let equipment = Equipment::of(catalog, &look);
        let resting = Pose::resting(&skeleton, style, &equipment);
        let room = if equipment.aid() == Some(Aid::Wheelchair) {
            LARGEST_RADIUS
        } else {
            ARM_ROOM
        };
        let outline = Outline {
            look_hash: StableHash::of_person(&character, &look),
            stature: skeleton.stature,
            radius: (skeleton.half_breadth + room).min(LARGEST_RADIUS),
            eyes: Vec3::from(resting.between_the_eyes(&skeleton).translation).with_x(0.0),
        };
        let profile = Self {
            style,
            equipment,
            sole: shoes.map_or(Sole::Bare, |shoes| {
                *catalog.street.soles.get(&shoes.name).unwrap_or(&Sole::Soft)
            }),
            // Men speak at about 115 Hz and women at about 205, and the taller of either lower.
            voice: (122.0 + 72.0 * body.dials().female()) * (1.7 / skeleton.stature).whole_power(2),
            has_hat: hat.is_some_and(|hat| !hat.is_religious),
            keeps_head_covered: hat.is_some_and(|hat| hat.is_religious),
            character: Arc::new(character),
            skeleton,
        };
        (Box::new(profile), outline)
    }
}
