//! How far each texel of a body is from a scan, and the heights that bring it nearer.

use glam::Vec3A;

use super::config::Regions;
use super::scan::Scan;
use super::scan_pose::ScanPose;
use crate::body::{Chain, Field, Polar, PolarGrid};
use crate::catalog::anatomy::Buried;
use crate::maths::{MIRROR_3A, mix, smoothstep};

/// No flesh is this many metres from its core.
const LONGEST_RAY: f32 = 0.45;
/// The fraction of a gap that one round closes. It is under 1 because, where two chains blend, both move the
/// surface.
const RELAXATION: f32 = 0.85;
/// Texels of blur after each round, so that the scan's own flat facets do not show in the result.
const FINAL_BLUR: f32 = 0.55;

/// The blur at bent joints and seams, in radii of the chain.
const JOINT_BLUR: f32 = 0.3;

/// A scan, and the body that is being fitted to it.
pub(super) struct HeightFit<'a> {
    pub scan: &'a Scan,
    pub scan_pose: &'a ScanPose,
    pub regions: &'a Regions,
    pub field: &'a Field,
}

/// How many metres each texel of a chain lies inside its parent or a child. It is negative where the texel is
/// outside them all.
pub(super) fn depths(field: &Field, index: usize) -> Vec<f32> {
    let parent = |child: usize| field.chains[child].layout.link.map(|link| link.parent);
    let joined = (0..field.chains.len())
        .filter(|&other| parent(other) == Some(index) || parent(index) == Some(other));
    let depth = |point: Vec3A| {
        let point = point.with_x(point.x.abs());
        joined
            .clone()
            .map(|other| -field.chains[other].distance(point))
            .fold(f32::MIN, f32::max)
    };
    field.chains[index]
        .texel_points()
        .into_iter()
        .map(depth)
        .collect()
}

/// Raises a chain's `heights` until the first pole of each of its children lies inside it.
///
/// Widening the shoulders to match a broad scan moves the arm's pole out of the trunk. Without this step, the fit
/// would get it back inside by denting the arm.
pub(super) fn cover_poles(field: &Field, index: usize, heights: &mut [f32]) {
    let host = &field.chains[index];
    let is_child = |chain: &&Chain| {
        chain
            .layout
            .link
            .is_some_and(|link| link.parent == index && link.buried == Buried::Start)
    };
    for child in field.chains.iter().filter(is_child) {
        let pole = child.surface(Polar { u: 0.0, row: 0.0 });
        let beneath = host.surface(host.polar(pole));
        let rise = (pole.distance(beneath).copysign(host.distance(pole)) + 0.5 * fillet(child))
            .max(0.0)
            / host.layout.frame.girth;
        let spread = 1.5 * child.layout.grid.radius * child.layout.frame.girth;
        for (height, mut point) in heights.iter_mut().zip(host.texel_points()) {
            point.x = point.x.abs();
            *height += rise * (-(point.distance(beneath) / spread).powi(2)).exp();
        }
    }
}

/// What one texel's ray found.
#[derive(Clone, Copy, Default)]
struct Gap {
    /// Metres that the texel should grow by.
    length: f32,
    /// The weight of this measurement, from 0 (ignored) to 1.
    trust: f32,
}

