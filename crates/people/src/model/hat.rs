//! Fits a hat to one head: a crown, flaps (brims and peaks) swept round it, and knobs (buttons and pompoms).
//!
//! The crown's triangles stay at least [`CLEARANCE`] off the scalp, and [`FittedHat::press`] keeps hair above
//! the band within [`HAIR_ROOM`] of it, so at no θ does the scalp or the hair come through.

mod cowl;
mod marks;

use std::f32::consts::PI;

use glam::{Mat3, Vec2, Vec3};

use self::cowl::Cowl;
use self::marks::HatAtlas;
use super::head::patch::{self, Patch, PatchPoint, share};
use super::head::{Bust, Scalp, bisect, direction};
use super::{Cloth, Material, Surface};
use crate::body::smooth_min;
use crate::cache::Cache;
use crate::catalog::Shapes;
use crate::catalog::hat::{Flap, HatShape, Knob};
use crate::maths::{Curve, mix, smoothstep};
use crate::maths::{MIRROR, hash};
use crate::paint::PackedPicture;

/// By the hat's file, and whether it is far.
static DETAIL_MAPS: Cache<(String, bool), PackedPicture> = Cache::new(256);

/// Millimetres.
const CLEARANCE: f32 = 7.0;
const HAIR_ROOM: f32 = 4.5;

/// A hat on a head. Millimetres, in head space.
pub(super) struct FittedHat<'a> {
    shape: &'a HatShape,
    scalp: &'a Scalp<'a>,
    /// The middle of the band, and its left, up and forward.
    origin: Vec3,
    axes: Mat3,
    /// From the band to the top of the head, clearance included.
    height: f32,
    clearance: f32,
    columns: usize,
    profile: Curve<Vec2>,
    cowl: Option<Cowl<'a>>,
}

/// A natural cubic spline through points, parameterised by chord length from 0 to 1.
fn chord_length_curve(points: &[Vec2]) -> Curve<Vec2> {
    let reached = |index: usize| {
        points[..=index]
            .windows(2)
            .map(|pair| pair[0].distance(pair[1]))
            .sum::<f32>()
    };
    Curve::natural(
        (0..points.len()).map(|index| (reached(index) / reached(points.len() - 1), points[index])),
    )
}

impl<'a> FittedHat<'a> {
    pub(super) fn new(shape: &'a HatShape, scalp: &'a Scalp, bust: &Bust) -> Self {
        let columns = 2 * scalp.detail.steps(20, 5);
        // A coarse crown is widened by the sagitta of its chords, so that they clear the scalp too.
        let clearance = CLEARANCE + 150.0 * (1.0 - (PI / columns as f32).cos());
        let origin = scalp.centre().with_y(shape.band_height);
        let axes = Mat3::from_rotation_x(-shape.tilt.to_radians())
            * Mat3::from_rotation_z(shape.roll.to_radians());
        let height = scalp.head.cast(origin, axes.y_axis, false) + clearance;
        let cowl = shape.cowl.as_ref().map(|cowl| Cowl::new(cowl, scalp, bust));
        let profile = chord_length_curve(match &shape.crown[..] {
            [] => &[Vec2::X, Vec2::Y],
            crown => crown,
        });
        Self {
            shape,
            scalp,
            origin,
            axes,
            height,
            clearance,
            columns,
            profile,
            cowl,
        }
    }

    /// Whether it covers the back of the head and the neck too.
    pub(super) fn encloses(&self) -> bool {
        self.cowl.is_some()
    }

    /// Whether pressed hair at a point could not be seen.
    pub(super) fn hides(&self, point: Vec3) -> bool {
        self.cowl
            .as_ref()
            .map_or_else(|| self.within(point) > 4.0, |cowl| cowl.hides(point))
    }

    /// Whether it lifts, and is near enough for the head beneath to show then.
    pub(super) fn is_seen_tipped(&self) -> bool {
        self.shape.lifts && !self.scalp.detail.is_far()
    }

