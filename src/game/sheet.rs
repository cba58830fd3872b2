//! Contact sheets: rows of labelled photographs, taken by the game's own renderer.

mod body;
mod faces;
mod headwear;
mod kind;
mod label;
mod location;
mod motion;
mod people;
mod shot;
mod showroom;
mod sliders;

use std::error::Error;

use flaneur_people::body::Dials;
use flaneur_people::catalog::Bone;
use flaneur_people::character::Character;
use flaneur_people::model::Model;
use flaneur_people::motion::{Clip, Equipment, Gait, Pose, Style};
use glam::{Affine3A, UVec2, Vec2, Vec3};
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage, imageops};

use self::location::OnLocation;
use self::shot::{Framing, Shot};
use super::card;
use crate::content::GameCatalog;
use crate::gl::Gpu;
use crate::render::Renderer;
use crate::scene::{Camera, PersonId, Placed, Quality, Scene, Stage};

pub use self::kind::SheetKind;

/// Metres from the bottom of a frame to the top: every figure to one scale, so that statures compare.
const FIGURE_SPAN: f32 = 2.15;
const AVERAGE_STATURE: f32 = 1.75;
const PORTRAIT_SPAN: f32 = 0.38;
/// The middle of a close-up, from the top of the head.
const FACE: Vec3 = Vec3::new(0.0, -0.125, 0.025);

/// What a contact sheet shows, and how.
#[derive(Clone, Debug)]
pub struct ContactSheet {
    /// What varies from picture to picture.
    pub subject: SheetKind,
    /// The person to show. With `None`, strangers or a default person are shown.
    pub who: Option<Character>,
    /// Picks the strangers.
    pub seed: u32,
    /// The items or the clips to show. With none, the sheet shows its usual ones.
    pub only: Vec<String>,
    /// The detail that people are grown at.
    pub theta: f32,
    /// Degrees added to everyone's turn.
    pub turn: f32,
    /// The width of each picture, in pixels.
    pub cell: u32,
    /// Whether to draw wireframes.
    pub wireframe: bool,
    /// The time of day at which to take the pictures in the street. With `None` they are taken in the studio.
    pub hour: Option<f32>,
    /// The renderer's setting.
    pub quality: Quality,
}

impl ContactSheet {
    /// Takes the pictures.
    pub fn draw(&self, gpu: &Gpu, catalog: &GameCatalog) -> Result<RgbImage, Box<dyn Error>> {
        if self.subject == SheetKind::Card {
            let person = self.who.clone().unwrap_or_else(|| Character::new(catalog));
            let (look, _) = card::portrait(&person).look_and_scene(catalog);
            let model = flaneur_people::model::Model::grow(catalog, &look, card::THETA)?;
            return card::draw(
                &mut Renderer::new(gpu, catalog, self.quality)?,
                catalog,
                &person,
                &model,
            );
        }
        let rows = self
            .subject
            .rows(catalog, self.who.as_ref(), self.seed, &self.only)?;
        let height = |row: &[Shot]| {
            row.iter()
                .map(|shot| self.size(shot.framing).y)
                .max()
                .unwrap_or_default()
        };
        let columns = rows
            .iter()
            .map(Vec::len)
            .max()
            .filter(|&columns| columns > 0)
            .ok_or("the content has nothing to show")?;
        let mut sheet = RgbaImage::new(
            columns as u32 * self.cell,
            rows.iter().map(|row| height(row)).sum(),
        );
        let mut renderer = Renderer::new(gpu, catalog, self.quality)?;
        let outdoors = self
            .hour
            .map(|hour| OnLocation::new(catalog, hour, &mut renderer))
            .transpose()?;
        let mut top = 0;
        let mut last = None;
        for row in &rows {
            for (column, shot) in row.iter().enumerate() {
                let look = shot.character.look(catalog);
                let theta = shot.options.theta.unwrap_or(self.theta);
                // One person is often seen from several sides in a row.
                let recipe = (look, theta, shot.options.version);
                let mut model = match last.take().filter(|(last, _)| *last == recipe) {
                    Some((_, model)) => model,
                    None => Model::version(catalog, &recipe.0, theta, recipe.2)?,
                };
                last = Some((recipe, Model::clone(&model)));
                model.correctives.retain(|_| shot.options.correctives);
                if let (Some(furniture), Some(pose)) = (shot.options.furniture, &shot.options.pose)
                {
                    furniture.add_to(&mut model, pose);
                }
                let handle = renderer.upload(&model);
                let mut scene = self.scene(catalog, shot, &model);
                outdoors.inspect(|outdoors| outdoors.place(&mut scene));
                let mut picture =
                    renderer.photograph(&scene, self.size(shot.framing), |_| Some(handle));
                renderer.free(handle);
                let counted = format!("{}, {} triangles", shot.label, model.triangle_count());
                label::write(
                    &mut picture,
                    if self.is_wireframe(shot) {
                        &counted
                    } else {
                        &shot.label
                    },
                );
                imageops::replace(
                    &mut sheet,
                    &picture,
                    column as i64 * i64::from(self.cell),
                    top,
                );
            }
            top += i64::from(height(row));
        }
        Ok(sheet.convert())
    }

