//! The tour: the content's shots, one after another, with captions and no hands needed.

mod stage;
mod views;

use std::sync::Arc;

use flaneur_people::character::Character;
use glam::{Affine3A, FloatExt, Vec2, Vec3, vec2};

use super::cameras::CameraBlender;
use super::people::FIRST_IN_TOUR;
use super::{ModeOutput, StreetScreen};
use crate::action::Action;
use crate::content::GameCatalog;
use crate::content::studio::Studio;
use crate::content::tour::{Act, MOST_IN_A_ROW, Shot, ShotOrigin, Sitting};
use crate::lod::Subject;
use crate::scene::{Camera, Scene};
use crate::screens::labels::kind_name;
use crate::screens::{Context, CreatorPreview, PersonRecipe, Request, ScreenName, Thumbnail};
use crate::street::{STEP_SECONDS, Street};
use crate::ui::{Align, Colour, MARGIN, Rect, TextStyle, Ui};
use stage::Staged;
use views::Framing;

/// The wall of faces, across and down.
const WALL: [usize; 2] = [15, 7];
/// The steps for which the prompts show, at first and after any press.
const PROMPT_STEPS: u32 = 240;
const TITLE: TextStyle = TextStyle::TITLE.sized(96.0);

pub(super) struct Tour {
    pub hour_before: f32,
    catalog: Arc<GameCatalog>,
    /// How many shots have ended, and the seconds for which this one has run.
    shots_done: usize,
    seconds: f32,
    /// In the street, once it has been chosen.
    framing: Option<Framing>,
    /// Those who have been followed lately, and so are passed over.
    shown: Vec<usize>,
    /// The studio's people for this shot, and for the next, whose meshes are grown meanwhile.
    staged: [Option<Staged>; 2],
    /// Where the camera last was in the street.
    street_eye: Vec3,
    faces: Vec<Thumbnail>,
    prompt_steps: u32,
}

impl Tour {
    pub fn new(catalog: &Arc<GameCatalog>, seed: u32, hour: f32) -> Self {
        let has_wall = catalog.tour.iter().any(is_wall);
        let face = |npc: usize| {
            Thumbnail::portrait(
                npc,
                Character::npc(catalog, seed, npc as u32),
                Studio::PORTRAIT,
            )
        };
        let mut tour = Self {
            hour_before: hour,
            catalog: Arc::clone(catalog),
            shots_done: 0,
            seconds: 0.0,
            framing: None,
            shown: Vec::new(),
            staged: [None, None],
            street_eye: Vec3::Y,
            faces: (0..usize::from(has_wall) * WALL[0] * WALL[1])
                .map(face)
                .collect(),
            prompt_steps: PROMPT_STEPS,
        };
        tour.reload(catalog);
        tour
    }

