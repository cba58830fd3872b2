//! The formula files that sculpt, move and paint a face, and what each is given and gives.
//!
//! Every struct here is plain `f32`s in the order of its ports.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::mask::MaskShape;
use crate::catalog::{ContentError, FaceShape, Files};
use crate::formula::{Fault, Formula, Port, Program, Shader};

/// What every formula shares, in order: the features of `head.ron`, then these, then the dyes, then the shapes' weights.
const MEASURES: [&str; 5] = [
    "masculinity",
    "skin_at_eye",
    "skin_at_nose",
    "skin_at_mouth",
    "skin_at_cheek",
];
const DYES: [&str; 8] = [
    "skin",
    "iris",
    "brow_dye",
    "beard_dye",
    "lipstick_dye",
    "eyeshadow_dye",
    "liner_dye",
    "blusher_dye",
];
/// The most vectors that a paint may need on the GPU. OpenGL promises 256 in all.
pub const MOST_PAINT_VECTORS: usize = 144;

/// A point of the chart, over the bare head.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BarePoint {
    pub chart: Vec2,
    pub depth: f32,
    /// Millimetres from the mask's outline.
    pub inside: f32,
}
const BARE_POINT: [Port; 3] = [("chart", 2), ("depth", 1), ("inside", 1)];

/// The same with its lips and folds, but no nose.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ReliefPoint {
    pub base: Vec3,
    pub uv: Vec2,
    pub is_near_nose: f32,
}
const RELIEF_POINT: [Port; 3] = [("base", 3), ("uv", 2), ("is_near_nose", 1)];

/// A distance along the ray that a point of the face is pushed out by, to make the nose.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct NoseRay {
    pub base: Vec3,
    pub reach: f32,
}
const NOSE_RAY: [Port; 2] = [("base", 3), ("reach", 1)];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct NosePoint {
    pub point: Vec3,
    pub openness: f32,
}
const NOSE_POINT: [Port; 2] = [("point", 3), ("openness", 1)];

/// A vertex of a [`super::mask::Grid`], before it is placed.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GridPlace {
    pub turn: f32,
    /// The `turn` from one column to the next.
    pub step: f32,
    pub place: f32,
    /// Its chart point on the face, and those of its column's loops at places 0 and 1.
    pub lifted: Vec3,
    pub first: Vec3,
    pub second: Vec3,
}
const GRID_PLACE: [Port; 6] = [
    ("turn", 1),
    ("step", 1),
    ("place", 1),
    ("lifted", 3),
    ("first", 3),
    ("second", 3),
];

/// What a grid's formula tells the shapes about a vertex. All are 0 on plain skin.
pub(crate) type Marks = [f32; 12];
const MARKS: [Port; 4] = [("lid", 4), ("from_root", 3), ("lip", 2), ("carried", 3)];

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GridPoint {
    pub position: Vec3,
    pub uv: Vec2,
    pub openness: f32,
    pub marks: Marks,
}
const GRID_POINT: [Port; 3] = [("position", 3), ("uv", 2), ("openness", 1)];

/// A vertex that shapes move, where it lies on the even face.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct RigPoint {
    pub point: Vec3,
    /// Millimetres within the mask's outline.
    pub inside: f32,
    pub marks: Marks,
}
const RIG_POINT: [Port; 2] = [("point", 3), ("inside", 1)];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Resting {
    /// The move from the even face to this person's own.
    pub resting: Vec3,
    pub jaw_share: f32,
}
const RESTING: [Port; 2] = [("resting", 3), ("jaw_share", 1)];

/// A point to be painted. The files in `data/head/paint` say what each field means.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Spot {
    pub point: Vec3,
    pub uv: Vec2,
    pub on_mask: f32,
    pub blur: f32,
    pub openness: f32,
    pub under: Vec3,
    pub scalp_cover: f32,
    pub scalp_dye: Vec3,
    pub slant: Vec2,
}
const SPOT: [Port; 9] = [
    ("point", 3),
    ("uv", 2),
    ("on_mask", 1),
    ("blur", 1),
    ("openness", 1),
    ("under", 3),
    ("scalp_cover", 1),
    ("scalp_dye", 3),
    ("slant", 2),
];

/// The outputs of a paint that go into a texture. A shader gets those of `LIT` too.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Painted {
    pub colour: Vec3,
    pub cover: f32,
    pub shade: f32,
    pub gloss: f32,
    /// The share of the skin that hair hides.
    pub covered: f32,
}
const PAINTED: [Port; 5] = [
    ("colour", 3),
    ("cover", 1),
    ("shade", 1),
    ("gloss", 1),
    ("covered", 1),
];
const LIT: [Port; 3] = [("relief", 1), ("wet", 1), ("flatten", 1)];

/// One of the formulas that colour a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PaintKind {
    /// The skin of a modelled face.
    CloseSkin,
    /// A whole face as paint.
    DistantSkin,
    /// An eyeball.
    Eye,
    /// Teeth, gums and tongue.
    Mouth,
    /// Ribbons of lashes.
    Lash,
}

