//! How far a baked body, meshed and skinned into the scan's pose, is from the scan.

use std::f32::consts::PI;

use glam::Vec3A;

use super::Scan;
use super::plan::Regions;
use super::warp::Warp;
use crate::body::Field;
use crate::mesher::{self, MeshError, TriangleTree};

/// Metres from the middle of each triangle of either surface to the other, weighted by area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deviation {
    pub mean: f32,
    /// What 95% of the area is within.
    pub most: f32,
    /// The share of the area, in the face, ears and toes, that was not measured.
    pub left_out: f32,
}

impl Deviation {
    pub(super) fn measure(
        scan: &Scan,
        warp: &Warp,
        regions: &Regions,
        field: &Field,
    ) -> Result<Self, MeshError> {
        let mesh = mesher::mesh(field, PI / 32.0)?;
        let vertices =
            |triangle: usize| mesh.triangles[triangle].map(|corner| mesh.vertices[corner as usize]);
        let is_left_out =
            |triangle: usize| regions.contain(middle(vertices(triangle).map(|corner| corner.position)));
        let posed: Vec<[Vec3A; 3]> = (0..mesh.triangles.len())
            .map(|triangle| {
                vertices(triangle).map(|corner| warp.blend(corner.weights).transform_point3a(corner.position))
            })
            .collect();
        let tree = TriangleTree::new(posed.iter().copied());

        let from_scan = scan.triangles.iter().filter_map(|&corners| {
            let (distance, nearest) = tree.nearest(middle(corners))?;
            Some((distance, area(corners), is_left_out(nearest)))
        });
        let to_scan = posed.iter().enumerate().filter_map(|(triangle, &corners)| {
            Some((scan.tree.nearest(middle(corners))?.0, area(corners), is_left_out(triangle)))
        });
        let (skipped, mut samples): (Vec<_>, Vec<_>) = from_scan.chain(to_scan).partition(|sample| sample.2);
        samples.sort_unstable_by(|first, second| first.0.total_cmp(&second.0));
        let [skipped, total] = [&skipped, &samples].map(|all| all.iter().map(|sample| sample.1).sum::<f32>());
        let mut covered = 0.0;
        let most = samples.iter().find(|sample| {
            covered += sample.1;
            covered >= 0.95 * total
        });
        Ok(Self {
            mean: samples.iter().map(|sample| sample.0 * sample.1).sum::<f32>() / total,
            most: most.map_or(0.0, |sample| sample.0),
            left_out: skipped / (skipped + total),
        })
    }
}

fn middle([a, b, c]: [Vec3A; 3]) -> Vec3A {
    (a + b + c) / 3.0
}

fn area([a, b, c]: [Vec3A; 3]) -> f32 {
    (b - a).cross(c - a).length() / 2.0
}
