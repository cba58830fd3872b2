//! The kinds of name that a character holds, and the numbers that stand for them in share codes.
//!
//! A built-in name's number is its place among the lines of its kind in `data/share_ids.txt`, which only
//! ever grows. That file is compiled in, so no mod can change what a code means. Any other name goes by its
//! Volition CRC.

use std::sync::LazyLock;

use flaneur_format::{crc, names};

use super::FreeColour;
use crate::catalog::Catalog;

pub(super) const LIST: &str = include_str!("../../data/share_ids.txt");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NameKind {
    Slider,
    Head,
    Skin,
    EyeColour,
    HairColour,
    Layer,
    LayerColour,
    Item,
    Dye,
    WearOption,
    Pattern,
}

/// What stands for a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Id(u16),
    Crc(u32),
    Colour(FreeColour),
}

impl NameKind {
    const ALL: [Self; 11] = {
        use NameKind::*;
        [
            Slider,
            Head,
            Skin,
            EyeColour,
            HairColour,
            Layer,
            LayerColour,
            Item,
            Dye,
            WearOption,
            Pattern,
        ]
    };

    /// What the list and messages call it.
    pub(super) fn word(self) -> &'static str {
        [
            "slider",
            "head",
            "skin",
            "eye colour",
            "hair colour",
            "layer",
            "layer colour",
            "item",
            "dye",
            "wear option",
            "pattern",
        ][self as usize]
    }

    /// The catalog's names of this kind, perhaps with repeats.
    pub(super) fn names(self, catalog: &Catalog) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Slider => Box::new(catalog.sliders.names()),
            Self::Head => Box::new(
                catalog
                    .definitions
                    .iter()
                    .flat_map(|kind| &kind.heads)
                    .map(|head| &*head.target),
            ),
            Self::Skin => Box::new(catalog.skins.names()),
            Self::EyeColour => Box::new(catalog.eye_colours.names()),
            Self::HairColour => Box::new(catalog.hair_colours.names()),
            Self::Layer => Box::new(catalog.layers.names()),
            Self::LayerColour => Box::new(catalog.layer_colours.names()),
            Self::Item => Box::new(catalog.items.names()),
            Self::Dye => Box::new(catalog.dyes.names()),
            Self::WearOption => Box::new(
                catalog
                    .items
                    .iter()
                    .map(|item| item.option_names())
                    .filter(|names| names.len() > 1)
                    .flatten(),
            ),
            Self::Pattern => Box::new(catalog.patterns.names()),
        }
    }

    /// Whether a name of this kind may be a [`FreeColour`].
    pub(super) fn is_colour(self) -> bool {
        matches!(
            self,
            Self::EyeColour | Self::HairColour | Self::LayerColour | Self::Dye
        )
    }

    /// Whether a name, spelt as the catalog would, stands for anything.
    pub(super) fn knows(self, catalog: &Catalog, name: &str) -> bool {
        self.free_colour(name).is_some() || self.names(catalog).any(|known| known == name)
    }

    fn free_colour(self, name: &str) -> Option<FreeColour> {
        FreeColour::parse(name).filter(|_| self.is_colour())
    }

    pub(super) fn token(self, name: &str) -> Token {
        let id = || {
            self.numbered()
                .iter()
                .position(|known| names::same(known, name))
        };
        Token::parse(name)
            .or(self.free_colour(name).map(Token::Colour))
            .or_else(|| Some(Token::Id(id()?.try_into().ok()?)))
            .unwrap_or(Token::Crc(crc(name)))
    }

    /// The name that a token stands for. An unknown one gets a placeholder that encodes to the same token.
    pub(super) fn name(self, catalog: &Catalog, token: Token) -> String {
        match token {
            Token::Colour(colour) => colour.to_string(),
            Token::Id(id) => self
                .numbered()
                .get(usize::from(id))
                .map_or(format!("#id {id}"), |&name| name.into()),
            Token::Crc(sum) => self
                .spellings(catalog)
                .find(|(stored, _)| crc(stored) == sum)
                .map_or(format!("#crc {sum:08X}"), |(stored, _)| stored.into()),
        }
    }

    /// The name as the catalog spells it, or as it is if the catalog lacks it.
    pub(super) fn spelt(self, catalog: &Catalog, name: &str) -> String {
        let name = Token::parse(name)
            .or(self.free_colour(name).map(Token::Colour))
            .map_or_else(|| name.into(), |token| self.name(catalog, token));
        let known = self
            .spellings(catalog)
            .find(|(stored, _)| names::same(stored, &name));
        known.map_or(name, |(_, known)| known.into())
    }

    /// Each name that may have been stored, with the catalog's name for the same thing.
    fn spellings(self, catalog: &Catalog) -> impl Iterator<Item = (&str, &str)> {
        self.names(catalog)
            .map(|name| (name, name))
            .chain(catalog.files.paintings.former_names())
    }

    fn numbered(self) -> &'static [&'static str] {
        static LISTS: LazyLock<[Vec<&str>; NameKind::ALL.len()]> = LazyLock::new(|| {
            NameKind::ALL.map(|kind| {
                LIST.lines()
                    .filter_map(|line| line.strip_prefix(kind.word())?.strip_prefix(": "))
                    .collect()
            })
        });
        &LISTS[self as usize]
    }
}

impl Token {
    fn parse(name: &str) -> Option<Self> {
        match name.split_once(' ')? {
            ("#id", id) => id.parse().ok().map(Self::Id),
            ("#crc", sum) => u32::from_str_radix(sum, 16).ok().map(Self::Crc),
            _ => None,
        }
    }
}

/// The lines that `data/share_ids.txt` needs at its end, for every name in the catalog to have a number.
pub fn missing_ids(catalog: &Catalog) -> Vec<String> {
    let mut lines = Vec::new();
    for kind in NameKind::ALL {
        for name in kind
            .names(catalog)
            .filter(|name| matches!(kind.token(name), Token::Crc(_)))
        {
            let line = format!("{}: {}", kind.word(), names::key(name));
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    lines
}