    pub fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        self.catalog = Arc::clone(catalog);
        self.framing = None;
        self.staged = [0, 1].map(|ahead| self.stage(self.shots_done + ahead));
    }

    fn shot(&self, done: usize) -> &Shot {
        &self.catalog.tour[done % self.catalog.tour.len()]
    }

    fn stage(&self, done: usize) -> Option<Staged> {
        let ShotOrigin::Studio(sitting) = &self.shot(done).from else {
            return None;
        };
        Some(Staged::new(
            &self.catalog,
            sitting,
            FIRST_IN_TOUR + (done % 2 * MOST_IN_A_ROW) as u32,
        ))
    }

    /// Sets the hour, and gives the camera and whether it has just cut.
    pub fn step(&mut self, street: &mut Street, hour: &mut f32) -> (Camera, bool) {
        let mut cuts = self.seconds >= self.shot(self.shots_done).seconds;
        if cuts {
            self.shots_done += 1;
            self.seconds = 0.0;
            self.staged = [self.staged[1].take(), self.stage(self.shots_done + 1)];
            self.drop_framing();
        }
        let catalog = Arc::clone(&self.catalog);
        let shot = &catalog.tour[self.shots_done % catalog.tour.len()];
        let fraction = (self.seconds / shot.seconds).min(1.0);
        self.seconds += STEP_SECONDS;
        *hour = (self.hour_before + shot.later.0.lerp(shot.later.1, fraction)).rem_euclid(24.0);
        if let Some(staged) = &mut self.staged[0] {
            let camera = views::camera(
                shot,
                Affine3A::from_scale(Vec3::new(1.0, staged.stature, 1.0)),
                fraction,
            );
            staged.step(fraction, camera.eye);
            return (camera, cuts);
        }
        if self
            .framing
            .as_mut()
            .is_some_and(|framing| !framing.follow(street, shot, fraction))
        {
            self.drop_framing();
            cuts = true;
        }
        let framing = self
            .framing
            .get_or_insert_with(|| Framing::choose(&catalog, street, shot, fraction, &self.shown));
        let camera = views::camera(shot, framing.frame(street), fraction);
        self.street_eye = street.layout().confine_camera(camera.target, camera.eye);
        (
            Camera {
                eye: self.street_eye,
                ..camera
            },
            cuts,
        )
    }

    fn drop_framing(&mut self) {
        self.shown.extend(
            self.framing
                .take()
                .and_then(|framing| framing.people)
                .into_iter()
                .flatten(),
        );
        self.shown
            .drain(..self.shown.len().saturating_sub(2 * self.catalog.tour.len()));
    }

    /// The walkers whom the shot is of. One alone is given twice.
    pub fn followed(&self) -> Option<[usize; 2]> {
        self.framing.as_ref()?.people
    }

    pub fn is_in_studio(&self) -> bool {
        self.staged[0].is_some()
    }

    /// `None` while the shot is in the street.
    pub fn studio_scene(&self, camera: Camera, fraction: f32) -> Option<Scene> {
        Some(self.staged[0].as_ref()?.scene(camera, fraction))
    }

    /// Adds the studio's people to the street's, for a camera at `eye`. Those who are not on show keep the detail that
    /// they will need when they are.
    pub fn add_subjects<'a>(&'a self, subjects: &mut Vec<Subject<'a, PersonRecipe>>, eye: Vec3) {
        subjects
            .iter_mut()
            .for_each(|subject| subject.centre += eye - self.street_eye);
        for (staged, ahead) in self.staged.iter().zip(0..) {
            let shot = self.shot(self.shots_done + ahead);
            let feet = eye - Vec3::Y - Vec3::Z * shot.eye.1.distance(shot.target.1);
            subjects.extend(staged.iter().flat_map(|staged| staged.subjects(feet)));
        }
    }

    pub fn creator_preview(&self) -> Option<CreatorPreview<'_>> {
        // In the street the player is on show, and needs their own mesh.
        self.staged[0].as_ref()?;
        self.staged
            .iter()
            .flatten()
            .find_map(Staged::creator_preview)
    }

    /// The wall's pictures, from two shots before it, which is time enough to take them.
    pub fn faces(&self) -> &[Thumbnail] {
        if (0..=2).any(|ahead| is_wall(self.shot(self.shots_done + ahead))) {
            &self.faces
        } else {
            &[]
        }
    }

    /// The faces appear from the middle outward.
    fn show_wall(&self, ui: &mut Ui, has_caption: bool) {
        ui.veil(1.0);
        let mut wall = ui.viewport().inset(3.0);
        wall.take_bottom(if has_caption { 84.0 } else { 0.0 });
        let cell = wall.size / vec2(WALL[0] as f32, WALL[1] as f32);
        for (index, face) in self.faces.iter().enumerate() {
            let place = Rect::new(
                wall.corner + cell * vec2((index % WALL[0]) as f32, (index / WALL[0]) as f32),
                cell,
            );
            let grown = (3.0 * self.seconds - place.centre().distance(wall.centre()) / 130.0 + 0.7)
                .min(1.0);
            if grown > 0.3 {
                ui.picture(
                    Rect::around(place.centre(), (cell - 4.0) * grown),
                    8.0,
                    face.id,
                );
            }
        }
        ui.keep_with_scene();
    }
}

