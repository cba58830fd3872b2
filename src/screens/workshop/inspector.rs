//! The Inspect page: which version of the person to show, with which diagram, and the mesher's
//! measurements.

use std::sync::{Arc, PoisonError};

use flaneur_people::catalog::Bone;
use flaneur_people::internal::Version;
use flaneur_people::mesher::tolerance;
use flaneur_people::motion::Pose;
use flaneur_people::tools::inspect::{Diagram, DiagramOptions, Fronts, Measurements};

use super::playtest_tools;
use super::poser::{Poser, choose_bone, moved_share};
use super::studied::StudiedPerson;
use crate::content::GameCatalog;
use crate::lod::{Detail, Level};
use crate::screens::growth::Aspect;
use crate::screens::person_recipe::Figures;
use crate::screens::{Context, PersonRecipe};
use crate::ui::{List, Rect, Tile, Ui, stepped};

/// Steps of the game for each of the mesher's, while its fronts are played.
const STEPS_A_FRONT: u32 = 6;
/// The fronts' level, unless θ is fixed.
const FRONTS_LEVEL: Level = Level::ALL[3];

#[derive(Clone, Copy, Debug, PartialEq)]
enum ViewMode {
    Plain,
    Fronts,
    Seams,
    Weights,
    Uvs,
    Layers,
    Correctives,
    Flaws,
}

const VIEWS: [(ViewMode, &str); 8] = [
    (ViewMode::Plain, "Plain"),
    (ViewMode::Fronts, "Fronts"),
    (ViewMode::Seams, "Seams"),
    (ViewMode::Weights, "Weights"),
    (ViewMode::Uvs, "UVs"),
    (ViewMode::Layers, "Layers"),
    (ViewMode::Correctives, "Fixes"),
    (ViewMode::Flaws, "Flaws"),
];

/// All that decides how the person is grown, besides who they are.
#[derive(Clone, Debug, PartialEq)]
struct Choices {
    version: usize,
    view: usize,
    peeled: [bool; 3],
    correctives: bool,
    /// Whose weights to show, or with none, everyone's.
    bone: Option<Bone>,
    /// The layer whose depth is shown; one past the last for none.
    layer: usize,
    front: usize,
    /// The pose in which flaws are sought.
    pose: Pose,
}

pub(super) struct Inspector {
    choices: Choices,
    /// The choices that the last recipe was made with.
    shown: Option<Choices>,
    fronts: Option<(Level, Arc<Fronts>)>,
    /// Steps until the next front, while they are played.
    countdown: Option<u32>,
    /// Filled in by whichever thread last grew the person. For display only.
    figures: Figures,
}

impl Default for Inspector {
    fn default() -> Self {
        let version = Version::ALL.len() - 1;
        let choices = Choices {
            version,
            view: 0,
            peeled: [false; 3],
            correctives: true,
            bone: None,
            layer: 1,
            front: 0,
            pose: Pose::REST,
        };
        Self {
            choices,
            shown: None,
            fronts: None,
            countdown: None,
            figures: Arc::default(),
        }
    }
}

impl Inspector {
    fn view(&self) -> ViewMode {
        VIEWS[self.choices.view].0
    }

    /// Forces a new recipe, as is needed for another body or new content.
    pub fn start_afresh(&mut self) {
        self.shown = None;
        self.fronts = None;
    }

    pub fn controls(&mut self, list: &mut List, context: &mut Context, joint: &mut Bone) {
        let choices = &mut self.choices;
        let version = format!(
            "{} {:?}",
            choices.version + 1,
            Version::ALL[choices.version]
        );
        choices.version = stepped(
            choices.version,
            list.stepper("Version", &version),
            Version::ALL.len(),
        );
        playtest_tools::detail_controls(list, context);
        list.heading("Show", "");
        if let Some(view) = list.tiles(
            &VIEWS.map(|(_, name)| Tile::Name(name)),
            4,
            Some(choices.view),
        ) {
            choices.view = view;
            if VIEWS[view].0 == ViewMode::Fronts {
                choices.front = 0;
                self.countdown = Some(STEPS_A_FRONT);
            }
        }
        match VIEWS[choices.view].0 {
            ViewMode::Plain => {}
            ViewMode::Fronts => self.front_controls(list),
            ViewMode::Seams => list.note(
                "Each chain of bones has a colour. A seam is traced before either side of it is meshed.",
            ),
            ViewMode::Weights => {
                let is_one = choices.bone.is_some() ^ list.toggle("One bone alone", choices.bone.is_some());
                if is_one {
                    choose_bone(list, "Bone", joint, true);
                }
                choices.bone = is_one.then_some(*joint);
            }
            ViewMode::Uvs => list.note("Each part's own atlas, 32 checks square. Hue runs with u."),
            ViewMode::Layers => {
                let name = DiagramOptions::LAYERS
                    .get(choices.layer)
                    .map(|(name, most)| format!("{name}, to {:.0} mm", 1000.0 * most));
                choices.layer =
                    stepped(choices.layer, list.stepper("Depth of", name.as_deref().unwrap_or("nothing")), 4);
                for (is_peeled, (name, _)) in choices.peeled.iter_mut().zip(DiagramOptions::LAYERS) {
                    *is_peeled ^= list.toggle(&format!("With {name}"), !*is_peeled);
                }
            }
            ViewMode::Correctives => {
                self.corrective_control(list);
                list.note(
                    "How far correctives can move each vertex: red is 30 mm. Only π/16 and finer have them.",
                );
            }
            ViewMode::Flaws => list
                .note("Red pokes through, and yellow is folded, in the pose that is held on the next page."),
        }
    }

