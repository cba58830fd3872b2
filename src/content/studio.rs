//! `creator.ron`: how the creator lays content out, where its camera looks, and what the mouse can pull.
//!
//! It only arranges. A set or slot that it leaves out still gets a section, at the end of its usual page.

use std::collections::BTreeMap;

use flaneur_people::catalog::{Bone, Catalog, ContentError, Files};
use flaneur_people::motion::Clip;
use glam::Vec3;
use serde::Deserialize;

const FILE: &str = "creator.ron";

/// A tab of the creator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub(crate) enum Page {
    Start,
    Body,
    Face,
    Features,
    Skin,
    Hair,
    Clothes,
    Studio,
    People,
    Variety,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Studio {
    /// The sliders at the body triangle's left, right and top corners.
    pub triangle: [String; 3],
    /// The sliders under the triangle.
    pub build: Vec<String>,
    views: BTreeMap<String, View>,
    /// Each section's content, page and view, in the order that they are listed on their pages.
    pub sections: Vec<(Content, Page, String)>,
    /// For a view, the sliders that are seen better in it than in their section's.
    slider_views: BTreeMap<String, Vec<String>>,
    /// Slots that a thumbnail of the head leaves out, to be quick.
    pub far_from_the_head: Vec<String>,
    pub handles: Vec<Handle>,
    pub poses: Vec<Stance>,
    pub lights: Vec<(String, Lighting)>,
    /// The first is for a card, and the faces of a wall take them all in turn.
    #[serde(default)]
    pub manners: Vec<PortraitManner>,
}

/// How someone sits for a portrait.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PortraitManner {
    /// Its name, and how much of it from 0 to 1.
    pub expression: (String, f32),
    /// Degrees by which they are turned from the view.
    pub turn: f32,
    /// A factor on the usual backdrop.
    pub backdrop: Vec3,
}

/// What a section is made from, by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub(crate) enum Content {
    Sliders(String),
    Items(String),
    Layers(String),
}

/// Where the camera looks. Lengths are metres on someone 1.75 m tall.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct View {
    /// What it follows: a joint or, for `Head`, the point between the ears at the height of the pupils.
    /// With none it takes in the whole figure.
    #[serde(default)]
    pub bone: Option<Bone>,
    #[serde(default)]
    pub at: Vec3,
    /// The height of the frame in the window, and in a thumbnail.
    pub span: (f32, f32),
    /// Degrees round toward the person's left, and above level.
    pub from: (f32, f32),
    /// Whether the frame stays the same for anyone who fits in it, so that a change of height is seen as one.
    #[serde(default)]
    pub is_to_scale: bool,
    /// Slots whose items are hidden in this view.
    #[serde(default)]
    pub hides: Vec<String>,
}

/// A place on the left or the middle of the body that the mouse can pull.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Handle {
    pub name: String,
    /// As in a [`View`].
    pub bone: Bone,
    pub at: Vec3,
    pub radius: f32,
    /// The slider that a pull in each direction raises; with a factor of −1, lowers.
    #[serde(default)]
    pub out: Option<(String, f32)>,
    #[serde(default)]
    pub up: Option<(String, f32)>,
    #[serde(default)]
    pub forward: Option<(String, f32)>,
}

/// A pose to try.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stance {
    pub name: String,
    /// Metres a second, on the spot.
    #[serde(default)]
    pub speed: f32,
    /// The name of what the arms do.
    #[serde(default)]
    pub gesture: Option<String>,
    /// The name of a clip that takes the place of both.
    #[serde(default)]
    pub clip: Option<String>,
}

/// A way of lighting the studio. Each colour is a factor on the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lighting {
    /// Toward the key light, as the camera sees it: right, up and back.
    pub(crate) from: Vec3,
    pub(crate) key: Vec3,
    pub(crate) fill: Vec3,
    pub(crate) ambient: Vec3,
    pub(crate) rim: Vec3,
    pub(crate) backdrop: Vec3,
}

impl Default for Lighting {
    fn default() -> Self {
        let [key, fill, ambient, rim, backdrop] = [Vec3::ONE; 5];
        Self {
            from: Vec3::new(-0.68, 0.46, 0.57),
            key,
            fill,
            ambient,
            rim,
            backdrop,
        }
    }
}

impl Lighting {
    /// Key, fill, ambient, rim and backdrop.
    pub(crate) fn factors(&self) -> [Vec3; 5] {
        [self.key, self.fill, self.ambient, self.rim, self.backdrop]
    }
}

impl Studio {
    /// The views that sections use when they are given none.
    pub const FIGURE: &str = "figure";
    pub const BUST: &str = "bust";
    pub const FACE: &str = "face";
    /// The views of pictures outside the creator. Any that the file leaves out is the bust.
    pub const CARD: &str = "card";
    pub const PORTRAIT: &str = "portrait";
    pub const HALF: &str = "half";
    pub const HAT: &str = "hat";

    pub(super) fn load(files: &Files) -> Result<Self, ContentError> {
        let mut studio: Self = files.ron(FILE)?;
        studio
            .check()
            .map_err(|(place, cause)| files.error(FILE, place, cause))?;
        for name in [Self::PORTRAIT, Self::HALF, Self::HAT, Self::CARD] {
            let bust = studio.views[Self::BUST].clone();
            studio.views.entry(name.into()).or_insert(bust);
        }
        Ok(studio)
    }

