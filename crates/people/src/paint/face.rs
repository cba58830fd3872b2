//! One person's inputs to the formulas that colour a head, on the CPU and on the GPU alike.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4, vec3};

use super::{ScalpPaint, SurfacePoint};
use crate::body::Head;
use crate::catalog::face_formulas::{FaceFormulas, PaintKind, Painted, Spot};
use crate::catalog::{Expression, FaceShape, HeadShape};
use crate::character::Look;
use crate::formula::Shader;
#[cfg(feature = "transfer")]
use crate::transfer::{As, Shared};

/// The brows and beard of someone whose hair is of no natural colour.
const UNDYED: Vec3 = vec3(0.05, 0.028, 0.018);
/// The layer slots that a formula's dyes come from, in order.
const DYED_SLOTS: [&str; 6] = [
    "brows",
    "facial hair",
    "lipstick",
    "eyeshadow",
    "eyeliner",
    "blusher",
];
/// How much of a paint's `shade` goes into a baked texture, where it stands for light that other engines do not find.
const BAKED_SHADE: f32 = 0.3;

/// The part of a head that a surface is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum FaceRegion {
    /// A body whose whole face is paint.
    Unmodelled,
    /// A body with a hole for the mask.
    RoundMask,
    Mask,
    Eyes,
    Mouth,
    Lashes,
}

impl FaceRegion {
    /// What colours it from near by.
    pub fn paint(self) -> PaintKind {
        match self {
            Self::Unmodelled => PaintKind::DistantSkin,
            Self::RoundMask | Self::Mask => PaintKind::CloseSkin,
            Self::Eyes => PaintKind::Eye,
            Self::Mouth => PaintKind::Mouth,
            Self::Lashes => PaintKind::Lash,
        }
    }
}

/// What is painted on a part of someone's head. Bake it with `Model::bake_materials`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Face(pub(crate) FacePaint);

/// What a [`Face`] holds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct FacePaint {
    pub region: FaceRegion,
    /// From the rest pose in metres to head space in millimetres.
    pub to_head: Affine3A,
    pub hair: Vec3,
    pub scalp: ScalpPaint,
    #[cfg_attr(feature = "transfer", serde(with = "As::<Shared>"))]
    formulas: Arc<FaceFormulas>,
    /// The formulas' shared inputs. The shapes' weights come last, and only an expression adds them.
    shared: Vec<f32>,
    first_weight: usize,
}

impl FacePaint {
    /// Nothing is painted below this height in head space, in millimetres.
    pub const LOWEST: f32 = -170.0;

    pub fn of(face: &Face) -> &Self {
        &face.0
    }

    /// The GLSL of one of a head's paints.
    pub fn shader(shape: &HeadShape, kind: PaintKind) -> &Shader {
        &shape.formulas.paints[kind as usize].1
    }

    /// The face of a bald person. `frame` carries head space to the rest pose.
    pub(crate) fn new(shape: &HeadShape, head: &Head, frame: Affine3A, look: &Look) -> Self {
        let hair = look.hair.rgb(0.65);
        // Nobody dyes their brows with their hair.
        let is_dyed =
            hair.z > 1.12 * hair.y + 0.01 || hair.y > 1.12 * hair.x + 0.01 || hair.x > 8.0 * hair.y;
        let dye = |slot: &str| {
            let chosen = look
                .layers
                .iter()
                .find(|layer| layer.slot == slot)
                .and_then(|layer| layer.colour);
            chosen.unwrap_or(if is_dyed { UNDYED } else { hair })
        };
        let mut shared = head.measures();
        shared.extend(
            [look.skin, look.eyes]
                .into_iter()
                .chain(DYED_SLOTS.map(dye))
                .flat_map(<[f32; 3]>::from),
        );
        Self {
            region: FaceRegion::Unmodelled,
            to_head: Affine3A::from_scale(Vec3::splat(1000.0)) * frame.inverse(),
            hair,
            scalp: ScalpPaint::bald(shape, head),
            formulas: Arc::clone(&head.formulas),
            first_weight: shared.len(),
            shared,
        }
    }

    /// The same paint, on one region.
    pub(crate) fn on(&self, region: FaceRegion) -> Box<Face> {
        Box::new(Face(Self {
            region,
            ..self.clone()
        }))
    }

    /// Adds an expression to those that it is baked with.
    pub(crate) fn add_expression(&mut self, expression: Expression) {
        self.shared
            .resize(self.first_weight + FaceShape::COUNT, 0.0);
        for (weight, added) in self.shared[self.first_weight..]
            .iter_mut()
            .zip(expression.weights())
        {
            *weight += added;
        }
    }

    /// The vectors that a paint's shader reads through `HOISTED`.
    pub fn uniforms(&self, kind: PaintKind) -> Vec<Vec4> {
        let numbers = self.formulas.paints[kind as usize].1.uniforms(&self.shared);
        numbers.chunks_exact(4).map(Vec4::from_slice).collect()
    }

    /// The linear colour and the opacity at some points, each with the colour of the skin under it.
    pub fn colours(&self, points: impl Iterator<Item = (SurfacePoint, Vec3)>) -> Vec<Vec4> {
        let baked = |painted: Painted| {
            (painted.colour * (1.0 - BAKED_SHADE * painted.shade))
                .max(Vec3::ZERO)
                .extend(painted.cover)
        };
        self.painted(points).into_iter().map(baked).collect()
    }

    /// The share of its highlights that each point has, from 0 to 1: little under a beard, and none deep in the mouth.
    pub(crate) fn glosses(&self, points: &[SurfacePoint]) -> impl Iterator<Item = f32> {
        let painted = self.painted(points.iter().map(|&point| (point, Vec3::ZERO)));
        painted
            .into_iter()
            .map(|painted| painted.gloss.clamp(0.0, 1.0))
    }

    /// The colour of the beard or the brow at some points, each with the colour of the skin under it. It is `None`
    /// where hair leaves any skin showing, and on the scalp.
    pub(crate) fn hair_at(
        &self,
        points: impl Iterator<Item = (SurfacePoint, Vec3)>,
    ) -> Vec<Option<Vec3>> {
        let points: Vec<_> = points.collect();
        let is_scalp = |at: &SurfacePoint| {
            self.scalp
                .cover(self.to_head.transform_point3(at.position), 1.0)
                > 0.2
        };
        let hair = |(painted, (at, _)): (Painted, &(SurfacePoint, Vec3))| {
            (painted.covered > 0.62 && !is_scalp(at)).then_some(painted.colour)
        };
        let painted = self.painted(points.iter().copied());
        painted.into_iter().zip(&points).map(hair).collect()
    }

    fn painted(&self, points: impl Iterator<Item = (SurfacePoint, Vec3)>) -> Vec<Painted> {
        let spot = |(at, under): (SurfacePoint, Vec3)| {
            let point = self.to_head.transform_point3(at.position);
            let blur = (600.0 * at.size).max(0.1);
            let is_head = matches!(
                self.region,
                FaceRegion::Unmodelled | FaceRegion::RoundMask | FaceRegion::Mask
            );
            Spot {
                point,
                uv: at.uv,
                on_mask: f32::from(self.region == FaceRegion::Mask),
                blur,
                openness: at.openness,
                under,
                scalp_cover: if is_head {
                    self.scalp.cover(point, blur)
                } else {
                    0.0
                },
                scalp_dye: self.hair,
                ..Spot::default()
            }
        };
        let spots: Vec<Spot> = points.map(spot).collect();
        let (formula, _) = &self.formulas.paints[self.region.paint() as usize];
        formula.run(&self.shared, &spots)
    }
}