impl HeightFit<'_> {
    /// The mean gap in metres, by area.
    pub fn mean_gap(&self) -> f32 {
        let mut sum = 0.0;
        let mut area = f32::MIN_POSITIVE;
        for chain in &self.field.chains {
            let sides = if chain.layout.symmetric { 1.0 } else { 2.0 };
            for gap in self.gaps(chain) {
                let weight = gap.trust * sides * texel_size(&chain.layout.grid).powi(2);
                sum += weight * gap.length.abs();
                area += weight;
            }
        }
        sum / area
    }

    /// Brings a chain's painted `heights`, in its table's millimetres, nearer to the scan.
    ///
    /// Texels that began inside another chain, according to `first_depths`, are kept inside it. Otherwise both
    /// chains would converge on the scan where they overlap, and cross each other many times in place of one clean
    /// seam.
    pub fn improve(&self, index: usize, first_depths: &[f32], blur: f32, heights: &mut Vec<f32>) {
        let chain = &self.field.chains[index];
        let grid = &chain.layout.grid;
        let gaps = self.gaps(chain);
        let fillet = fillet(chain);
        let trust = grid.map(false, |texel| gaps[texel].trust);
        let trusted = grid.map(false, |texel| trust[texel] * gaps[texel].length);
        // Normalised convolution, from wide to narrow: a texel with no measurement takes the value of the nearest
        // texels that have one.
        let mut growth = vec![0.0; gaps.len()];
        for spread in [6.0, 2.5, 1.0] {
            const PRIOR_WEIGHT: f32 = 0.02;
            let [sum, weight] =
                [&trusted, &trust].map(|map| grid.blur(map, spread * blur * texel_size(grid)));
            growth = grid.map(false, |texel| {
                (sum[texel] + PRIOR_WEIGHT * growth[texel]) / (weight[texel] + PRIOR_WEIGHT)
            });
        }
        let depths = depths(self.field, index);
        for (texel, depth) in depths.iter().enumerate() {
            if self.is_near_buried_pole(index, grid.place(texel).row) {
                // Keep it inside, but no deeper than it began: shortening a ray that runs along the host's surface
                // would make a pit.
                growth[texel] += (depth - first_depths[texel].min(0.5 * fillet)).min(0.0);
            } else if first_depths[texel] > 0.0 {
                // The step is limited, or it would leave a groove wherever the other chain has shrunk.
                growth[texel] +=
                    (depth - first_depths[texel].min(fillet)).clamp(-0.15 * fillet, 0.0);
            }
        }
        let points = chain.texel_points();
        let per_metre = RELAXATION / chain.layout.frame.girth;
        let grown = grid.map(false, |texel| {
            heights[texel] + growth[texel] * per_metre * self.regions.paint_share(points[texel])
        });
        // Blur more at bent joints, whose crease would leave a ring round the straightened limb, and at seams,
        // which may cross if they are rough.
        let smoothing = grid.map(chain.layout.symmetric, |texel| {
            let bent = smoothstep(
                0.99,
                0.92,
                self.scan_pose.rigidity(self.field.weights(points[texel])),
            );
            bent + 0.55 * smoothstep(fillet, 0.0, depths[texel].abs())
        });
        let [smoothing, blurred] =
            [&smoothing, &grown].map(|map| grid.blur(map, JOINT_BLUR * grid.radius));
        let smoothed = grid.map(false, |texel| {
            mix(
                grown[texel],
                blurred[texel],
                (1.5 * smoothing[texel]).min(1.0),
            )
        });
        *heights = grid.blur(&smoothed, FINAL_BLUR * texel_size(grid));
    }

    /// Whether a row is by a pole that the mesher needs inside another chain.
    fn is_near_buried_pole(&self, index: usize, row: f32) -> bool {
        let chains = &self.field.chains;
        let grid = &self.field.chains[index].layout.grid;
        let reach = 0.3 * grid.cap_rows as f32;
        let starts_buried = chains[index]
            .layout
            .link
            .is_some_and(|link| link.buried == Buried::Start);
        let mut links = chains.iter().filter_map(|chain| chain.layout.link);
        (row < reach && starts_buried)
            || (row > grid.last_row() - reach
                && links.any(|link| link.parent == index && link.buried == Buried::ParentEnd))
    }

    fn gaps(&self, chain: &Chain) -> Vec<Gap> {
        let grid = &chain.layout.grid;
        let rays = chain.layout.rays();
        let points = chain.texel_points();
        let mut gaps = vec![Gap::default(); grid.len()];
        let lengths = grid.map(chain.layout.symmetric, |texel| {
            gaps[texel] = self.gap(chain, texel, rays[texel], points[texel]);
            gaps[texel].length
        });
        let trusts = grid.map(chain.layout.symmetric, |texel| gaps[texel].trust);
        lengths
            .into_iter()
            .zip(trusts)
            .map(|(length, trust)| Gap { length, trust })
            .collect()
    }

    /// Casts a texel's ray on the scan's left and right sides, and averages the gaps. `point` is the texel's
    /// present surface point.
    fn gap(
        &self,
        chain: &Chain,
        texel: usize,
        (origin, direction): (Vec3A, Vec3A),
        point: Vec3A,
    ) -> Gap {
        let fillet = fillet(chain);
        let burial = |point: Vec3A| {
            let all = self
                .field
                .sample_within(point, f32::INFINITY)
                .unwrap_or_default();
            (chain.distance(point) - all.distance).max(0.0)
        };
        if self.regions.contain(point) || burial(point) > 2.0 * fillet {
            return Gap::default();
        }
        let weights = self.field.weights(point);
        let cosine = chain.cosine(chain.layout.grid.place(texel));
        let mut sum = Gap::default();
        for (flip, weights) in [(Vec3A::ONE, weights), (MIRROR_3A, weights.mirrored())] {
            let pose = self.scan_pose.blend(weights);
            let from = pose.transform_point3a(origin * flip);
            let along = pose.matrix3 * (direction * flip);
            let Some(hit) = self.scan.skin.tree.cast(from, along, LONGEST_RAY) else {
                continue;
            };
            let exit = origin + direction * hit.distance;
            // Where thighs are joined, a ray runs on through the other.
            let has_crossed = !chain.layout.symmetric && exit.x < -2.0 * fillet;
            if has_crossed || self.scan.skin.is_patch(hit.triangle) {
                continue;
            }
            let buried = burial(exit);

            let trust = smoothstep(0.05, 0.3, hit.facing)
                * smoothstep(fillet, 0.5 * fillet, buried)
                * f32::from(!self.regions.contain(exit));
            sum.length += trust * (hit.distance - origin.distance(point) - buried / cosine);
            sum.trust += trust;
        }
        Gap {
            length: sum.length / sum.trust.max(1e-6),
            trust: sum.trust / 2.0,
        }
    }
}

/// How far, in metres, a chain's surface may lie under the blended one and still be fitted.
fn fillet(chain: &Chain) -> f32 {
    (0.25 * chain.layout.grid.radius).min(14.0) * chain.layout.frame.girth
}

/// The width of a texel, in table millimetres.
fn texel_size(grid: &PolarGrid) -> f32 {
    std::f32::consts::TAU * grid.radius / grid.columns as f32
}
