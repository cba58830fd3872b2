//! Casts, `NAME.cast.ron`: the mix of people in a street, and what they put on for its season.

use std::collections::BTreeMap;

use flaneur_format::names;
use serde::{Deserialize, Serialize};

use super::references::{Reference, ReferenceKind};
use super::{Catalog, ContentError, Files, ItemDescription, Npc, Rows, Sex};

/// How the name of a cast's file ends.
pub const CAST_SUFFIX: &str = ".cast.ron";
/// Holds the name of the cast in use. As a file of a mod, it goes wherever the content does.
const CHOICE: &str = "chosen_cast.ron";
const SEASONS: &str = "seasons.ron";
const MOST_CHANGES: usize = 32;

/// With no fields it is the usual street.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cast {
    /// Each kind's shares of the crowd, in place of its `Frequency`.
    pub kinds: BTreeMap<String, u16>,
    /// Multiplies the `Frequency` of the other kinds. With none it is 1, or 0 if any kinds are named.
    pub others: Option<f32>,
    /// What is added to the mean of each slider that strangers draw.
    pub shifts: BTreeMap<String, f32>,
    /// Each heritage's shares of the crowd, by the name of its slider. With none, faces have no heritage but their own.
    pub heritages: BTreeMap<String, u16>,
    /// Everyone's palette, in place of their kind's.
    pub palette: Option<String>,
    /// One of `seasons.ron`, whose changes of dress come before the cast's own.
    pub season: Option<String>,
    /// The slots that are emptied, before anything is put on.
    pub(crate) without: Vec<String>,
    pub(crate) dress: Vec<Addition>,
}

/// The changes of dress of one season.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Season {
    #[serde(default)]
    without: Vec<String>,
    dress: Vec<Addition>,
}

/// One of some items, put on a share of the crowd where its slot is free.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Addition {
    /// In 100.
    pub chance: u8,
    #[serde(default)]
    pub sex: Option<Sex>,
    /// As `--wear` takes them. One that is given no dyes takes the wearer's palette.
    pub items: Vec<String>,
}

impl Files {
    /// Makes one of [`Self::casts`] the cast of every street.
    pub fn choose_cast(&mut self, name: &str) {
        *self = self.with_files([(CHOICE.into(), format!("{name:?}").into())]);
    }

    /// The names of the casts, in alphabetical order.
    pub fn casts(&self) -> impl Iterator<Item = &str> {
        self.names_ending(CAST_SUFFIX)
            .filter_map(|file| file.strip_suffix(CAST_SUFFIX))
    }

    /// The name of the cast in use, if one was chosen.
    pub fn chosen_cast(&self) -> Option<String> {
        self.has(CHOICE).then(|| self.ron(CHOICE).ok())?
    }
}

/// Checks every cast, and gives the one in use. `npcs` take their frequencies and palettes from it.
pub(super) fn load(
    files: &Files,
    npcs: &mut Rows<Npc>,
    references: &mut Vec<Reference>,
    warnings: &mut Vec<ContentError>,
) -> Result<Cast, ContentError> {
    let chosen = files
        .has(CHOICE)
        .then(|| files.ron::<String>(CHOICE))
        .transpose()?;
    let mut check = |file: &str, cast: &Cast| {
        cast.check()
            .map_err(|(place, cause)| files.error(file, place, cause))?;
        references.extend(cast.references().map(|(kind, place, name)| Reference {
            kind,
            name: name.into(),
            file: files.origin(file).into(),
            place: place.into(),
        }));
        Ok::<(), ContentError>(())
    };
    let mut seasons = Rows::new("season");
    for (name, Season { without, dress }) in files.ron::<BTreeMap<String, Season>>(SEASONS)? {
        let season = Cast {
            without,
            dress,
            ..Cast::default()
        };
        check(SEASONS, &season)?;
        seasons.insert(name, season);
    }
    let mut in_use = None;
    for name in files.casts() {
        let file = format!("{name}{CAST_SUFFIX}");
        let mut cast: Cast = files.ron(&file)?;
        check(&file, &cast)?;
        if let Some(season) = &cast.season {
            let season = seasons
                .find(season)
                .map_err(|cause| files.error(&file, "season", cause))?;
            cast.without.extend_from_slice(&season.without);
            cast.dress.splice(..0, season.dress.iter().cloned());
        }
        let unknown = cast.kinds.keys().filter_map(|kind| npcs.find(kind).err());
        warnings.extend(unknown.map(|cause| files.error(&file, "kinds", cause)));
        if chosen
            .as_ref()
            .is_some_and(|chosen| names::same(chosen, name))
        {
            in_use = Some((file, cast));
        }
    }
    let Some(chosen) = chosen else {
        return Ok(Cast::default());
    };
    let (file, cast) = in_use.ok_or_else(|| {
        ContentError::new(&chosen, "", names::unknown("cast", &chosen, files.casts()))
    })?;
    for index in 0..npcs.len() {
        npcs.insert(npcs[index].name.clone(), cast.recast(npcs[index].clone()));
    }
    if npcs.iter().all(|npc| npc.frequency == 0) {
        return Err(files.error(&file, "kinds", "no kind of stranger is left"));
    }
    Ok(cast)
}

