//! Hair as one surface: over the scalp from its edge to the top, or as a ball.

use glam::{Vec2, Vec3};

use super::rig::HairRig;
use super::{Groom, HairPiece};
use crate::catalog::hair::{Mass, StrandLayout};
use crate::maths::hash;
use crate::maths::{mix, smoothstep};
use crate::model::hat::FittedHat;
use crate::model::head::patch::{Patch, PatchPoint, share};
use crate::model::head::{bisect, direction, to_crown};

/// Cellular (Worley) noise: 1 at the middle of a clump and 0 between clumps, which are about a unit apart.
fn clump(point: Vec3) -> f32 {
    let corner = (point - 0.5).floor();
    let distance = |index: i32| {
        let cell = corner
            + Vec3::new(
                (index & 1) as f32,
                (index >> 1 & 1) as f32,
                (index >> 2) as f32,
            );
        let seed = 3 * cell.dot(Vec3::new(1.0, 157.0, 7919.0)) as i32;
        (cell + 0.2 + 0.6 * Vec3::from([0, 1, 2].map(|axis| hash(seed + axis))))
            .distance_squared(point)
    };
    (1.0 - 1.6 * (0..8).map(distance).fold(f32::MAX, f32::min)).max(0.0)
}

/// The distance from `root` along `aim` to the surface of the mass's ellipsoid, or 0 if `root` is outside it.
fn depth_to_ellipsoid(mass: &Mass, root: Vec3, aim: Vec3) -> f32 {
    let excess = |reach: f32| {
        let unit = (root + aim * reach - mass.centre) / mass.radii;
        let level = unit.x * unit.x + unit.z * unit.z;
        let tall = unit.y * unit.y;
        mix(
            level + tall,
            (level.powi(4) + tall.powi(4)).sqrt().sqrt(),
            mass.squareness,
        ) - 1.0
    };
    if excess(0.0) < 0.0 {
        bisect(0.0, 200.0, excess)
    } else {
        0.0
    }
}