fn is_wall(shot: &Shot) -> bool {
    matches!(
        shot.from,
        ShotOrigin::Studio(Sitting {
            act: Act::Faces,
            ..
        })
    )
}

impl StreetScreen {
    pub(super) fn tour(
        &mut self,
        tour: &mut Tour,
        ui: &mut Ui,
        context: &mut Context,
    ) -> ModeOutput {
        let (camera, cuts) = tour.step(&mut self.street, &mut self.hour);
        if cuts {
            self.cameras = CameraBlender::new(camera);
        }
        if is_wall(tour.shot(tour.shots_done)) {
            tour.show_wall(ui, context.settings.captions);
        }
        let mut area = ui.viewport().inset(MARGIN);
        if context.settings.captions {
            self.captions(tour, ui, area.take_bottom(56.0), context);
        }
        let is_touched = Action::ALL.into_iter().any(|action| ui.pressed(action))
            || ui.controls().pointer_motion() != Vec2::ZERO;
        tour.prompt_steps = if is_touched {
            PROMPT_STEPS
        } else {
            tour.prompt_steps.saturating_sub(1)
        };
        let captions = if context.settings.captions {
            "Hide captions"
        } else {
            "Show captions"
        };
        let prompts = [
            (Action::Right.into(), "Next"),
            (Action::Erase.into(), captions),
            (Action::Accept.into(), "Walk"),
        ];
        let asked = (tour.prompt_steps > 0)
            .then(|| ui.prompts(area.take_top(44.0), Align::Right, &prompts))
            .flatten();
        context.settings.captions ^= asked == Some(Action::Erase);
        if asked == Some(Action::Right) {
            tour.seconds = f32::INFINITY;
        }
        let requests = [
            (Action::Start, Request::Pause),
            (Action::Reseed, Request::Reseed),
            (Action::Back, Request::Go(ScreenName::Street)),
            (Action::Accept, Request::Go(ScreenName::Street)),
        ];
        let request = requests
            .into_iter()
            .find(|&(action, _)| ui.pressed(action) || asked == Some(action))
            .map(|(_, request)| request);
        let output = ModeOutput::watching(camera);
        ModeOutput {
            request,
            intent: output.intent.filter(|_| !tour.is_in_studio()),
            ..output
        }
    }