impl Cast {
    /// The cast of this name, as its file has it.
    pub fn named(files: &Files, name: &str) -> Result<Self, ContentError> {
        files.ron(&format!("{name}{CAST_SUFFIX}"))
    }

    /// The names that `season` can take.
    pub fn seasons(files: &Files) -> Vec<String> {
        let seasons = files.ron::<BTreeMap<String, Season>>(SEASONS);
        seasons.unwrap_or_default().into_keys().collect()
    }

    /// The names that `palette` can take.
    pub fn palettes(catalog: &Catalog) -> impl Iterator<Item = &str> {
        catalog.palettes.names()
    }

    /// The text of its file.
    pub fn to_ron(&self) -> String {
        let style = ron::ser::PrettyConfig::default()
            .depth_limit(2)
            .new_line("\n");
        ron::ser::to_string_pretty(self, style).expect("strings and numbers always serialise")
            + "\n"
    }

    /// `files` with this as the cast in use, under `name`.
    pub fn put_to_use(&self, files: &Files, name: &str) -> Files {
        files.with_files([
            (format!("{name}{CAST_SUFFIX}"), self.to_ron().into()),
            (CHOICE.into(), format!("{name:?}").into()),
        ])
    }

    /// An error is its place and cause.
    fn check(&self) -> Result<(), (&'static str, &'static str)> {
        let is_sound = |addition: &Addition| {
            addition.chance <= 100 && (1..=MOST_CHANGES).contains(&addition.items.len())
        };
        let rules = [
            (
                self.others
                    .is_none_or(|others| (0.0..=10.0).contains(&others)),
                ("others", "it must be from 0 to 10"),
            ),
            (
                self.shifts.values().all(|shift| shift.abs() <= 1.0),
                ("shifts", "each must be from -1 to 1"),
            ),
            (
                self.dress.iter().all(is_sound),
                (
                    "dress",
                    "a chance is from 0 to 100, and each needs 1 to 32 items",
                ),
            ),
            (
                self.dress
                    .len()
                    .max(self.without.len())
                    .max(self.shifts.len())
                    .max(self.heritages.len())
                    <= MOST_CHANGES,
                (
                    "",
                    "dress, without, shifts and heritages each have at most 32 entries",
                ),
            ),
        ];
        rules
            .into_iter()
            .try_for_each(|(holds, fault)| holds.then_some(()).ok_or(fault))
    }

    /// Each name that it uses, with its kind and its field.
    fn references(&self) -> impl Iterator<Item = (ReferenceKind, &'static str, &str)> {
        let items = self.dress.iter().flat_map(|addition| &addition.items);
        let dyes = items
            .clone()
            .flat_map(|item| ItemDescription::parse(item).dyes)
            .filter(|dye| !dye.is_empty());
        (self
            .shifts
            .keys()
            .map(|name| (ReferenceKind::Slider, "shifts", &**name)))
        .chain(
            self.heritages
                .keys()
                .map(|name| (ReferenceKind::Slider, "heritages", &**name)),
        )
        .chain(
            self.palette
                .iter()
                .map(|name| (ReferenceKind::Palette, "palette", &**name)),
        )
        .chain(
            self.without
                .iter()
                .map(|name| (ReferenceKind::Slot, "without", &**name)),
        )
        .chain(items.map(|name| (ReferenceKind::Item, "dress", &**name)))
        .chain(dyes.map(|name| (ReferenceKind::Dye, "dress", name)))
    }

    fn recast(&self, npc: Npc) -> Npc {
        let named = self
            .kinds
            .iter()
            .find(|(kind, _)| names::same(kind, &npc.name));
        let others = self.others.unwrap_or(self.kinds.is_empty().into());
        Npc {
            frequency: named.map_or(
                (others * npc.frequency as f32).round() as usize,
                |(_, &shares)| shares.into(),
            ),
            palette: self.palette.clone().or(npc.palette),
            ..npc
        }
    }
}