    /// How far a point is within what it hides. A hat that is tipped uncovers the brow, where a fringe has no paint beneath it.
    pub(super) fn within(&self, point: Vec3) -> f32 {
        let above = self.above_band(point);
        if self.is_seen_tipped() && point.z > self.scalp.centre().z + 60.0 {
            above.min(self.scalp.hairline.depth(point) - 4.0)
        } else {
            above
        }
    }

    /// The share of the strands that is drawn at a point. Long hair fades out inside a cowl, as if tucked in.
    pub(super) fn strand_share(&self, point: Vec3) -> f32 {
        if self.encloses() {
            smoothstep(-100.0, -65.0, point.y)
        } else {
            1.0
        }
    }

    /// How far a brim hangs below the band at the back.
    pub(super) fn droop(&self) -> f32 {
        let behind = self
            .shape
            .flaps
            .iter()
            .filter(|flap| flap.facing.abs() + flap.arc > 150.0);
        let curl = |flap: &Flap| flap.curl.last().map_or(0.0, |row| row.1);
        behind
            .map(|flap| -flap.line[flap.line.len() - 1].y - curl(flap))
            .fold(0.0, f32::max)
    }

    /// The height of a point over the plane of the band.
    pub(super) fn above_band(&self, point: Vec3) -> f32 {
        (point - self.origin).dot(self.axes.y_axis)
    }

    /// The elevation at which the band crosses the scalp at an azimuth.
    pub(super) fn band_elevation(&self, azimuth: f32) -> f32 {
        bisect(-40.0, 60.0, |elevation| {
            self.above_band(self.scalp.place(direction(azimuth, elevation), 0.0))
        })
    }

    /// Moves a point of hair toward the scalp: flat above the band, and less and less below it. Layers keep
    /// their order. `spring` is how fast the hair would spread again, if no brim were in its way.
    pub(super) fn press(&self, point: Vec3, spring: f32) -> Vec3 {
        self.scalp.flattened(point, |root| {
            let below = (-self.above_band(root).max(self.above_band(point)) - 3.0).max(0.0);
            let free = (below - 16.0 - 1.5 * self.droop()).max(0.0);
            let room = HAIR_ROOM + self.shape.flare.min(spring) * below + 0.06 * free * free;
            self.cowl.as_ref().map_or(room, |cowl| cowl.shape.room)
        })
    }

    /// Whether it shows no hair at all.
    pub(super) fn covers_hair(&self) -> bool {
        self.cowl
            .as_ref()
            .is_some_and(|cowl| cowl.shape.covers_hair)
    }

    /// A point `lift` outside the crown.
    pub(super) fn over_crown(&self, azimuth: f32, along: f32, lift: f32) -> Vec3 {
        let point = self.crown_point(azimuth, along);
        point + (point - self.origin).normalize_or_zero() * lift
    }

    /// The left, up and forward of its band.
    pub(super) fn axes(&self) -> Mat3 {
        self.axes
    }

    /// A point of a modder's mesh, moved out of the head and the pressed hair. The outer of two points stays the outer.
    pub(super) fn cleared(&self, point: Vec3) -> Vec3 {
        /// Millimetres within which a point is moved even if it is clear.
        const EASE: f32 = 5.0;
        let offset = point - self.scalp.centre();
        let aim = offset.normalize_or(Vec3::Y);
        let gap = offset.length() - self.scalp.radius(aim) - self.clearance + 1.0;
        point
            + aim * 0.5 * (gap.hypot(EASE) - gap) * smoothstep(-25.0, -5.0, self.above_band(point))
    }

    fn outward(&self, azimuth: f32) -> Vec3 {
        self.axes * direction(azimuth, 0.0)
    }

