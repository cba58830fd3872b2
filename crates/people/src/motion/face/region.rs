//! Which part of the face each shape moves, and on which side.

use std::sync::LazyLock;

use crate::catalog::FaceShape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Region {
    Brow,
    Lid,
    Squint,
    /// What moves both the eyes and the mouth: the cheeks and the nose.
    Cheek,
    Smile,
    /// The corners of the mouth, other than in a smile.
    Corner,
    /// Whatever parts, closes or rounds the lips, and so competes with speech.
    Lips,
}

/// Each shape's region and its mirror image. Both are found by name, which is too slow for every step.
static SHAPES: LazyLock<[(Region, FaceShape); FaceShape::COUNT]> =
    LazyLock::new(|| FaceShape::ALL.map(|shape| (Region::of(shape), shape.mirrored())));

impl Region {
    /// Every shape, with its region.
    pub fn all() -> impl Iterator<Item = (FaceShape, Self)> {
        let regions = SHAPES.iter().map(|&(region, _)| region);
        FaceShape::ALL.into_iter().zip(regions)
    }

    fn of(shape: FaceShape) -> Self {
        let by_prefix = [
            ("brow", Self::Brow),
            ("eyeSquint", Self::Squint),
            ("eye", Self::Lid),
            ("cheek", Self::Cheek),
            ("nose", Self::Cheek),
            ("mouthSmile", Self::Smile),
            ("mouthFrown", Self::Corner),
            ("mouthDimple", Self::Corner),
        ];
        let mut found = by_prefix
            .into_iter()
            .filter(|(prefix, _)| shape.name().starts_with(prefix));
        found.next().map_or(Self::Lips, |(_, region)| region)
    }
}

/// Every shape, with its mirror image.
pub(super) fn mirror_images() -> impl Iterator<Item = (FaceShape, FaceShape)> {
    let images = SHAPES.iter().map(|&(_, image)| image);
    FaceShape::ALL.into_iter().zip(images)
}
