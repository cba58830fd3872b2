//! `bake.ron`: which landmarks follow which joints, and what is left out.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3A};
use serde::Deserialize;

use crate::body::Skeleton;
use crate::body::curve::smoothstep;
use crate::catalog::anatomy::FIGURE_HEIGHT;
use crate::catalog::{Bone, Catalog, ContentError};
use crate::format::names;

const FILE: &str = "bake.ron";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    pub landmarks: BTreeMap<String, Bone>,
    left_out: Vec<Region>,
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
}

/// What is left out of one body, in metres of its rest pose.
pub(super) struct Regions(Vec<Region>);

impl Plan {
    pub fn load(catalog: &Catalog) -> Result<Self, ContentError> {
        let (plan, known): (Self, _) = (catalog.files.ron(FILE)?, &catalog.shapes.anatomy.landmarks);
        if let Some(name) = plan.landmarks.keys().find(|name| !known.contains_key(*name)) {
            let cause = names::unknown("landmark", name, known.keys().map(String::as_str));
            return Err(catalog.files.error(FILE, "landmarks", cause));
        }
        let is_sound = |region: &&Region| region.centre.is_finite() && region.radii.cmpgt(Vec3::ZERO).all();
        match plan.left_out.iter().find(|region| !is_sound(region)) {
            Some(region) => {
                Err(catalog.files.error(FILE, &region.name, "it needs a centre, and radii above 0"))
            }
            None => Ok(plan),
        }
    }

    pub fn regions(&self, skeleton: &Skeleton) -> Regions {
        let scale = skeleton.stature / FIGURE_HEIGHT;
        let place = |region: &Region| Region {
            centre: skeleton.joint(region.joint) + region.centre * scale,
            radii: region.radii * scale,
            ..region.clone()
        };
        Regions(self.left_out.iter().map(place).collect())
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

    /// The share of the paint that a point takes, fading to none well inside an unpainted region.
    pub fn paint_share(&self, point: Vec3A) -> f32 {
        let unpainted = self.0.iter().filter(|region| region.unpainted);
        unpainted.map(|region| smoothstep(0.85, 1.2, region.remoteness(point))).product()
    }
}
