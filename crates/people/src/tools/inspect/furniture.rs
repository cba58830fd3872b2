//! Plain things to sit on and lean against, so that a pose which needs one makes sense in the studio.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use crate::catalog::{Bone, Gesture, Occasion};
use crate::model::{Cloth, Material, Mesh, Model, Part, Surface, Vertex};
use crate::motion::Pose;

const SIDES: u32 = 28;
const COLOUR: Vec3 = Vec3::new(0.42, 0.43, 0.46);
/// Metres behind a sitter's feet.
const STOOL_BEHIND: f32 = 0.43;
const POST_RADIUS: f32 = 0.055;

/// What someone rests on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Furniture {
    /// Its height in metres.
    Stool(f32),
    /// The point that is leant on, as a gesture gives it.
    Post(Vec2),
}

impl Furniture {
    /// What a gesture needs, if anything. A seat is `seat_height` metres high.
    pub fn for_gesture(gesture: &Gesture, seat_height: f32) -> Option<Self> {
        let is_seated = gesture.when.contains(&Occasion::Sitting);
        is_seated
            .then_some(Self::Stool(seat_height))
            .or(gesture.against.map(Self::Post))
    }

    /// Adds it to a model as a part, which stands in the right place in this `pose` alone.
    pub fn add_to(self, model: &mut Model, pose: &Pose) {
        let (middle, outline) = match self {
            Self::Stool(top) => (
                Vec2::new(0.0, -STOOL_BEHIND),
                vec![
                    (0.15, 0.0),
                    (0.15, 0.015),
                    (0.025, 0.035),
                    (0.025, top - 0.06),
                    (0.2, top - 0.04),
                    (0.2, top - 0.01),
                    (0.19, top),
                    (0.0, top),
                ],
            ),
            Self::Post(against) => (
                against * model.skeleton.stature / Gesture::WRITTEN_FOR
                    + POST_RADIUS * against.normalize_or_zero(),
                vec![
                    (0.09, 0.0),
                    (0.09, 0.12),
                    (POST_RADIUS, 0.16),
                    (POST_RADIUS, 2.4),
                ],
            ),
        };
        let mut mesh = lathe(&outline);
        let unpose = pose.skinning(&model.skeleton)[Bone::Hips as usize].inverse();
        for vertex in &mut mesh.vertices {
            vertex.position =
                unpose.transform_point3(vertex.position + Vec3::new(middle.x, 0.0, middle.y));
            vertex.normal = unpose.transform_vector3(vertex.normal);
        }
        model.parts.push(Part {
            name: "furniture".into(),
            slot: None,
            surfaces: vec![Surface::new(
                mesh,
                Material::Cloth(Cloth::plain([COLOUR; 3])),
            )],
        });
    }
}

/// Turns radii and heights, from the bottom up, round the Y axis. Each band is shaded apart from the next.
fn lathe(outline: &[(f32, f32)]) -> Mesh {
    let mut mesh = Mesh::default();
    for band in outline.windows(2) {
        let normal = Vec3::new(band[1].1 - band[0].1, band[0].0 - band[1].0, 0.0).normalize();
        let first = mesh.vertices.len() as u32;
        for side in 0..SIDES {
            let turn = Quat::from_rotation_y(TAU * side as f32 / SIDES as f32);
            mesh.vertices
                .extend(band.iter().map(|&(radius, height)| Vertex {
                    position: turn * Vec3::new(radius, height, 0.0),
                    normal: turn * normal,
                    tangent: [1.0, 0.0, 0.0, 1.0],
                    joints: [Bone::Hips as u8, 0, 0, 0],
                    weights: [255, 0, 0, 0],
                    openness: 1.0,
                    ..Vertex::default()
                }));
            let [own, next] = [side, (side + 1) % SIDES].map(|side| first + 2 * side);
            mesh.triangles
                .extend([[own, next, next + 1], [own, next + 1, own + 1]]);
        }
    }
    mesh
}