impl<'a> Groom<'a> {
    pub(super) fn mass_of(&self, mass: &Mass, name: &'a str) -> HairPiece<'a> {
        let scalp = self.scalp;
        let strands = self.strands(name);
        let is_clumped = mass.clumps.1 > 0.0;
        let (rows, columns) = if is_clumped { (24, 34) } else { (9, 22) };
        let rows = scalp.detail.steps(rows, 3);
        let columns = 2 * scalp.detail.steps(columns, 5);
        let (rows, columns) = if scalp.detail.is_far() {
            (rows.min(5), columns.min(14))
        } else {
            (rows, columns)
        };
        let sunk = self
            .hat
            .filter(|hat| !hat.encloses())
            .map_or(0.0, |_| mass.sinks);
        let lowered = if mass.over_ears {
            1.0
        } else {
            (sunk / 50.0).min(1.0)
        };
        let azimuth = |column: usize| 360.0 * share(column, columns) - 180.0;
        // The highest of the edge between each column and its neighbours, so that no chord crosses bare skin.
        let edge_at = |azimuth: f32| {
            let faded = self.style.fade.map_or(-90.0, |fade| {
                bisect(-60.0, 89.0, |elevation| {
                    fade.depth(scalp.place(direction(azimuth, elevation), 0.0))
                })
            });
            let near = [-0.4, 0.0, 0.4]
                .map(|step| scalp.hairline.at(azimuth + step * 360.0 / columns as f32));
            let edge = near.into_iter().fold(faded, f32::max);
            let pushed = mix(
                12.0,
                -46.0 - 0.36 * sunk,
                smoothstep(35.0, 100.0, azimuth.abs()),
            );
            mix(
                edge,
                pushed.min(edge),
                lowered * smoothstep(30.0, 60.0, azimuth.abs()),
            )
        };
        let edges: Vec<f32> = (0..=columns)
            .map(|column| edge_at(azimuth(column)))
            .collect();
        let rim: Vec<Vec3> = (0..columns)
            .map(|column| scalp.place(direction(azimuth(column), edges[column]), 0.0))
            .collect();
        let spring = self.hat.map_or(0.0, |_| self.style.spring);

        let mut fullness = Vec::new();
        let rows_inside = if self.hat.is_some_and(FittedHat::is_seen_tipped) {
            5
        } else {
            0
        };
        let patch = Patch::new(rows + rows_inside + 1, columns + 1, |row, column| {
            // Under a hat, the rows go to the part that shows, and a few more to what shows when it is tipped.
            let top = self
                .hat
                .filter(|hat| !hat.encloses())
                .map(|hat| hat.band_elevation(azimuth(column)) + 8.0);
            let top = top.map_or(90.0, |top| top.max(edges[column] + 2.0));
            let elevation = mix(
                edges[column],
                top,
                share(row.min(rows), rows).powf(if is_clumped { 1.3 } else { 1.6 }),
            );
            let elevation =
                (elevation + 11.0 * row.saturating_sub(rows) as f32).min(elevation.max(88.0));
            let aim = direction(azimuth(column), elevation);
            let root = scalp.place(aim, 0.0);
            let from_edge = rim
                .iter()
                .map(|point| point.distance_squared(root))
                .fold(f32::MAX, f32::min)
                .sqrt();
            let risen =
                1.0 - (1.0 - (from_edge / mass.rise * (1.0 + sunk / 70.0)).min(1.0)).powi(2);
            let lift = 0.5
                + (depth_to_ellipsoid(mass, root + sunk * Vec3::Y, aim).max(mass.depth)
                    + 0.6 * scalp.sag(columns / 4))
                    * risen;
            let smooth = self.hat.map_or(root + aim * lift, |hat| {
                hat.press(root + aim * lift, 1.5 * spring)
            });
            let dome = if is_clumped {
                clump(smooth / mass.clumps.0)
            } else {
                1.0
            };
            fullness.push(if scalp.detail.is_far() {
                1.0
            } else {
                (from_edge / mass.soft).max(0.02)
            });
            PatchPoint {
                position: smooth
                    + aim * mass.clumps.1 * (dome - 0.6) * (smooth.distance(root) / 12.0).min(1.0),
                normal: aim,
                uv: match strands.weave {
                    // The uv allows for the steep edge of a deep mass, or the texture would stretch there.
                    StrandLayout::Coiled => {
                        let place = to_crown(aim);
                        let depth = smooth.distance(root);
                        let girth = 85.0 + mass.depth.max(mass.radii.x - 90.0);
                        let overhang = depth * (1.0 - risen) / risen.max(0.05);
                        place * (girth + 0.5 * overhang.min(50.0)) / strands.repeat
                    }
                    _ => Vec2::new(
                        3.0 * share(column, columns),
                        1.6 * elevation / strands.repeat,
                    ),
                },
                openness: mix(0.85, mass.openness, risen) * mix(0.6, 1.0, dome),
            }
        });
        HairPiece {
            is_wisp: false,
            patch: patch.smoothed(0.8),
            fullness,
            strands: name,
            rig: HairRig::Fixed,
        }
    }

    /// An ellipsoid with its poles on the last of its `axes`, in clumps that are `bump` high.
    pub(super) fn ball(
        &self,
        centre: Vec3,
        axes: [Vec3; 3],
        bump: f32,
        name: &'a str,
    ) -> HairPiece<'a> {
        let strands = self.strands(name);
        let columns = if self.scalp.detail.is_far() {
            6
        } else {
            self.scalp.detail.steps(if bump > 0.0 { 28 } else { 10 }, 6)
        };
        let mut patch = Patch::ball(centre, axes, columns, Vec2::ZERO);
        for (index, point) in patch.points.iter_mut().enumerate() {
            let row = index / (columns + 1);
            let column = index % (columns + 1);
            let outward = point.normal.normalize();
            let from_top = 1.0 - share(row, columns / 2 + 1);
            let around = share(column, columns);
            let dome = if bump > 0.0 {
                clump(point.position / 26.0)
            } else {
                0.2
            };
            point.position += outward * bump * (dome - 0.6);
            point.openness = mix(0.6, 1.0, dome) * smoothstep(1.4, 0.5, from_top);
            point.uv = match strands.weave {
                StrandLayout::Coiled => {
                    let reach = 2.4 * axes[0].length() * from_top / strands.repeat;
                    Vec2::from_angle(std::f32::consts::TAU * around) * reach
                }
                _ => Vec2::new(around, from_top * 3.0 * axes[0].length() / strands.repeat),
            };
        }
        HairPiece {
            is_wisp: false,
            fullness: vec![1.0; patch.points.len()],
            patch: patch.smoothed(0.7),
            strands: name,
            rig: HairRig::Fixed,
        }
    }
}