    /// A warning for each slider, set or slot that it names and the catalog lacks, at its first use.
    pub(super) fn unknown_names(&self, catalog: &Catalog) -> Vec<ContentError> {
        let mut warnings: Vec<ContentError> = Vec::new();
        let mut check = |place: &str, unknown: Option<flaneur_people::catalog::UnknownName>| {
            let is_new = |cause: &String| warnings.iter().all(|warning| warning.cause != *cause);
            if let Some(cause) = unknown.map(|unknown| unknown.to_string()).filter(is_new) {
                warnings.push(catalog.files.error(FILE, place, cause));
            }
        };
        let slider = |name: &String| catalog.sliders.find(name).err();
        self.triangle
            .iter()
            .chain(&self.build)
            .for_each(|name| check("build", slider(name)));
        self.slider_views
            .values()
            .flatten()
            .for_each(|name| check("slider_views", slider(name)));
        for handle in &self.handles {
            handle
                .sliders()
                .for_each(|name| check(&format!("handle {:?}", handle.name), slider(name)));
        }
        let hidden = self.views.values().flat_map(|view| &view.hides);
        hidden
            .chain(&self.far_from_the_head)
            .for_each(|name| check("views", catalog.slots.find(name).err()));
        for (content, ..) in &self.sections {
            let unknown = match content {
                Content::Sliders(name) => catalog.slider_sets.find(name).err(),
                Content::Items(name) => catalog.slots.find(name).err(),
                Content::Layers(name) => catalog.layer_slots.find(name).err(),
            };
            check("sections", unknown);
        }
        warnings
    }

    /// Adds a pose for each clip that none shows yet.
    pub(super) fn add_clips(&mut self, catalog: &Catalog) {
        for name in Clip::names(catalog) {
            let is_take = catalog.recordings.iter().any(|take| take.name == name);
            if is_take || self.pose_of_clip(name).is_none() {
                self.poses.push(Stance {
                    name: name.into(),
                    speed: 0.0,
                    gesture: None,
                    clip: Some(name.into()),
                });
            }
        }
    }

    /// The index of the last pose that shows a clip.
    pub fn pose_of_clip(&self, name: &str) -> Option<usize> {
        let shows = |pose: &Stance| {
            let shown = pose
                .clip
                .as_ref()
                .or(pose.gesture.as_ref())
                .unwrap_or(&pose.name);
            flaneur_format::names::same(shown, name)
        };
        // The first pose is the idle.
        self.poses
            .iter()
            .rposition(shows)
            .or((name == "idle").then_some(0))
    }

    /// The view called `name`, or else the whole figure.
    pub fn view(&self, name: &str) -> &View {
        self.views.get(name).unwrap_or(&self.views[Self::FIGURE])
    }

    pub(super) fn view_names(&self) -> impl Iterator<Item = &str> {
        self.views.keys().map(String::as_str)
    }

    /// The name of a slider's own view, if it has one.
    pub fn view_of_slider(&self, slider: &str) -> Option<&str> {
        let has_it = |names: &Vec<String>| {
            names
                .iter()
                .any(|name| flaneur_format::names::same(name, slider))
        };
        self.slider_views
            .iter()
            .find(|(_, names)| has_it(names))
            .map(|(view, _)| view.as_str())
    }

    /// The place and cause of the first fault.
    fn check(&self) -> Result<(), (String, String)> {
        let used = self
            .sections
            .iter()
            .map(|(.., view)| view)
            .chain(self.slider_views.keys());
        let mut used = used
            .map(String::as_str)
            .chain([Self::FIGURE, Self::BUST, Self::FACE]);
        if let Some(name) = used.find(|&name| !self.views.contains_key(name)) {
            return Err((
                "views".into(),
                flaneur_format::names::unknown("view", name, self.view_names()),
            ));
        }
        let within = |kind: &str, name: &str, numbers: &[f32], least: f32, most: f32| {
            let stray = numbers
                .iter()
                .find(|number| !(least..=most).contains(number));
            stray.map_or(Ok(()), |number| {
                Err((
                    format!("{kind} {name:?}"),
                    format!("{number} is not from {least} to {most}"),
                ))
            })
        };
        for (name, View { at, span, from, .. }) in &self.views {
            within("view", name, &at.to_array(), -3.0, 3.0)?;
            within("view", name, &[span.0, span.1], 0.05, 4.0)?;
            within("view", name, &[from.0], -180.0, 180.0)?;
            within("view", name, &[from.1], -45.0, 60.0)?;
        }
        for Handle {
            name,
            at,
            radius,
            out,
            up,
            forward,
            ..
        } in &self.handles
        {
            let factors: Vec<f32> = [out, up, forward]
                .into_iter()
                .flatten()
                .map(|pull| pull.1)
                .collect();
            within(
                "handle",
                name,
                &[&at.to_array()[..], &factors].concat(),
                -3.0,
                3.0,
            )?;
            within("handle", name, &[*radius], 0.001, 1.0)?;
        }
        for (name, light) in &self.lights {
            within(
                "light",
                name,
                light.factors().map(<[f32; 3]>::from).as_flattened(),
                0.0,
                20.0,
            )?;
            within("light", name, &light.from.to_array(), -1.0, 1.0)?;
            // Lower than this, a shadow would never meet the floor.
            within("light", name, &[light.from.y], 0.1, 1.0)?;
        }
        for PortraitManner {
            expression: (name, share),
            turn,
            backdrop,
        } in &self.manners
        {
            within("manner", name, &[*share], 0.0, 1.0)?;
            within("manner", name, &[*turn], -90.0, 90.0)?;
            within("manner", name, &backdrop.to_array(), 0.0, 20.0)?;
        }
        for Stance { name, speed, .. } in &self.poses {
            within("pose", name, &[*speed], 0.0, 6.0)?;
        }
        Ok(())
    }
}

impl Handle {
    /// The names of the sliders that it pulls.
    pub fn sliders(&self) -> impl Iterator<Item = &String> {
        [&self.out, &self.up, &self.forward]
            .into_iter()
            .flatten()
            .map(|(slider, _)| slider)
    }
}
