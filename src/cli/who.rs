//! The arguments by which every command names a character.

use std::cell::LazyCell;
use std::path::Path;

use flaneur_people::catalog::Catalog;
use flaneur_people::character::{Character, CharacterError};

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Who")]
#[command(group = clap::ArgGroup::new("person").args(["character", "preset", "random", "npc"]))]
pub(super) struct Who {
    /// A saved character, a picture of their card, or a share code
    #[arg(long, value_name = "FILE|CODE", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    character: Option<String>,
    /// A preset, such as female_black (see `list presets`)
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// A whole random person
    #[arg(long, value_name = "SEED")]
    random: Option<u32>,
    /// A stranger from the street of that seed, counting from 0: among all, or among one kind (see `list npcs`)
    #[arg(long, value_name = "SEED:INDEX|SEED:KIND[:N]", value_parser = parse_npc)]
    npc: Option<(u32, Stranger)>,
    /// Then give them a name
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Then give them a figure, such as muscular (see `list figures`)
    #[arg(long, value_name = "NAME")]
    figure: Option<String>,
    /// Then randomise their face
    #[arg(long, value_name = "SEED", alias = "randomize")]
    randomise: Option<u32>,
    /// Then set a slider to a value from 0 to 1 (repeatable)
    #[arg(long, value_name = "SLIDER=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
    /// Then give them this skin colour (see `list skins`)
    #[arg(long, value_name = "NAME")]
    skin: Option<String>,
    /// Then give them this hair colour (see `list hair-colours`)
    #[arg(long, value_name = "NAME", alias = "hair-color")]
    hair_colour: Option<String>,
    /// Then add a face part, mark, make-up or tattoo (see `list layers`), or empty a slot: SLOT=none (repeatable)
    #[arg(long, value_name = "LAYER[=COLOUR]")]
    layer: Vec<String>,
    /// Then put on an item, with a wear option, up to three dyes and a pattern (repeatable)
    #[arg(long, value_name = "ITEM[:OPTION][=DYE,...][@PATTERN]")]
    wear: Vec<String>,
}

/// Which of a street's strangers is meant.
#[derive(Clone, Debug, PartialEq)]
enum Stranger {
    Index(u32),
    OfKind(String, usize),
}

impl Who {
    /// The seed and the index of the stranger who is named, if one is.
    pub fn stranger(&self, catalog: &Catalog) -> Result<Option<(u32, u32)>, CharacterError> {
        Ok(match &self.npc {
            None => None,
            Some((seed, Stranger::Index(index))) => Some((*seed, *index)),
            Some((seed, Stranger::OfKind(kind, nth))) => {
                Some((*seed, Character::npc_of_kind(catalog, *seed, kind, *nth)?))
            }
        })
    }

    /// The character that the arguments describe. With none, it is the default preset.
    pub fn resolve(&self, catalog: &Catalog) -> Result<Character, CharacterError> {
        let character = self.person(catalog)?;
        if let Some(source) = &self.character {
            let origin = if is_code(source) {
                "share code"
            } else {
                source
            };
            for warning in [
                character.missing(catalog),
                character.displaced(catalog),
                Character::doubts_about_code(catalog, source),
            ]
            .concat()
            {
                super::report("warning", format_args!("{origin}: {warning}"));
            }
        }
        self.change(catalog, character)
    }

    /// The same, for a command that shows nobody else. It warns of a cast that the person does not depend on.
    pub fn resolve_alone(&self, catalog: &Catalog) -> Result<Character, CharacterError> {
        if catalog.files.chosen_cast().is_some() && self.npc.is_none() && self.random.is_none() {
            super::report(
                "warning",
                "--cast has no effect here: it goes with --npc, --random or a crowd",
            );
        }
        self.resolve(catalog)
    }

    /// Warns of each change that alters the character but not `result`, which is what a command makes of them.
    pub fn warn_of_unseen_changes<T: PartialEq>(
        &self,
        catalog: &Catalog,
        result: impl Fn(&Character) -> T,
    ) -> Result<(), CharacterError> {
        let person = self.person(catalog)?;
        let changed = self.change(catalog, person.clone())?;
        let shown = LazyCell::new(|| result(&changed));
        for (option, others) in self.without_each_change() {
            if others
                .change(catalog, person.clone())
                .is_ok_and(|without| without != changed && result(&without) == *shown)
            {
                super::report(
                    "warning",
                    format_args!(
                        "{option} has no effect: this output leaves it out or replaces it"
                    ),
                );
            }
        }
        Ok(())
    }

    /// Each change as it was typed, with the arguments less that one.
    fn without_each_change(&self) -> Vec<(String, Self)> {
        let mut all = Vec::new();
        let mut add = |option: String, remove: &dyn Fn(&mut Self)| {
            let mut others = self.clone();
            remove(&mut others);
            if others != *self {
                all.push((option, others));
            }
        };
        add("--figure".into(), &|who| who.figure = None);
        add("--randomise".into(), &|who| who.randomise = None);
        add("--skin".into(), &|who| who.skin = None);
        add("--hair-colour".into(), &|who| who.hair_colour = None);
        for (index, (slider, _)) in self.set.iter().enumerate() {
            add(format!("--set {slider}"), &|who| {
                drop(who.set.remove(index))
            });
        }
        for (index, layer) in self.layer.iter().enumerate() {
            add(format!("--layer {layer}"), &|who| {
                drop(who.layer.remove(index))
            });
        }
        for (index, item) in self.wear.iter().enumerate() {
            add(format!("--wear {item}"), &|who| {
                drop(who.wear.remove(index))
            });
        }
        all
    }