    pub fn corrective_control(&mut self, list: &mut List) {
        self.choices.correctives ^= list.toggle("Correctives", self.choices.correctives);
    }

    fn front_controls(&mut self, list: &mut List) {
        let Some((_, fronts)) = &self.fronts else {
            return;
        };
        let front = &mut self.choices.front;
        if list.toggle("Play", self.countdown.is_some()) {
            self.countdown = self.countdown.xor(Some(STEPS_A_FRONT));
        }
        let last = (fronts.count() - 1).max(1) as f32;
        if let Some(slide) = list.slider(
            &format!("{}: {}", *front + 1, fronts.chain(*front)),
            *front as f32 / last,
            0.0,
        ) {
            *front = (moved_share(slide, *front as f32 / last, last.recip(), 0.0) * last).round()
                as usize;
            self.countdown = None;
        }
    }

    /// Lets a step pass. Returns a new recipe if the last is out of date.
    pub fn advance(
        &mut self,
        context: &mut Context,
        studied: &StudiedPerson,
        poser: &Poser,
    ) -> Option<Arc<PersonRecipe>> {
        match self.view() {
            ViewMode::Fronts => self.advance_fronts(context, studied),
            ViewMode::Flaws if !poser.is_playing => self.choices.pose = poser.pose(),
            _ => {}
        }
        let is_stale = self.shown.as_ref() != Some(&self.choices);
        is_stale.then(|| self.recipe(&context.catalog, studied))
    }

    fn advance_fronts(&mut self, context: &mut Context, studied: &StudiedPerson) {
        let level = if let Detail::Fixed(level) = context.playtest_tools.detail {
            level
        } else {
            FRONTS_LEVEL
        };
        if self
            .fronts
            .as_ref()
            .is_none_or(|(known, _)| *known != level)
        {
            self.start_afresh();
            match Fronts::new(
                &context.catalog,
                &studied.character.look(&context.catalog),
                level.theta(),
            ) {
                Ok(fronts) => self.fronts = Some((level, fronts.into())),
                Err(error) => {
                    context.notices.warn(error.to_string());
                    self.choices.view = 0;
                }
            }
        }
        let count = self.fronts.as_ref().map_or(1, |(_, fronts)| fronts.count());
        if let Some(countdown) = &mut self.countdown {
            *countdown = countdown.checked_sub(1).unwrap_or(STEPS_A_FRONT - 1);
            self.choices.front = (self.choices.front + usize::from(*countdown == 0)) % count;
        }
        self.choices.front = self.choices.front.min(count - 1);
    }

    pub fn recipe(
        &mut self,
        catalog: &Arc<GameCatalog>,
        studied: &StudiedPerson,
    ) -> Arc<PersonRecipe> {
        let Choices {
            version,
            peeled,
            correctives,
            bone,
            layer,
            front,
            ref pose,
            ..
        } = self.choices;
        let diagram = match (self.view(), &self.fronts) {
            (ViewMode::Fronts, Some((_, fronts))) => Diagram::Fronts(Arc::clone(fronts), front),
            (ViewMode::Plain | ViewMode::Fronts, _) => Diagram::Plain,
            (ViewMode::Seams, _) => Diagram::Seams,
            (ViewMode::Weights, _) => Diagram::Weights(bone),
            (ViewMode::Uvs, _) => Diagram::Uvs,
            (ViewMode::Layers, _) => Diagram::Layers {
                peeled,
                depth_of: (layer < DiagramOptions::LAYERS.len()).then_some(layer),
            },
            (ViewMode::Correctives, _) => Diagram::Correctives,
            (ViewMode::Flaws, _) => Diagram::Flaws(pose.clone().into()),
        };
        let study = DiagramOptions {
            version: Version::ALL[version],
            diagram,
            correctives,
        };
        self.shown = Some(self.choices.clone());
        PersonRecipe::measured(
            catalog,
            &studied.character,
            Aspect::Diagram(study.into()),
            &studied.who,
            &self.figures,
        )
    }

    /// A card in the top right corner of `area`.
    pub fn show_figures(&self, ui: &mut Ui, area: Rect) {
        let Some(Measurements {
            theta,
            triangles,
            skin,
            flaws,
        }) = self
            .figures
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
        else {
            return;
        };
        let mut rows = vec![
            ("θ".into(), format!("π/{:.0}", std::f32::consts::PI / theta)),
            ("Triangles".into(), triangles.to_string()),
            (
                "Skin".into(),
                if skin.is_closed_skin() {
                    "closed, genus 0".into()
                } else {
                    format!("{} bad edges", skin.bad_edges)
                },
            ),
            (
                "Folded, empty".into(),
                format!("{}, {}", skin.folds, skin.empty_triangles),
            ),
            (
                "99% within".into(),
                format!("{:.2} mm", 1000.0 * skin.error),
            ),
            (
                "Tolerance".into(),
                format!("{:.2} mm", 1000.0 * tolerance(theta)),
            ),
            ("Volume".into(), format!("{:.1} l", 1000.0 * skin.volume)),
        ];
        rows.extend(
            flaws
                .iter()
                .take(8)
                .map(|flaw| (flaw.summary(), format!("{:.1} cm²", flaw.cm2))),
        );
        playtest_tools::card(ui, area, &rows, 0.0);
    }
}
