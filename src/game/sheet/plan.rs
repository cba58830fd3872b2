//! Who is in each picture of a sheet, and how they are framed.

use std::collections::BTreeMap;

use flaneur_format::names;
use flaneur_people::catalog::Slot;
use flaneur_people::character::{Character, Look};
use flaneur_people::internal::Version;

use super::faces;
use super::headwear::{ACCESSORY_SLOTS, Salon};
use super::study::{self, Study};
use crate::content::GameCatalog;

/// Strangers in a row.
const LINE_UP: u32 = 8;

/// What a contact sheet is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Subject {
    /// A line-up of strangers with their faces, or one person from all sides.
    People,
    /// A hundred random faces, or one person's expressions.
    Faces,
    /// Every face part, mark, make-up and tattoo.
    Layers,
    /// Both ends of every slider.
    Sliders,
    /// Every skin colour.
    Skins,
    /// Every hair style from four sides.
    Hair,
    /// Every hat, pair of glasses and earring, over eight hair styles each.
    Hats,
    /// Every garment and accessory, in each way that it can be worn.
    Items,
    /// Whole outfits, on a range of builds.
    Outfits,
    /// Clay bodies of every build, or one person's from four sides.
    Bodies,
    /// One body across θ, and as each version of the method.
    Detail,
    /// The hardest poses, without correctives and with them.
    Poses,
    /// Standing, walking, running, jumping and sitting down, frame by frame.
    Motion,
    /// Every gesture from two sides.
    Gestures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Framing {
    Standing,
    Striding,
    /// With room for outstretched arms.
    Reaching,
    Portrait,
}

pub(super) struct Shot {
    pub label: String,
    pub character: Character,
    pub framing: Framing,
    /// Degrees from facing the camera, toward showing their left side.
    pub turn: f32,
    pub study: Study,
}

fn shot(label: &str, character: &Character, framing: Framing, turn: f32) -> Shot {
    Shot {
        label: label.into(),
        character: character.clone(),
        framing,
        turn,
        study: Study::NONE,
    }
}

/// As much of someone as one picture shows.
#[derive(PartialEq)]
pub enum Sight {
    /// The morph weights of a clay body.
    Form(BTreeMap<String, f32>),
    /// Their whole look, perhaps less what they wear.
    Person(Box<Look>),
}

impl Subject {
    /// Whether strangers model it, when nobody is named.
    pub fn shows_strangers(self) -> bool {
        matches!(self, Self::People | Self::Faces | Self::Hair | Self::Hats)
    }

    /// Whether it has pictures for each of a list of items.
    pub fn shows_items(self) -> bool {
        matches!(self, Self::Hair | Self::Hats | Self::Items)
    }

    /// Refuses an item that this sheet never shows.
    pub fn check_only(
        self,
        catalog: &GameCatalog,
        only: &[String],
    ) -> Result<(), Box<dyn std::error::Error>> {
        for name in only {
            let item = catalog.items.find(name)?;
            let slots: Vec<String> = match self {
                Self::Items => super::showroom::slots(catalog)?,
                Self::Hats => [Slot::HAIR, Slot::HEADWEAR]
                    .into_iter()
                    .chain(ACCESSORY_SLOTS)
                    .map(String::from)
                    .collect(),
                _ => vec![Slot::HAIR.into()],
            };
            if !slots.iter().any(|slot| names::same(slot, &item.slot)) {
                return Err(format!(
                    "--only {name}: this sheet shows nothing from the slot {:?}",
                    item.slot
                )
                .into());
            }
        }
        Ok(())
    }

    /// Reads and checks the content that stages this sheet.
    pub fn check_content(self, catalog: &GameCatalog) -> Result<(), Box<dyn std::error::Error>> {
        self.rows(catalog, None, 0, &[]).map(drop)
    }

    /// What each picture shows when `who` models the sheet. `None` if it cannot be staged.
    pub fn sights(
        self,
        catalog: &GameCatalog,
        who: &Character,
        only: &[String],
    ) -> Option<Vec<Sight>> {
        let sight = |shot: &Shot| {
            let look = shot.character.look(catalog);
            match shot.study.version {
                Version::Clothes => Sight::Person(Box::new(look)),
                Version::Face => Sight::Person(Box::new(Look {
                    worn: Vec::new(),
                    ..look
                })),
                Version::Capsules | Version::Field | Version::Heightmaps => {
                    Sight::Form(look.weights)
                }
            }
        };
        Some(
            self.rows(catalog, Some(who), 0, only)
                .ok()?
                .iter()
                .flatten()
                .map(sight)
                .collect(),
        )
    }

    pub(super) fn rows(
        self,
        catalog: &GameCatalog,
        who: Option<&Character>,
        seed: u32,
        only: &[String],
    ) -> Result<Vec<Vec<Shot>>, Box<dyn std::error::Error>> {
        let anyone = || who.cloned().unwrap_or_else(|| Character::new(catalog));
        match self {
            Self::Items => super::showroom::items(catalog, who, only),
            Self::Outfits => super::showroom::outfits(catalog, who),
            Self::Bodies => study::bodies(catalog, who),
            Self::Detail => Ok(study::detail(&anyone())),
            Self::Motion => super::motion::strips(catalog, &anyone()),
            Self::Gestures => super::motion::gestures(catalog, &anyone()),
            Self::Poses => study::poses(catalog, &anyone()),
            Self::Faces => faces::faces(catalog, who, seed),
            Self::Layers => faces::layers(catalog, &anyone()),
            Self::Sliders => super::sliders::rows(catalog, &anyone()),
            Self::Skins => faces::skins(catalog, &anyone()),
            Self::People => Ok(who.map_or_else(|| line_up(catalog, seed), all_round)),
            Self::Hair => Ok(Salon::new(catalog, who, seed, only)?.hair()?),
            Self::Hats => Ok(Salon::new(catalog, who, seed, only)?.hats()?),
        }
    }
}

/// Each is labelled with the argument that brings them back.
fn line_up(catalog: &GameCatalog, seed: u32) -> Vec<Vec<Shot>> {
    let row = |(framing, turn): (Framing, f32)| {
        let stranger = |index| {
            shot(
                &format!("--npc {seed}:{index}"),
                &Character::npc(catalog, seed, index),
                framing,
                turn,
            )
        };
        (0..LINE_UP).map(stranger).collect()
    };
    let portraits = [0.0, 35.0, 90.0].map(|turn| (Framing::Portrait, turn));
    [(Framing::Standing, 15.0)]
        .into_iter()
        .chain(portraits)
        .map(row)
        .collect()
}

fn all_round(who: &Character) -> Vec<Vec<Shot>> {
    let views = [
        ("front", 0.0),
        ("three-quarter", 35.0),
        ("side", 90.0),
        ("back", 180.0),
    ];
    let row = |framing: Framing, last: Shot| {
        views
            .into_iter()
            .map(|(label, turn)| shot(label, who, framing, turn))
            .chain([last])
            .collect()
    };
    vec![
        row(
            Framing::Standing,
            shot("mid-stride", who, Framing::Striding, 55.0),
        ),
        row(
            Framing::Portrait,
            shot("other side", who, Framing::Portrait, -35.0),
        ),
    ]
}
