//! The shots of the hands-free tour, from `tour.ron`.

use flaneur_people::catalog::{Catalog, ContentError};
use flaneur_people::character::{Character, CharacterError};
use flaneur_people::internal::{ItemDescription, check_ranges};
use glam::Vec3;
use serde::Deserialize;

const FILE: &str = "tour.ron";
pub(crate) const MOST_IN_A_ROW: usize = 16;

/// What a shot's places are measured from.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) enum ShotOrigin {
    /// The middle of the crossing.
    Crossing,
    /// The middle of the square's mouth.
    Square,
    /// The feet of someone who is walking, with +Z the way that they go and +Y in shares of their stature.
    Walker,
    /// The ground between two strangers who swap hats, with +Z toward their audience and +Y as above.
    Pair,
    /// The feet of the first of a row in the studio, which runs along +X, with +Y as above.
    Studio(Sitting),
}

/// Who is in the studio, and what for.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sitting {
    pub act: Act,
    /// These two are as `--preset` and `--wear` take them.
    #[serde(default)]
    pub preset: Option<String>,
    #[serde(default)]
    pub wear: Vec<String>,
}

impl Sitting {
    /// An error is of a name that the catalog lacks.
    pub fn person(&self, catalog: &Catalog) -> Result<Character, CharacterError> {
        let mut person = self
            .preset
            .as_ref()
            .map_or(Ok(Character::new(catalog)), |name| {
                Character::preset(catalog, name, None)
            })?;
        self.wear
            .iter()
            .try_for_each(|item| person.dress(catalog, item))?;
        Ok(person)
    }
}

/// What is shown in the studio.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Act {
    /// The five versions of the method, with their labels.
    Versions([String; 5]),
    /// These sliders, swept one after another.
    Sliders(Vec<String>),
    /// A wall of the street's faces.
    Faces,
    /// One head, under each of these hats as `--wear` takes them.
    Hats(Vec<String>),
    /// Each level of detail, as a wireframe, with its label.
    Detail([String; 5]),
}

/// One move of the camera. Pairs are its start and its end.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shot {
    pub seconds: f32,
    pub from: ShotOrigin,
    pub eye: (Vec3, Vec3),
    pub target: (Vec3, Vec3),
    /// Degrees from the bottom of the frame to the top.
    pub lens: f32,
    /// Hours after the time at which the tour began.
    #[serde(default)]
    pub later: (f32, f32),
    #[serde(default)]
    pub caption: String,
    /// Large words that fade in over its second half.
    #[serde(default)]
    pub title: String,
}

/// The shots in order. There is at least one. It warns of names that the catalog lacks.
pub(super) fn load(catalog: &mut Catalog) -> Result<Vec<Shot>, ContentError> {
    let files = &catalog.files;
    let shots: Vec<Shot> = files.ron(FILE)?;
    let one = |value: f32| (value, value);
    check_ranges(
        files,
        FILE,
        [("the number of shots", one(shots.len() as f32), 1.0..=1000.0)],
    )?;
    for Shot {
        seconds,
        eye,
        target,
        lens,
        later,
        from,
        ..
    } in &shots
    {
        let ranges = [
            ("seconds", one(*seconds), 0.5..=600.0),
            ("lens", one(*lens), 5.0..=100.0),
            ("later", one(later.0), -48.0..=48.0),
            ("later", one(later.1), -48.0..=48.0),
            (
                "the distance from eye to target",
                one(eye.0.distance(target.0)),
                0.3..=500.0,
            ),
            (
                "the distance from eye to target",
                one(eye.1.distance(target.1)),
                0.3..=500.0,
            ),
        ];
        check_ranges(files, FILE, ranges)?;
        let ShotOrigin::Studio(sitting) = from else {
            continue;
        };
        let unknown: Vec<_> = match &sitting.act {
            Act::Sliders(sliders) => sliders
                .iter()
                .map(|name| catalog.sliders.find(name).err())
                .collect(),
            Act::Hats(hats) => hats
                .iter()
                .map(|hat| catalog.items.find(ItemDescription::parse(hat).item).err())
                .collect(),
            _ => Vec::new(),
        };
        check_ranges(
            files,
            FILE,
            [(
                "the number of sliders or hats",
                one(unknown.len() as f32),
                0.0..=MOST_IN_A_ROW as f32,
            )],
        )?;
        let causes = unknown
            .iter()
            .flatten()
            .map(ToString::to_string)
            .chain(sitting.person(catalog).err().map(|error| error.to_string()));
        catalog
            .warnings
            .extend(causes.map(|cause| files.error(FILE, "from", cause)));
    }
    Ok(shots)
}
