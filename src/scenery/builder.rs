//! The primitives that the scenery is made of, placed in a movable frame.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::ground_map::Lamp;
use super::{Finish, Scenery, SceneryVertex};
use crate::content::{Colour, SceneryPlan};
use crate::street::Dice;

/// How a surface looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    pub colour: Vec3,
    pub finish: Finish,
    /// Ambient occlusion: 1 in the open, 0 where no sky is seen.
    pub openness: f32,
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self::new(colour, Finish::Matte)
    }
}

impl Paint {
    pub fn new(colour: Colour, finish: Finish) -> Self {
        Self {
            colour: colour.0,
            finish,
            openness: 1.0,
        }
    }

    /// Lighter or darker by a factor.
    pub fn toned(self, factor: f32) -> Self {
        Self {
            colour: (self.colour * factor).min(Vec3::ONE),
            ..self
        }
    }

    /// Paints for a [`Builder::graded_panel`] that looks sunk into a surface of this paint.
    pub fn sunken(self) -> [Self; 2] {
        [self.toned(0.85), self.toned(0.55)]
    }

    /// With its ambient light multiplied by `factor`.
    pub fn occluded(self, factor: f32) -> Self {
        Self {
            openness: self.openness * factor,
            ..self
        }
    }
}

/// Collects the street's triangles and lamps. Lengths are metres, in the current frame.
pub(super) struct Builder<'a> {
    pub plan: &'a SceneryPlan,
    pub dice: Dice,
    frame: Affine3A,
    scenery: Scenery,
}

impl<'a> Builder<'a> {
    pub fn new(plan: &'a SceneryPlan, dice: Dice) -> Self {
        Self {
            plan,
            dice,
            frame: Affine3A::IDENTITY,
            scenery: Scenery::default(),
        }
    }

    pub fn finish(self) -> Scenery {
        self.scenery
    }

    /// Notes a source of light.
    pub fn lamp(&mut self, position: Vec3, strength: f32) {
        self.scenery.lamps.push(Lamp {
            position: self.frame.transform_point3(position),
            strength,
        });
    }

    /// Notes a mirror, by the transform from a square of −1 to 1 that faces +Z to the rectangle round its glass.
    pub fn mirror(&mut self, glass: Affine3A) {
        self.scenery.mirrors.push(self.frame * glass);
    }

    /// One of `choices`, at random.
    pub fn pick(&mut self, choices: &[Colour]) -> Paint {
        choices[self.dice.below(choices.len())].into()
    }

    /// Builds in `frame`, which is relative to the present one and does not mirror.
    pub fn within(&mut self, frame: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * frame;
        build(self);
        self.frame = outer;
    }