    fn is_wireframe(&self, shot: &Shot) -> bool {
        self.wireframe || shot.options.theta.is_some()
    }

    fn size(&self, framing: Framing) -> UVec2 {
        let eighths = match framing {
            Framing::Portrait => 9,
            Framing::Reaching => 11,
            Framing::Standing | Framing::Striding => 18,
        };
        UVec2::new(self.cell, self.cell * eighths / 8)
    }

    fn scene(&self, catalog: &GameCatalog, shot: &Shot, model: &Model) -> Scene {
        let skeleton = &model.skeleton;
        let usual = || {
            let look = shot.character.look(catalog);
            let style = Style::of(&Dials::new(&catalog.shapes, &look.weights), 0.0);
            match shot.framing {
                Framing::Striding => {
                    Clip::named(catalog, "walk", &look).map_or(Pose::REST, |walk| walk.at(0.0))
                }
                Framing::Portrait => Gait::standing(skeleton, Style::PLAIN).pose(skeleton),
                _ => Pose::resting(skeleton, style, &Equipment::of(catalog, &look)),
            }
        };
        let mut pose = shot.options.pose.clone().unwrap_or_else(usual);
        if pose.rotations[Bone::LeftSkirtFront as usize] == glam::Quat::IDENTITY {
            flaneur_people::motion::Swing::default().apply(
                skeleton,
                Affine3A::IDENTITY,
                &mut pose,
                0.0,
            );
        }
        let transform = Affine3A::from_rotation_y(-(shot.turn + self.turn).to_radians());
        let (target, span, distance) = if shot.framing == Framing::Portrait {
            let head = transform * pose.skinning(skeleton)[Bone::Head as usize];
            let (middle, span) = shot
                .options
                .close
                .map_or((Vec3::Y * -0.108, PORTRAIT_SPAN), |span| (FACE, span));
            (
                head.transform_point3(middle + Vec3::Y * skeleton.stature),
                span,
                1.3,
            )
        } else if let Some((height, span)) = shot.options.frame {
            let size = skeleton.stature / AVERAGE_STATURE;
            // A sitter's hips are well behind their feet.
            let middle = transform.transform_point3(0.7 * pose.hips);
            (middle.with_y(height * size), span * size, 5.0)
        } else {
            (Vec3::Y * 0.455 * FIGURE_SPAN, FIGURE_SPAN, 5.0)
        };
        let eye = target
            + distance
                * Vec3::new(
                    0.0,
                    if shot.framing == Framing::Portrait {
                        0.03
                    } else {
                        0.1
                    },
                    1.0,
                );
        let camera = Camera {
            eye,
            target,
            fov_y: 2.0 * (0.5 * span / distance).atan(),
            shift: Vec2::ZERO,
        };
        let expression = shot.options.expression;
        let person = Placed {
            look_at: Some(eye),
            expression,
            ..Placed::new(PersonId(0), transform, pose)
        };
        Scene {
            wireframe: self.is_wireframe(shot),
            ..Scene::new(camera, Stage::Studio, vec![person])
        }
    }
}
