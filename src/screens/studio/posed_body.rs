//! A body held still in one of the Studio's poses.

use std::sync::Arc;

use flaneur_people::body::Body;
use flaneur_people::catalog::{Bone, Gesture};
use flaneur_people::character::Look;
use flaneur_people::motion::{Actor, Clip, Equipment, Gait, Pose, Style, Track};
use glam::Vec3;

use crate::content::GameCatalog;

/// The stature that views and handles are measured on, in metres.
const STANDARD_STATURE: f32 = 1.75;

/// A body in a pose.
#[derive(Clone, Debug)]
pub struct PosedBody {
    pub body: Body,
    pub pose: Pose,
}

impl PosedBody {
    /// Someone holding still for a picture, in one of the catalog's poses.
    pub fn still(catalog: &GameCatalog, look: &Look, pose: usize) -> Self {
        let body = Body::new(&catalog.shapes, &look.weights);
        if let Some(clip) = clip(catalog, pose, look) {
            return Self {
                pose: clip.at(0.4 * clip.seconds),
                body,
            };
        }
        let skeleton = body.skeleton();
        let (speed, gesture) = stance(catalog, pose);
        let style = Style::of(body.dials(), 0.0);
        let gait = if speed > 0.0 {
            Gait::under_way(skeleton, style, speed)
        } else {
            Gait::standing(skeleton, style)
        };
        let mut actor = Actor::new(gait).equipped(&Equipment::of(catalog, look));
        if let Some(gesture) = gesture {
            actor.begin(Track::Posture, gesture, f32::MAX);
            (0..20)
                .for_each(|_| actor.idle(skeleton, if gesture.is_stance() { 0.1 } else { 0.06 }));
        }
        Self {
            pose: actor.pose(skeleton, 1.0),
            body,
        }
    }

    pub fn stature(&self) -> f32 {
        self.body.skeleton().stature
    }

    /// The stature as a fraction of the standard.
    pub fn size(&self) -> f32 {
        self.stature() / STANDARD_STATURE
    }

    /// The posed position of a point that a view or a handle gives relative to `bone`.
    pub fn point(&self, bone: Bone, offset: Vec3) -> Vec3 {
        let at_rest = match bone {
            Bone::Head => self.body.head_frame().transform_point3(offset),
            _ => self.body.skeleton().joint(bone) + offset * self.size(),
        };
        self.pose.skinning(self.body.skeleton())[bone as usize].transform_point3(at_rest)
    }
}

/// The speed and the gesture of one of the catalog's poses.
pub fn stance(catalog: &GameCatalog, pose: usize) -> (f32, Option<&Arc<Gesture>>) {
    let gesture = |name: &String| catalog.gestures.named(name);
    catalog
        .studio
        .poses
        .get(pose)
        .map_or((0.0, None), |stance| {
            (stance.speed, stance.gesture.as_ref().and_then(gesture))
        })
}

/// The clip of one of the catalog's poses, if it has one.
pub fn clip(catalog: &GameCatalog, pose: usize, look: &Look) -> Option<Clip> {
    let name = catalog.studio.poses.get(pose)?.clip.as_ref()?;
    Clip::named(catalog, name, look).map(Clip::on_the_spot)
}
