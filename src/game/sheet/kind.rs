//! The kinds of contact sheet, and which module lays out the shots of each.

use std::collections::BTreeMap;

use flaneur_format::names;
use flaneur_people::catalog::Slot;
use flaneur_people::character::{Character, Look};
use flaneur_people::internal::Version;

use super::headwear::{ACCESSORY_SLOTS, HeadwearSheets};
use super::shot::Shot;
use super::{body, faces, motion, people, showroom, sliders};
use crate::content::GameCatalog;

/// What a contact sheet is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum SheetKind {
    /// A line-up of strangers with their faces, or one person from all sides.
    People,
    /// A hundred random faces, or one person's expressions.
    Faces,
    /// A hundred random faces from the front, with no hat, glasses or label.
    Portraits,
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
    /// Standing, walking, running, jumping and sitting down, or the clips of --clip, frame by frame.
    Motion,
    /// Every gesture from two sides.
    Gestures,
    /// Every prop and aid: held, on a walk, and in use.
    Props,
    /// A portrait card, with a QR code that --character opens.
    Card,
}

/// The part of a character that one picture shows, for telling whether a change would be visible.
#[derive(PartialEq)]
pub enum ShotContent {
    /// The morph weights of a clay body.
    BodyWeights(BTreeMap<String, f32>),
    /// Their whole look, perhaps less what they wear.
    Person(Box<Look>),
}

impl SheetKind {
    /// Whether it shows strangers when nobody is named.
    pub fn shows_strangers(self) -> bool {
        matches!(
            self,
            Self::People | Self::Faces | Self::Portraits | Self::Hair | Self::Hats
        )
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
                Self::Items => showroom::slots(catalog)?,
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

    /// Reads and checks the content files that this sheet is laid out from.
    pub fn check_content(self, catalog: &GameCatalog) -> Result<(), Box<dyn std::error::Error>> {
        self.rows(catalog, None, 0, &[]).map(drop)
    }

    /// What each picture would show of `who`. `None` if the sheet cannot be laid out.
    pub fn shot_contents(
        self,
        catalog: &GameCatalog,
        who: &Character,
        only: &[String],
    ) -> Option<Vec<ShotContent>> {
        let content = |shot: &Shot| {
            let look = shot.character.look(catalog);
            match shot.options.version {
                Version::Clothes => ShotContent::Person(Box::new(look)),
                Version::Face => ShotContent::Person(Box::new(look.bare())),
                Version::Capsules | Version::Field | Version::Heightmaps => {
                    ShotContent::BodyWeights(look.weights)
                }
            }
        };
        Some(
            self.rows(catalog, Some(who), 0, only)
                .ok()?
                .iter()
                .flatten()
                .map(content)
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
            Self::Card => Ok(people::all_round(&anyone())),
            Self::Items => showroom::items(catalog, who, only),
            Self::Outfits => showroom::outfits(catalog, who),
            Self::Bodies => body::bodies(catalog, who),
            Self::Detail => Ok(body::detail(&anyone())),
            Self::Motion if only.is_empty() => motion::strips(catalog, &anyone()),
            Self::Motion => Ok(motion::clips(catalog, &anyone(), only)),
            Self::Gestures => motion::gestures(catalog, &anyone()),
            Self::Props => motion::props(catalog, &anyone()),
            Self::Poses => body::poses(catalog, &anyone()),
            Self::Faces => faces::faces(catalog, who, seed),
            Self::Portraits => Ok(faces::portraits(catalog, who, seed)),
            Self::Layers => faces::layers(catalog, &anyone()),
            Self::Sliders => sliders::rows(catalog, &anyone()),
            Self::Skins => faces::skins(catalog, &anyone()),
            Self::People => {
                Ok(who.map_or_else(|| people::line_up(catalog, seed), people::all_round))
            }
            Self::Hair => Ok(HeadwearSheets::new(catalog, who, seed, only)?.hair()?),
            Self::Hats => Ok(HeadwearSheets::new(catalog, who, seed, only)?.hats()?),
        }
    }
}