    /// The shot's words in `foot`, and labels on whoever it shows.
    fn captions(&self, tour: &Tour, ui: &mut Ui, foot: Rect, context: &Context) {
        let shot = tour.shot(tour.shots_done);
        if !shot.title.is_empty() {
            let opacity = (tour.seconds - 0.55 * shot.seconds).clamp(0.0, 1.0);
            let band = ui.viewport().take_top(230.0);
            let plate = Rect::around(band.centre(), vec2(TITLE.width(&shot.title) + 110.0, 140.0));
            ui.fill(plate, 44.0, Colour::PANEL.with_alpha(0.88 * opacity));
            ui.text(
                plate,
                Align::Centre,
                TITLE.coloured(Colour::ACCENT.with_alpha(opacity)),
                &shot.title,
            );
        }
        let pill = |ui: &mut Ui, centre: Vec2, style: TextStyle, words: &str| {
            let pill = Rect::around(
                centre,
                vec2(
                    (style.width(words) + 1.8 * style.size).min(foot.size.x),
                    1.9 * style.size,
                ),
            );
            if !words.is_empty() {
                ui.fill(pill, 0.95 * style.size, Colour::PANEL.with_alpha(0.88));
                ui.text(pill.padded(12.0, 0.0), Align::Centre, style, words);
            }
        };
        for (point, words) in tour.staged[0].iter().flat_map(Staged::labels) {
            if let Some(place) = self.on_screen(ui, Street::PLAYER, point) {
                pill(
                    ui,
                    place.with_y(foot.corner.y - 30.0),
                    TextStyle::STRONG.coloured(Colour::ACCENT),
                    words,
                );
            }
        }
        if let Some([walker, other]) = tour.followed()
            && walker == other
            && let Some(npc) = self.street.npc_index(walker)
        {
            let catalog = &context.catalog;
            let trade = Character::npc_kind(catalog, self.seed, npc)
                .map(kind_name)
                .unwrap_or_default()
                .to_lowercase();
            let person = &self.street.walkers()[walker];
            let taste = self
                .street
                .taste(catalog, walker)
                .filter(|_| !person.keeps_head_covered());
            let wish = taste
                .map(|taste| format!(", would like {}", taste.called))
                .unwrap_or_default();
            let words = format!(
                "{}, {}, {trade}{wish}",
                self.name_of(walker),
                person.character().age(catalog)
            );
            pill(
                ui,
                foot.centre().with_y(foot.corner.y - 30.0),
                TextStyle::STRONG.coloured(Colour::ACCENT),
                &words,
            );
        }
        pill(
            ui,
            foot.centre(),
            TextStyle::STRONG.sized(28.0),
            &shot.caption,
        );
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3Swizzles;

    use super::*;
    use crate::content::FurnitureKind;
    use crate::screens::tests::CATALOG;
    use crate::street::PlayerIntent;

    #[test]
    fn in_many_streets_nothing_stands_before_the_camera_and_it_follows_the_faces_of_different_people()
     {
        for seed in 0..16 {
            let mut street = Street::new(&CATALOG, seed, 50, Character::new(&CATALOG)).unwrap();
            let mut tour = Tour::new(&CATALOG, seed, 12.0);
            let (mut followed, mut cuts) = (Vec::new(), 0);
            while tour.shots_done < CATALOG.tour.len() {
                let (camera, has_cut) = tour.step(&mut street, &mut 0.0);
                cuts += usize::from(has_cut);
                if tour.is_in_studio() {
                    tour.seconds = f32::INFINITY;
                    continue;
                }
                street.step(&CATALOG, PlayerIntent::default());
                let layout = street.layout();
                let reach = if tour.followed().is_some() {
                    0.9 * camera.eye.distance(camera.target)
                } else {
                    4.0
                };
                for point in (0..=20).map(|step| {
                    camera
                        .eye
                        .move_towards(camera.target, reach * step as f32 / 20.0)
                        .xz()
                }) {
                    let mut tall = layout.furniture_near(point, 2.0).filter(|piece| {
                        !matches!(piece.kind, FurnitureKind::Bench | FurnitureKind::Planter)
                    });
                    let is_clear = tall.all(|piece| {
                        piece.occupant().distance(point) > piece.occupant().radius + 0.1
                    });
                    assert!(
                        is_clear && layout.clearance(point) > 0.3,
                        "seed {seed}, shot {}",
                        tour.shots_done
                    );
                }
                if let Some([one, other]) = tour.followed()
                    && one == other
                {
                    let walker = &street.walkers()[one];
                    let seen = camera
                        .view_projection(16.0 / 9.0)
                        .project_point3(walker.eyes());
                    let facing = walker
                        .forwards()
                        .dot((camera.eye - walker.eyes()).xz().normalize());
                    assert!(
                        seen.xy().abs().max_element() < 0.9 && facing > -0.45,
                        "seed {seed}: {seen} {facing}"
                    );
                    followed.push(one);
                }
            }
            followed.dedup();
            assert!(
                followed.len() >= 2 && cuts <= CATALOG.tour.len() + 3,
                "seed {seed}: {followed:?}, {cuts} cuts"
            );
        }
    }
}
