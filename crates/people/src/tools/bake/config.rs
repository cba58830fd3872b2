//! `bake.ron`: how joints are aligned, which landmarks follow them, and which regions are not baked.

use std::collections::BTreeMap;

use flaneur_format::names;
use glam::{Vec3, Vec3A};
use serde::Deserialize;

use super::joints::{ARM, Joints, LEG, NECK};
use crate::body::Skeleton;
use crate::catalog::anatomy::FIGURE_HEIGHT;
use crate::catalog::{Bone, Catalog, ContentError};
use crate::maths::smoothstep;

const FILE: &str = "bake.ron";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BakeConfig {
    #[serde(default)]
    pub seats: Vec<JointAlignment>,
    pub landmarks: BTreeMap<String, Bone>,
    left_out: Vec<Region>,
}

/// How one joint is found from the skin.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct JointAlignment {
    pub joint: Bone,
    pub by: MeasuredSide,
    /// From the joint to the point that distances to the skin are measured from, in table millimetres.
    #[serde(default)]
    pub offset: Vec3,
}

/// The directions in which a joint's distance to the skin is matched.
#[derive(Clone, Copy, Deserialize)]
pub(super) enum MeasuredSide {
    Front,
    FrontAndBack,
    /// All round the bone that ends at the joint.
    AllRound,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Region {
    name: String,
    joint: Bone,
    centre: Vec3,
    radii: Vec3,
    #[serde(default)]
    unpainted: bool,
    /// Whether it is left out only where the rig has no fingers, so that its pose is unknown.
    #[serde(default)]
    without_fingers: bool,
}

/// What is left out of one body, in metres of its rest pose.
pub(super) struct Regions(Vec<Region>);

impl BakeConfig {
    pub fn load(catalog: &Catalog) -> Result<Self, ContentError> {
        let config: Self = catalog.files.ron(FILE)?;
        let known = &catalog.shapes.anatomy.landmarks;
        if let Some(name) = config
            .landmarks
            .keys()
            .find(|name| !known.contains_key(*name))
        {
            let cause = names::unknown("landmark", name, known.keys().map(String::as_str));
            return Err(catalog.files.error(FILE, "landmarks", cause));
        }
        let can_be_aligned = |seat: &&JointAlignment| {
            let is_on_limb = ARM.contains(&seat.joint) || LEG.contains(&seat.joint);
            seat.offset.is_finite() && (is_on_limb || NECK.contains(&seat.joint))
        };
        if let Some(seat) = config.seats.iter().find(|seat| !can_be_aligned(seat)) {
            let cause = "a seat needs a joint of the neck, the left arm or the left leg, and a finite offset";
            return Err(catalog.files.error(FILE, seat.joint.name(), cause));
        }
        let is_sound =
            |region: &&Region| region.centre.is_finite() && region.radii.cmpgt(Vec3::ZERO).all();
        match config.left_out.iter().find(|region| !is_sound(region)) {
            Some(region) => {
                Err(catalog
                    .files
                    .error(FILE, &region.name, "it needs a centre, and radii above 0"))
            }
            None => Ok(config),
        }
    }

    pub fn regions(&self, skeleton: &Skeleton, joints: &Joints) -> Regions {
        let scale = skeleton.stature / FIGURE_HEIGHT;
        let place = |region: &Region| Region {
            centre: skeleton.joint(region.joint) + region.centre * scale,
            radii: region.radii * scale,
            ..region.clone()
        };
        let applies = |region: &&Region| !(region.without_fingers && joints.has_fingers());
        Regions(self.left_out.iter().filter(applies).map(place).collect())
    }
}

impl Region {
    /// 0 at the centre and 1 on the surface, on either side of the body.
    fn remoteness(&self, point: Vec3A) -> f32 {
        ((Vec3::new(point.x.abs(), point.y, point.z) - self.centre) / self.radii).length()
    }
}

impl Regions {
    pub fn contain(&self, point: Vec3A) -> bool {
        self.0.iter().any(|region| region.remoteness(point) < 1.0)
    }

    /// Whether a point is in an unpainted region of the head.
    pub fn is_face(&self, point: Vec3A) -> bool {
        self.0.iter().any(|region| {
            region.unpainted && region.joint == Bone::Head && region.remoteness(point) < 1.0
        })
    }

    /// The fraction of the fitted height that a point gets. It fades to 0 inside an `unpainted` region.
    pub fn paint_share(&self, point: Vec3A) -> f32 {
        let unpainted = self.0.iter().filter(|region| region.unpainted);
        unpainted
            .map(|region| smoothstep(0.85, 1.2, region.remoteness(point)))
            .product()
    }
}
