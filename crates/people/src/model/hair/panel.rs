//! A whole sheet of a layer as one surface.

use glam::{Vec2, Vec3};

use super::HairPiece;
use super::layer::{CombedSheet, OVER_CLOTHES};
use super::path::{Path, PathNode};
use crate::catalog::hair::StrandLayout;
use crate::maths::{mix, smoothstep};
use crate::model::head::patch::{Patch, PatchPoint, share};
use crate::paint::LOCK_SLOTS;

impl<'a> CombedSheet<'a, '_> {
    /// The sheet as one surface, textured as locks: a dark backing under the locks, or in the distance their
    /// replacement.
    pub(super) fn panel(&self, lift: f32, shorter: f32, openness: f32) -> HairPiece<'a> {
        let layer = self.layer;
        let scalp = self.groom.scalp;
        let (breadth, across) = self.surface.breadth(layer.span);
        let strands = self.groom.strands(&layer.lock.strands);
        let columns = scalp.detail.steps((breadth / 24.0) as usize, 2);
        let rows = scalp
            .detail
            .steps(11, if self.surface.hangs { 5 } else { 4 });
        let path = |column: usize| {
            let strand = self.surface.strand(across(share(column, columns)));
            let end = self.end(&strand, layer.span, shorter);
            let mut path = Path::new(rows, |share| {
                // Rows crowd toward the root, where the skull curves.
                let share = if self.surface.hangs {
                    share * mix(share, 1.0, 0.6)
                } else {
                    share
                };
                let lift = (lift + scalp.sag(rows)) * smoothstep(0.0, 0.1, share)
                    + layer.flick.min(0.0) * share.powi(6);
                let (centre, up) = self
                    .surface
                    .place(&strand, mix(layer.span.0, end, share), lift);
                PathNode {
                    centre,
                    up,
                    girth: 1.0,
                }
            });
            self.drape(&mut path, OVER_CLOTHES + lift);
            path
        };
        let paths: Vec<Path> = (0..=columns).map(path).collect();
        let distances: Vec<Vec<f32>> = paths.iter().map(Path::distances).collect();
        let locks = breadth * layer.overlap / layer.lock.width;
        let slots = match strands.weave {
            StrandLayout::Straight => locks / LOCK_SLOTS as f32,
            StrandLayout::Twisted
            | StrandLayout::Plaited
            | StrandLayout::Rippled
            | StrandLayout::Spiralled => 0.5 * locks,
            StrandLayout::Coiled => breadth / strands.repeat,
        };
        let patch = Patch::new(rows + 1, columns + 1, |row, column| {
            let PathNode { mut centre, up, .. } = paths[column].0[row];
            // Sheets meet at the back of the head.
            centre.x *= f32::from(centre.x.abs() > 12.0 || centre.z > -50.0);
            let uv = Vec2::new(
                slots * share(column, columns),
                distances[column][row] / strands.repeat,
            );
            PatchPoint {
                position: centre,
                normal: up,
                uv,
                openness,
            }
        });
        // Where some columns fall in front of a shoulder and some behind, the surface is split and its edges
        // thinned.
        let is_parted = |a: Vec3, b: Vec3| a.y < -110.0 && (a.z - b.z).abs() > 55.0;
        let end = |column: usize| paths[column.min(columns)].0[rows].centre;
        let fullness = (0..patch.points.len()).map(|index| {
            let row = index / (columns + 1);
            let column = index % (columns + 1);
            match is_parted(end(column.saturating_sub(1)), end(column + 1))
                && !scalp.detail.is_far()
            {
                true => smoothstep(-110.0, -40.0, patch.points[index].position.y),
                false if row == 0 && !scalp.detail.is_far() || row == rows && !layer.tied => 0.3,
                false => 1.0,
            }
        });
        let fullness = fullness.collect();
        let patch = patch.torn(is_parted).smoothed(0.4);
        HairPiece {
            is_wisp: false,
            patch,
            fullness,
            strands: &layer.lock.strands,
            rig: self.rig,
        }
    }
}
