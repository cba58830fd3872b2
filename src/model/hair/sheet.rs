//! A sheet of locks: a surface splined through guide curves, with locks laid evenly across it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::lock::{self, Ring, jitter};
use crate::body::curve::{Curve, mix, smoothstep};
use crate::catalog::Side;
use crate::catalog::hair::Sheet;
use crate::model::headgear::patch::{Patch, Point, share};
use crate::model::headgear::{Scalp, direction};
use crate::paint::LOCK_SLOTS;

/// Millimetres of drop for each radian of negative elevation.
const DROP: f32 = 100.0;

pub(super) struct Surface<'a> {
    sheet: &'a Sheet,
    scalp: &'a Scalp<'a>,
    /// For each point of the guides, a curve across them, of directions and lifts. Splining directions
    /// rather than angles lets a guide pass over the crown.
    rows: Vec<Curve<Vec4>>,
}

impl<'a> Surface<'a> {
    /// `lowered` is the degrees by which a hat has moved the gather down.
    pub(super) fn new(sheet: &'a Sheet, scalp: &'a Scalp, side: Side, lowered: f32) -> Self {
        let last = sheet.guides[0].len() - 1;
        let row = |index: usize| {
            Curve::even(sheet.guides.iter().map(|guide| {
                let Vec3 { x: azimuth, y: mut elevation, z: lift } = guide[index];
                // The front of a style rides on the wearer's own hairline.
                let at_front = smoothstep(70.0, 35.0, azimuth.abs()) * smoothstep(75.0, 45.0, elevation);
                elevation += scalp.head.features().hairline * at_front * smoothstep(0.0, 20.0, elevation);
                if sheet.gathered {
                    elevation -= lowered * share(index, last).powi(2);
                }
                let drop = if sheet.hangs { elevation.min(0.0) } else { 0.0 };
                (direction(azimuth * side.sign(), elevation - drop) + drop.to_radians() * Vec3::Y)
                    .extend(lift)
            }))
        };
        Self { sheet, scalp, rows: (0..=last).map(row).collect() }
    }

    pub(super) fn grow(&self, seed: usize, patches: &mut Vec<Patch>) {
        let sheet = self.sheet;
        if self.scalp.is_far() {
            patches.extend((!sheet.wisps).then(|| self.panel(0.97, 3.0, 0.95)));
            return;
        }
        patches.extend((sheet.backing > 0.0).then(|| self.panel(sheet.backing, -4.0, 0.4)));
        patches.extend((0..sheet.locks).map(|index| self.lock(index, 19 * seed + index)));
    }

    /// The curve from root to tip at a share of the way across.
    fn strand(&self, across: f32) -> Curve<Vec4> {
        Curve::even(self.rows.iter().map(|row| row.at(across)))
    }

    /// A point of a strand, and the direction in which it lifts.
    fn place(&self, strand: &Curve<Vec4>, along: f32) -> (Vec3, Vec3) {
        let value = strand.at(along);
        let drop = if self.sheet.hangs { value.y.min(0.0) } else { 0.0 } * Vec3::Y;
        let outward = (value.truncate() - drop).normalize_or(Vec3::Y);
        (self.scalp.place(outward, value.w) + DROP * drop, outward)
    }

    /// The sheet as one surface, painted as locks: a dark backing, or the whole of it in the distance.
    fn panel(&self, length: f32, lift: f32, openness: f32) -> Patch {
        let sheet = self.sheet;
        let columns = self.scalp.steps(sheet.locks * 3 / 2, 2).min(sheet.locks);
        let rows = self.scalp.steps(sheet.segments, 3).min(12);
        let strands: Vec<Vec<Ring>> = (0..=columns)
            .map(|column| {
                let strand = self.strand(share(column, columns));
                // Every other strand is shorter, which leaves the edge ragged as locks would.
                let length = length * (1.0 - sheet.length_jitter * (column % 2) as f32);
                let ring = |row: usize| {
                    let along = length * share(row, rows);
                    let (centre, up) = self.place(&strand, along);
                    Ring { centre, up, width: 0.0, thickness: 0.0, along }
                };
                let mut rings: Vec<Ring> = (0..=rows).map(ring).collect();
                lock::drape(self.scalp, &mut rings);
                rings
            })
            .collect();
        let slots = sheet.locks as f32 / LOCK_SLOTS as f32;
        let patch = Patch::new(rows + 1, columns + 1, |row, column| {
            let Ring { centre, up, along, .. } = strands[column][row];
            let uv = Vec2::new(slots * share(column, columns), along);
            Point {
                position: centre + up * if row == 0 { lift.min(0.0) } else { lift },
                normal: up,
                uv,
                openness,
            }
        });
        patch.smoothed(0.4)
    }

    fn lock(&self, index: usize, seed: usize) -> Patch {
        let sheet = self.sheet;
        let across = share(index, sheet.locks - 1);
        let beside = if index == 0 { 0.02 } else { -0.02 };
        let (strand, neighbour) = (self.strand(across), self.strand(across + beside));
        let length = 1.0 - sheet.length_jitter * (0.5 + 0.5 * jitter(seed, 0));
        let lift = sheet.lift_jitter * (0.6 * (index % 2) as f32 + 0.1 + 0.4 * jitter(seed, 1));
        let segments = self.scalp.steps(sheet.segments + 1, 3);
        let ring = |step: usize| {
            // Rings crowd toward the tip, where the outline changes fastest.
            let along = 1.0 - (1.0 - share(step, segments)).powf(1.35);
            let (centre, outward) = self.place(&strand, along * length);
            let to_next =
                (self.place(&neighbour, along * length).0 - centre) / beside / (sheet.locks - 1) as f32;
            let (rooted, sideways) = (smoothstep(0.0, 0.25, along), to_next.normalize_or_zero());

            let width = (to_next.length() * sheet.overlap).max(sheet.narrowest).min(sheet.widest)
                * (1.0 + 0.15 * jitter(seed, 2));
            let spent = ((along - sheet.taper_from) / (1.0 - sheet.taper_from)).clamp(0.0, 1.0);
            let taper = mix(0.03, 1.0, (1.0 - spent * spent).powf(sheet.point));
            let phase = TAU * centre.y / sheet.wave.1 + 0.35 * index as f32;
            let wave = 0.7 * sheet.wave.0 * phase.sin() * smoothstep(20.0, -50.0, centre.y);
            let sway = sheet.sway * jitter(seed, 3) * along * along;
            let beside_face = smoothstep(30.0, -40.0, centre.y)
                * smoothstep(-25.0, 25.0, centre.z)
                * f32::from(sheet.hangs);
            Ring {
                centre: centre + outward * (lift * rooted + wave) + sideways * (sway + wave),
                up: outward + sideways * sheet.shingle * rooted + Vec3::Z * sheet.face_forward * beside_face,
                width: width * mix(sheet.root_width, 1.0, rooted) * taper,
                thickness: width
                    * sheet.thickness
                    * taper.powf(0.6)
                    * mix(0.25, 1.0, smoothstep(0.0, 0.4, along)),
                along,
            }
        };
        let mut rings: Vec<Ring> = (0..=segments).map(ring).collect();
        lock::drape(self.scalp, &mut rings);
        lock::lock(self.scalp, &rings, seed)
    }
}
