//! How far a baked body, meshed and skinned into the scan's pose, is from the scan.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use super::config::Regions;
use super::scan::Scan;
use super::scan_pose::ScanPose;
use super::triangle::{Triangle, area, middle, normal};
use crate::body::Field;
use crate::catalog::Bone;
use crate::maths::TriangleTree;
use crate::mesher::{self, MeshError};

/// The square metres of either surface that may be farther off than [`Deviation::worst`].
const WORST_AREA: f32 = 0.001;
/// How many of a scan's faces are measured from.
const MOST_SAMPLES: usize = 100_000;
/// Metres beyond which a fit is bad.
const MEAN_LIMIT: f32 = 0.004;
const WORST_LIMIT: f32 = 0.025;
const FACE_LIMIT: f32 = 0.012;

/// Metres from the middle of each triangle of either surface to the other, weighted by area.
#[derive(Clone, Copy, Debug)]
pub struct Deviation {
    /// The mean, leaving out the regions that are not baked.
    pub mean: f32,
    /// The distance that 95% of that area is within.
    pub most: f32,
    /// The share of the area that is in those regions.
    pub left_out: f32,
    /// The distance that all but 10 cm² of it is within. This catches a small dent, which hardly moves the mean.
    pub worst: f32,
    /// The bone under most of those 10 cm².
    pub worst_bone: Bone,
    /// The mean from Flaneur's own face to the scan, which shows whether the head is in its place.
    pub face: f32,
}

struct DistanceSample {
    distance: f32,
    area: f32,
    /// The baked triangle that it is on, or nearest to.
    triangle: usize,
    /// Whether it is on the scan and within the face's region, as a longer chin is.
    is_on_face: bool,
    /// Whether it is on the scan and under the baked skin, as the bottom of a crease is.
    is_hollow: bool,
}

impl Deviation {
    /// A score to compare fits by; lower is better. 1 mm of worst error counts as 0.02 mm of mean error.
    pub(super) fn cost(&self) -> f32 {
        self.mean + 0.02 * self.worst
    }

    /// Refuses a bad fit, by each measure that is over its limit.
    pub(super) fn check(&self) -> Result<(), String> {
        let faults: Vec<String> = [
            ("the mean error".into(), self.mean, MEAN_LIMIT),
            (
                format!("the worst error, at {},", self.worst_bone.name()),
                self.worst,
                WORST_LIMIT,
            ),
            ("the face's error".into(), self.face, FACE_LIMIT),
        ]
        .into_iter()
        .filter(|(_, metres, limit)| !(0.0..=*limit).contains(metres))
        .map(|(name, metres, limit)| {
            format!(
                "{name} is {:.1} mm, over the limit of {:.0}",
                1000.0 * metres,
                1000.0 * limit
            )
        })
        .collect();
        if faults.is_empty() {
            Ok(())
        } else {
            Err(faults.join("; "))
        }
    }

    pub(super) fn measure(
        scan: &Scan,
        scan_pose: &ScanPose,
        regions: &Regions,
        field: &Field,
    ) -> Result<Self, MeshError> {
        let mesh = mesher::mesh(field, PI / 32.0)?;
        let vertices =
            |triangle: usize| mesh.triangles[triangle].map(|corner| mesh.vertices[corner as usize]);
        let at_rest = |sample: &DistanceSample| {
            middle(vertices(sample.triangle).map(|corner| corner.position))
        };
        let posed: Vec<Triangle> = (0..mesh.triangles.len())
            .map(|triangle| {
                vertices(triangle).map(|corner| {
                    scan_pose
                        .blend(corner.weights)
                        .transform_point3a(corner.position)
                })
            })
            .collect();
        let tree = TriangleTree::new(posed.iter().copied());

        let to_rest = scan_pose.root.inverse();
        let step = scan.skin.faces().len().div_ceil(MOST_SAMPLES).max(1);
        let from_scan = scan.skin.faces().iter().step_by(step).filter_map(|&face| {
            let (distance, triangle) = tree.nearest(middle(face))?;
            let is_hollow =
                (middle(face) - middle(posed[triangle])).dot(normal(posed[triangle])) < 0.0;
            let is_on_face = regions.is_face(to_rest.transform_point3a(middle(face)));
            Some(DistanceSample {
                distance,
                area: step as f32 * area(face),
                triangle,
                is_on_face,
                is_hollow,
            })
        });
        let to_scan = posed.iter().enumerate().filter_map(|(triangle, &face)| {
            let (distance, nearest) = scan.skin.tree.nearest(middle(face))?;
            (!scan.skin.is_patch(nearest)).then(|| DistanceSample {
                distance,
                area: area(face),
                triangle,
                is_on_face: false,
                is_hollow: false,
            })
        });
        let is_baked =
            |sample: &DistanceSample| !sample.is_on_face && !regions.contain(at_rest(sample));
        let (mut samples, scan_left_out): (Vec<_>, Vec<_>) = from_scan.partition(is_baked);
        let (own_samples, own_left_out): (Vec<_>, Vec<_>) = to_scan.partition(is_baked);
        samples.extend(own_samples);

        let total = area_of(&samples);
        let skipped = area_of(&scan_left_out) + area_of(&own_left_out);
        let mean = mean_distance(&samples);
        let most = least_distance(farthest(&mut samples, 0.05 * total));

        let on_face = own_left_out
            .iter()
            .filter(|sample| regions.is_face(at_rest(sample)));
        let face = mean_distance(on_face);

        // The bottoms of creases are left out of the worst error. If the baked skin wrongly bridges one, its own
        // samples are far from the scan, and still count.
        samples.retain(|sample| !sample.is_hollow);
        let worst = farthest(&mut samples, WORST_AREA);
        let mut by_bone = BTreeMap::<Bone, f32>::new();
        for sample in worst {
            *by_bone
                .entry(vertices(sample.triangle)[0].anchor.bone)
                .or_default() += sample.area;
        }
        let worst_bone = by_bone
            .into_iter()
            .max_by(|first, second| first.1.total_cmp(&second.1));
        Ok(Self {
            mean,
            most,
            face,
            left_out: skipped / (skipped + total),
            worst: least_distance(worst),
            worst_bone: worst_bone.map_or(Bone::Hips, |(bone, _)| bone),
        })
    }
}

fn area_of(samples: &[DistanceSample]) -> f32 {
    samples
        .iter()
        .map(|sample| f64::from(sample.area))
        .sum::<f64>() as f32
}

/// The farthest samples that together cover `area`, farthest first.
fn farthest(samples: &mut [DistanceSample], area: f32) -> &[DistanceSample] {
    samples.sort_unstable_by(|first, second| second.distance.total_cmp(&first.distance));
    let mut covered = 0.0;
    let last = samples.iter().position(|sample| {
        covered += sample.area;
        covered >= area
    });
    &samples[..last.map_or(samples.len(), |last| last + 1)]
}

fn least_distance(farthest: &[DistanceSample]) -> f32 {
    farthest.last().map_or(0.0, |sample| sample.distance)
}

/// 0 if there are no samples.
fn mean_distance<'a>(samples: impl IntoIterator<Item = &'a DistanceSample>) -> f32 {
    let mut sum = 0.0;
    let mut area = f64::MIN_POSITIVE;
    for sample in samples {
        sum += f64::from(sample.distance * sample.area);
        area += f64::from(sample.area);
    }
    (sum / area) as f32
}