    /// A point of the crown, `along` it from the band to the top.
    fn crown_point(&self, azimuth: f32, along: f32) -> Vec3 {
        if let Some(cowl) = &self.cowl {
            return cowl.point(azimuth, along);
        }
        let outward = self.outward(azimuth);
        let Vec2 { x: girth, y: tall } = self.profile.at(along);
        let radius = self.scalp.head.cast(self.origin, outward, false) + self.clearance;
        let mut point =
            self.origin + outward * radius * girth + self.axes.y_axis * self.height * tall;
        point += self.shape.slouch * tall * tall;
        let in_shares = (direction(azimuth, 0.0) * girth).with_y(tall);
        for dent in &self.shape.dents {
            let images = if dent.centre.x == 0.0 || dent.alone {
                1
            } else {
                2
            };
            for &mirror in &[Vec3::ONE, MIRROR][..images] {
                let bell =
                    (-((in_shares - dent.centre * mirror) / dent.size).length_squared()).exp();
                point += self.axes * (dent.push * mirror) * bell * smoothstep(0.0, 0.2, tall);
            }
        }
        let offset = point - self.scalp.centre();
        let centre = self.scalp.centre();
        let aim = offset.normalize_or(Vec3::Y);
        centre
            - aim
                * smooth_min(
                    -offset.length(),
                    -self.scalp.radius(aim) - self.clearance,
                    5.0,
                )
    }

    /// `file` names the shape, whose detail map is painted once for everyone.
    pub(super) fn surface(&self, shapes: &Shapes, file: &str, dyes: [Vec3; 3]) -> Surface {
        let shape = self.shape;
        let atlas = HatAtlas::new(self.shape);
        let mut patches = match &self.cowl {
            Some(cowl) => cowl.patches(&atlas),
            None => Vec::from_iter((!shape.crown.is_empty()).then(|| self.crown(&atlas))),
        };
        patches.extend(
            shape
                .flaps
                .iter()
                .enumerate()
                .map(|(index, flap)| self.flap(flap, index, &atlas)),
        );
        let knobs = shape
            .knobs
            .iter()
            .filter(|knob| !self.scalp.detail.is_far() || knob.radii.min_element() > 10.0);
        patches.extend(knobs.map(|knob| self.knob(knob)));
        let is_far = self.scalp.detail.is_far();
        let detail = Some(DETAIL_MAPS.get(&shapes.id, (file.into(), is_far), || {
            PackedPicture::new(&atlas.paint(is_far))
        }));
        let cloth = Cloth {
            detail,
            sheen: shape.sheen,
            gloss: shape.gloss,
            grain: shape.grain,
            metal: shape.metal,
            ..Cloth::plain(dyes)
        };
        Surface::new(
            patch::mesh(&patches, self.scalp.frame, |_| false),
            Material::Cloth(cloth),
        )
    }

    fn crown(&self, atlas: &HatAtlas) -> Patch {
        let rows = self.scalp.detail.steps(
            2 * self.shape.crown.len() + 3 * self.shape.dents.len().saturating_sub(1),
            4,
        );
        // The first row is a hem, turned in toward the scalp.
        let hem = usize::from(!self.scalp.detail.is_far());
        let patch = Patch::new(hem + rows + 1, self.columns + 1, |row, column| {
            let around = share(column, self.columns);
            let along = share(row.saturating_sub(hem), rows);
            let azimuth = 360.0 * around - 180.0;
            let mut position = self.crown_point(azimuth, along);
            if row < hem {
                position -=
                    self.outward(azimuth) * (self.clearance - HAIR_ROOM) + 0.6 * self.axes.y_axis;
            }
            let uv = Vec2::new(around, atlas.v(0, along));
            PatchPoint {
                position,
                normal: position - self.origin,
                uv,
                openness: if row < hem { 0.5 } else { 1.0 },
            }
        });
        patch.smoothed(1.0)
    }