    /// Builds with the origin at `place`, turned by `turn` radians about Y.
    pub fn at(&mut self, place: Vec3, turn: f32, build: impl FnOnce(&mut Self)) {
        self.within(
            Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), place),
            build,
        );
    }

    /// Adds a vertex, with more ambient occlusion the lower it is between the houses, at the foot of a wall, and facing down.
    pub fn vertex(&mut self, position: Vec3, normal: Vec3, paint: Paint) -> u32 {
        let position = self.frame.transform_point3(position);
        let normal = self.frame.transform_vector3(normal).normalize();
        let by_houses = 0.85 + 0.15 * (position.y / 8.0).clamp(0.0, 1.0);
        let by_ground =
            1.0 - 0.35 * (1.0 - normal.y.max(0.0)) * (1.0 - position.y / 0.7).clamp(0.0, 1.0);
        let openness = paint.openness * by_houses * by_ground * (1.0 + 0.25 * normal.y.min(0.0));
        let colour = paint.colour;
        let finish = f32::from(paint.finish as u8);
        self.scenery.vertices.push(SceneryVertex {
            position,
            normal,
            colour,
            openness,
            finish,
            uv: Vec2::ZERO,
        });
        self.scenery.vertices.len() as u32 - 1
    }

    /// Gives a vertex its place in the leaf map, or on a dial.
    pub fn map(&mut self, vertex: u32, uv: Vec2) {
        self.scenery.vertices[vertex as usize].uv = uv;
    }

    /// Fills a convex loop of vertices.
    pub fn fan(&mut self, corners: &[u32]) {
        self.scenery.triangles.extend(
            corners[1..]
                .windows(2)
                .map(|pair| [corners[0], pair[0], pair[1]]),
        );
    }

    /// A flat convex face, counter-clockwise, with a paint at each corner.
    pub fn blended_face(&mut self, corners: &[(Vec3, Paint)]) {
        let normal = (corners[1].0 - corners[0].0).cross(corners[2].0 - corners[0].0);
        if let Some(normal) = normal.try_normalize() {
            let corners: Vec<u32> = corners
                .iter()
                .map(|&(at, paint)| self.vertex(at, normal, paint))
                .collect();
            self.fan(&corners);
        }
    }

    /// A flat convex face, counter-clockwise.
    pub fn face(&mut self, corners: &[Vec3], paint: Paint) {
        self.blended_face(
            &corners
                .iter()
                .map(|&corner| (corner, paint))
                .collect::<Vec<_>>(),
        );
    }

    /// A face that is seen from both sides.
    pub fn two_sided_face(&mut self, corners: &[Vec3], paint: Paint) {
        self.face(corners, paint);
        self.face(&corners.iter().rev().copied().collect::<Vec<_>>(), paint);
    }

    /// A rectangle that faces +Z, blending from the first paint at its foot to the second at its head.
    pub fn graded_panel(&mut self, x: [f32; 2], y: [f32; 2], z: f32, paints: [Paint; 2]) {
        let corner = |(across, up): (usize, usize)| (vec3(x[across], y[up], z), paints[up]);
        self.blended_face(&[(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
    }

    /// A rectangle that faces +Z.
    pub fn panel(&mut self, x: [f32; 2], y: [f32; 2], z: f32, paint: Paint) {
        self.graded_panel(x, y, z, [paint; 2]);
    }

    /// A box that stands out from a wall at z = 0, and so has no back.
    pub fn ledge(&mut self, x: [f32; 2], y: [f32; 2], depth: f32, paint: Paint) {
        self.extrusion(
            x,
            &[(0.0, y[0]), (depth, y[0]), (depth, y[1]), (0.0, y[1])],
            paint,
        );
    }

    /// A [`ledge`](Self::ledge) whose top and bottom are hidden, or too small to miss.
    pub fn post(&mut self, x: [f32; 2], y: [f32; 2], depth: f32, paint: Paint) {
        self.panel(x, y, depth, paint);
        self.caps(
            x,
            &[(0.0, y[0]), (depth, y[0]), (depth, y[1]), (0.0, y[1])],
            paint,
        );
    }

    /// A box.
    pub fn block(&mut self, x: [f32; 2], y: [f32; 2], z: [f32; 2], paint: Paint) {
        self.extrusion(
            x,
            &[
                (z[0], y[0]),
                (z[1], y[0]),
                (z[1], y[1]),
                (z[0], y[1]),
                (z[0], y[0]),
            ],
            paint,
        );
    }

    /// An outline of (z, y), which climbs on its +Z side, extruded along X and capped at both ends.
    /// The caps are triangle fans, so the outline must be star-shaped about its first point.
    pub fn extrusion(&mut self, x: [f32; 2], outline: &[(f32, f32)], paint: Paint) {
        self.open_extrusion(x, outline, paint);
        self.caps(x, outline, paint);
    }

    /// An [`extrusion`](Self::extrusion) with open ends.
    pub fn open_extrusion(&mut self, x: [f32; 2], outline: &[(f32, f32)], paint: Paint) {
        for edge in outline.windows(2) {
            let corner = |(end, point): (usize, usize)| vec3(x[end], edge[point].1, edge[point].0);
            self.face(&[(0, 0), (1, 0), (1, 1), (0, 1)].map(corner), paint);
        }
    }

    /// The two ends of an [`extrusion`](Self::extrusion).
    pub fn caps(&mut self, x: [f32; 2], outline: &[(f32, f32)], paint: Paint) {
        let outline = outline.strip_suffix(&outline[..1]).unwrap_or(outline);
        for (x, normal) in [(x[0], Vec3::NEG_X), (x[1], Vec3::X)] {
            let mut corners: Vec<u32> = outline
                .iter()
                .map(|&(z, y)| self.vertex(vec3(x, y, z), normal, paint))
                .collect();
            if normal.x > 0.0 {
                corners[1..].reverse();
            }
            self.fan(&corners);
        }
    }

    /// An outline of (radius, y), from the foot up, revolved about Y. With more than six sides it is
    /// shaded as round; with four, it is square to the axes and the radius reaches its corners.
    pub fn lathe(&mut self, sides: usize, outline: &[(f32, f32)], paint: Paint) {
        let out = |side: f32| Vec2::from_angle(-TAU * (side + 0.5) / sides as f32);
        for edge in outline.windows(2) {
            let (inner, low) = edge[0];
            let (outer, high) = edge[1];
            for side in (0..sides).map(|side| side as f32) {
                let corners = [
                    (0.0, inner, low),
                    (1.0, inner, low),
                    (1.0, outer, high),
                    (0.0, outer, high),
                ];
                let corners: Vec<u32> = (corners.into_iter())
                    .filter(|&(step, radius, _)| radius > 0.0 || step == 0.0)
                    .map(|(step, radius, y)| {
                        let at = out(side + step) * radius;
                        let normal = out(side + if sides > 6 { step } else { 0.5 }) * (high - low);
                        self.vertex(
                            vec3(at.x, y, at.y),
                            vec3(normal.x, inner - outer, normal.y),
                            paint,
                        )
                    })
                    .collect();
                self.fan(&corners);
            }
        }
    }

    /// An open tube between two points, with a radius at each.
    pub fn tube(&mut self, sides: usize, ends: [Vec3; 2], radii: [f32; 2], paint: Paint) {
        let along = ends[1] - ends[0];
        let frame = Affine3A::from_rotation_translation(
            Quat::from_rotation_arc(Vec3::Y, along.normalize()),
            ends[0],
        );
        self.within(frame, |builder| {
            builder.lathe(sides, &[(radii[0], 0.0), (radii[1], along.length())], paint)
        });
    }
}