impl PaintKind {
    /// All of them.
    pub const ALL: [Self; 5] = [
        Self::CloseSkin,
        Self::DistantSkin,
        Self::Eye,
        Self::Mouth,
        Self::Lash,
    ];

    fn file(self) -> &'static str {
        match self {
            Self::CloseSkin => "close_skin.formula",
            Self::DistantSkin => "distant_skin.formula",
            Self::Eye => "eye_paint.formula",
            Self::Mouth => "mouth_paint.formula",
            Self::Lash => "lash_paint.formula",
        }
    }
}

#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct GridFormulas {
    /// [`GridPlace`] to a point of the chart.
    pub chart: Formula,
    /// [`GridPlace`] to [`GridPoint`].
    pub point: Formula,
}

#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FaceFormulas {
    /// The left eye's, the right eye's and the jaw's.
    pub joints: Formula,
    /// A point of the skin to the millimetres that a beard stands off it.
    pub beard: Formula,
    /// [`BarePoint`] to [`ReliefPoint`].
    pub relief: Formula,
    /// [`NoseRay`] to a distance that is negative inside the nose; and to a [`NosePoint`].
    pub nose_gap: Formula,
    pub nose: Formula,
    /// By file name.
    pub grids: BTreeMap<String, GridFormulas>,
    /// [`RigPoint`] to [`Resting`]; and to its move in each of [`written_shapes`].
    pub resting: Formula,
    pub shapes: Formula,
    /// By [`PaintKind`]: [`Spot`] to [`Painted`], and the same for the GPU.
    pub paints: Vec<(Formula, Shader)>,
}

/// The shapes that `shapes.formula` gives. The rest are their mirror images.
pub(crate) fn written_shapes() -> impl Iterator<Item = FaceShape> {
    FaceShape::ALL
        .into_iter()
        .filter(|shape| !shape.name().ends_with("Right"))
}

impl FaceFormulas {
    /// `features` names those of `head.ron`.
    pub(super) fn load(
        files: &Files,
        features: &[&str],
        mask: &MaskShape,
    ) -> Result<Self, ContentError> {
        Self::read(files, features, mask)
            .map_err(|Fault { file, place, cause }| files.error(&file, place, cause))
    }

    fn read(files: &Files, features: &[&str], mask: &MaskShape) -> Result<Self, Fault> {
        let mut shared: Vec<Port> = features
            .iter()
            .chain(&MEASURES)
            .map(|&name| (name, 1))
            .collect();
        let measures = shared.len();
        shared.extend(DYES.map(|name| (name, 3)));
        shared.extend(FaceShape::ALL.map(|shape| (shape.name(), 1)));
        let text = |name: &str| files.text(name).map_err(|error| error.cause);
        let sculpt = |file, inputs: &[Port<'static>]| {
            Program::read(file, &text, &shared[..measures], inputs)
        };

        let mut grids = BTreeMap::new();
        for grid in mask.grids() {
            let program = sculpt(&grid.formula, &GRID_PLACE)?;
            let chart = program.formula(&[("chart", 2)])?;
            let point = program.formula(&[&GRID_POINT[..], &MARKS].concat())?;
            grids.insert(grid.formula.clone(), GridFormulas { chart, point });
        }
        let paint = |kind: PaintKind| {
            let program = Program::read(kind.file(), &text, &shared, &SPOT)?;
            let outputs = [&PAINTED[..], &LIT].concat();
            let shader = Shader::new(
                &program.formula(&outputs)?,
                &SPOT,
                &outputs,
                measures + 3 * DYES.len(),
            );
            if shader.vector_count() > MOST_PAINT_VECTORS {
                let cause = format!(
                    "it needs over {} numbers that differ from person to person",
                    4 * MOST_PAINT_VECTORS
                );
                return Err(Fault::of_file(kind.file(), cause));
            }
            Ok((program.formula(&PAINTED)?, shader))
        };
        let nose = sculpt("nose.formula", &NOSE_RAY)?;
        let rig = sculpt("shapes.formula", &[&RIG_POINT[..], &MARKS].concat())?;
        let moves: Vec<Port> = written_shapes().map(|shape| (shape.name(), 3)).collect();
        Ok(Self {
            joints: sculpt("joints.formula", &[])?.formula(&[
                ("left_eye", 3),
                ("right_eye", 3),
                ("jaw", 3),
            ])?,
            beard: sculpt("beard.formula", &[("point", 3)])?.formula(&[("thickness", 1)])?,
            relief: sculpt("relief.formula", &BARE_POINT)?.formula(&RELIEF_POINT)?,
            nose_gap: nose.formula(&[("gap", 1)])?,
            nose: nose.formula(&NOSE_POINT)?,
            grids,
            resting: rig.formula(&RESTING)?,
            shapes: rig.formula(&moves)?,
            paints: PaintKind::ALL
                .into_iter()
                .map(paint)
                .collect::<Result<_, _>>()?,
        })
    }
}