    fn flap(&self, flap: &Flap, index: usize, atlas: &HatAtlas) -> Patch {
        let line = chord_length_curve(&flap.line);
        let table = |rows: &[(f32, f32)], usual: f32| match rows {
            [] => Curve::monotone([(0.0, usual), (180.0, usual)]),
            rows => Curve::monotone(rows.iter().copied()),
        };
        let reach = table(&flap.reach, 1.0);
        let curl = table(&flap.curl, 0.0);
        // The cross-section is a loop: out along one face, round the edge, and back along the other. Each of
        // its points is a share of the way along `line`, a side, and a shift along `line` in half thicknesses.
        let steps = self.scalp.detail.steps(
            if flap.curl.is_empty() {
                1 + (flap.thickness > 4.0) as usize
            } else {
                3
            },
            1,
        );
        let face = |side: f32| (0..=steps).map(move |step| (share(step, steps), side, 0.0));
        let stops: Vec<(f32, f32, f32)> = if self.scalp.detail.is_far() {
            vec![
                (0.0, 1.0, 0.0),
                (1.0, 0.4, 0.0),
                (1.0, -0.4, 0.0),
                (0.0, -1.0, 0.0),
            ]
        } else {
            let root = [(0.0, 0.0, -1.0)];
            root.into_iter()
                .chain(face(1.0))
                .chain([(1.0, 0.0, 1.0)])
                .chain(face(-1.0).rev())
                .chain(root)
                .collect()
        };
        let columns = if flap.arc < 180.0 {
            2 * self.scalp.detail.steps(10, 2)
        } else {
            self.columns
        };
        let patch = Patch::new(stops.len(), columns + 1, |row, column| {
            let (along, side, shift) = stops[row];
            let azimuth = flap.arc * (2.0 * share(column, columns) - 1.0);
            let heading = (line.at(along + 0.02) - line.at(along - 0.02)).normalize_or_zero();
            let swell = heading.perp() * side + heading * shift;
            let middle = flap.line[0].lerp(line.at(along), reach.at(azimuth.abs()));
            let Vec2 { x: out, y: up } = middle + 0.5 * flap.thickness * swell;
            // What lies above the band follows the crown.
            let climbed = middle.y.max(0.0);
            let root = self.crown_point(
                flap.facing + azimuth,
                bisect(0.0, 0.6, |along| {
                    self.profile.at(along).y * self.height - climbed
                }),
            );
            let outward = self
                .outward(flap.facing + azimuth)
                .lerp(self.outward(flap.facing), flap.forward * along)
                .normalize_or_zero();
            let lift = up - climbed + curl.at(azimuth.abs()) * along * along;
            PatchPoint {
                position: root + outward * out + self.axes.y_axis * lift,
                normal: outward * swell.x + self.axes.y_axis * swell.y,
                uv: Vec2::new(
                    0.5 + azimuth / 360.0,
                    atlas.v(index + 1, along + 0.04 * shift),
                ),
                openness: if swell.y < -0.5 {
                    mix(0.5, 0.8, along)
                } else {
                    1.0
                },
            }
        });
        patch.smoothed(if self.scalp.detail.is_far() { 0.0 } else { 0.7 })
    }

    fn knob(&self, knob: &Knob) -> Patch {
        let root = self.crown_point(knob.azimuth, knob.along);
        let around = self.outward(knob.azimuth + 90.0);
        let up = (self.crown_point(knob.azimuth, knob.along + 0.02)
            - self.crown_point(knob.azimuth, knob.along - 0.02))
        .normalize_or_zero();
        let out = around.cross(up);
        let axes = [around * knob.radii.x, up * knob.radii.y, out * knob.radii.z];
        let columns = self
            .scalp
            .detail
            .steps(if knob.fluff > 0.0 { 22 } else { 10 }, 5);
        let mut ball = Patch::ball(
            root + out * knob.lift,
            axes,
            columns,
            HatAtlas::swatch(knob.dye),
        );
        if knob.fluff == 0.0 {
            return ball;
        }
        for point in &mut ball.points {
            let normal = point.normal.normalize_or_zero();
            // Hashing the normal gives one value to the points that coincide at the seam and the poles.
            let tuft = hash((normal * 40.0).round().dot(Vec3::new(1.0, 157.0, 7919.0)) as i32);
            point.position += normal * knob.fluff * (tuft - 0.5);
            point.openness = 0.7 + 0.3 * tuft;
        }
        ball.smoothed(0.8)
    }
}