    /// Who is named, before any change.
    fn person(&self, catalog: &Catalog) -> Result<Character, CharacterError> {
        Ok(match self {
            Self {
                character: Some(source),
                ..
            } if is_code(source) => Character::from_code(catalog, source)?,
            Self {
                character: Some(path),
                ..
            } => crate::card::open(catalog, Path::new(path))?,
            Self {
                preset: Some(name), ..
            } => Character::preset(catalog, name, None)?,
            Self {
                random: Some(seed), ..
            } => Character::random(catalog, *seed),
            _ => match self.stranger(catalog)? {
                Some((seed, index)) => {
                    let mut stranger = Character::npc(catalog, seed, index);
                    stranger.set_name(&Character::npc_name(catalog, seed, index).join(" "));
                    stranger
                }
                None => Character::new(catalog),
            },
        })
    }

    fn change(
        &self,
        catalog: &Catalog,
        mut character: Character,
    ) -> Result<Character, CharacterError> {
        if let Some(name) = &self.name {
            character.set_name(name);
        }
        if let Some(name) = &self.figure {
            character.apply_figure(catalog, catalog.figures.find(name)?);
        }
        if let Some(seed) = self.randomise {
            character.randomise(catalog, seed);
        }
        for (name, value) in &self.set {
            let invalid = |_| {
                CharacterError::Invalid(format!(
                    "slider {name:?} takes a number from 0 to 1, such as 0.5, not {value:?}"
                ))
            };
            character.set_slider(catalog, name, value.parse().map_err(invalid)?)?;
        }
        if let Some(name) = &self.skin {
            character.set_skin(catalog, name)?;
        }
        if let Some(name) = &self.hair_colour {
            character.set_hair_colour(catalog, name)?;
        }
        for layer in &self.layer {
            match layer.split_once('=') {
                Some((slot, none)) if none.eq_ignore_ascii_case("none") => {
                    character.clear_layer(catalog, &catalog.layer_slots.find(slot)?.name);
                }
                Some((name, colour)) => {
                    character.set_coloured_layer(catalog, name, Some(colour))?
                }
                None => character.set_layer(catalog, layer)?,
            }
        }
        for garment in &self.wear {
            character.dress(catalog, garment)?;
        }
        Ok(character)
    }
}

impl Who {
    /// The file or code that the person comes from, as a path.
    #[cfg(feature = "game")]
    pub fn file(&self) -> Option<&Path> {
        self.character.as_deref().map(Path::new)
    }

    /// Whether a particular person is named, and not only changes to one.
    pub fn is_named(&self) -> bool {
        self.character.is_some()
            || self.preset.is_some()
            || self.random.is_some()
            || self.npc.is_some()
    }

    /// The same changes, made to a stranger.
    pub fn as_npc(&self, seed: u32, index: u32) -> Self {
        Self {
            character: None,
            preset: None,
            random: None,
            npc: Some((seed, Stranger::Index(index))),
            ..self.clone()
        }
    }

    /// The same changes, made to a random person.
    pub fn as_roll(&self, seed: u32) -> Self {
        Self {
            random: Some(seed),
            npc: None,
            ..self.as_npc(0, 0)
        }
    }

    /// Short arguments that name `character`, whom these resolve to.
    pub fn arguments(&self, character: &Character) -> String {
        let plain = Self::default();
        match (&self.npc, self.random) {
            (&Some((seed, Stranger::Index(index))), _) if *self == plain.as_npc(seed, index) => {
                format!("--npc {seed}:{index}")
            }
            (_, Some(seed)) if *self == plain.as_roll(seed) => format!("--random {seed}"),
            _ => format!("--character {}", character.code()),
        }
    }
}

fn is_code(source: &str) -> bool {
    Character::is_code(source) && !Path::new(source).exists()
}

fn parse_npc(text: &str) -> Result<(u32, Stranger), String> {
    let stranger = |rest: &str| match rest.split_once(':') {
        _ if !rest.starts_with(char::is_alphabetic) => rest.parse().ok().map(Stranger::Index),
        None => Some(Stranger::OfKind(rest.into(), 0)),
        Some((kind, nth)) => Some(Stranger::OfKind(kind.into(), nth.parse().ok()?)),
    };
    let parsed = text
        .split_once(':')
        .and_then(|(seed, rest)| seed.parse().ok().zip(stranger(rest)));
    parsed.ok_or_else(|| format!("expected two whole numbers from 0 to {}, such as 7:42; or a kind, as in 7:dandy or 7:dandy:2", u32::MAX))
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text
        .rsplit_once('=')
        .ok_or("expected a slider and a value, such as \"body fat=0.4\"")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
