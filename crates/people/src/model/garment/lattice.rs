//! A trim as a grid of nodes, each anchored at a (u, v) of its panel, so that it follows every wearer.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3A};

use super::chart::{ClothPoint, cast, place_of, surface};
use super::mask::CutEdge;
use crate::body::{Chain, Resolution};
use crate::catalog::garment::{Chart, Panel, Removed, Trim, TrimShape};
use crate::maths::{Curve, find_root, mix};

/// Millimetres that a lattice's straight edges may depart from the surface, at each resolution.
const SAG: [f32; 3] = [0.55, 2.2, 9.0];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LatticeNode {
    /// (u, v) on the standard figure.
    pub place: Vec2,
    /// Millimetres from there. A strip's is its lift, in x; a collar's is outward, up and backward; a
    /// button's is its lift, then sideways and up; and a sole's is outward, then its height over the floor.
    pub offset: Vec3,
    /// How far across and along the trim it is, from 0 to 1.
    pub share: Vec2,
}

pub(super) struct Lattice {
    /// Nodes across.
    pub columns: usize,
    pub nodes: Vec<LatticeNode>,
    /// Millimetres across and along.
    pub size: Vec2,
}

/// Lays out the nodes of trims over one panel of the standard figure.
struct LatticeBuilder<'a> {
    chain: &'a Chain,
    resolution: Resolution,
    /// Millimetres between nodes.
    step: f32,
}

impl Lattice {
    pub fn new(panel: &Panel, chain: &Chain, trim: &Trim, resolution: Resolution) -> Self {
        let step = (8.0 * SAG[resolution as usize] * chain.layout.grid.radius).sqrt();
        let builder = LatticeBuilder {
            chain,
            resolution,
            step,
        };
        let rows = match &trim.shape {
            TrimShape::Strip(chart, rungs) => builder.strip(*chart, rungs, trim.make.bulge),
            TrimShape::Cord(chart, path, width) => builder.cord(*chart, path, *width, trim),
            TrimShape::Collar(profiles) => builder.collar(panel, profiles),
            TrimShape::Button(chart, at, radius) => builder.button(*chart, (*at).into(), *radius),
            TrimShape::Sole { height, welt, .. } => builder.sole(*height, *welt),
        };
        let columns = rows[0].len();
        let mut nodes = rows.concat();
        let is_swept = !matches!(trim.shape, TrimShape::Strip(..) | TrimShape::Cord(..));
        let apart = |from: &LatticeNode, to: &LatticeNode| {
            let swept = if is_swept {
                from.offset.distance(to.offset)
            } else {
                0.0
            };
            builder.apart(from.place, to.place).hypot(swept)
        };
        // Shares are cumulative lengths: along the mean of the two sides, and across the widest row.
        let running = |steps: Vec<f32>| {
            let total = steps.iter().sum::<f32>().max(1e-3);
            let sums = steps.iter().scan(0.0, |sum, step| {
                *sum += step / total;
                Some(*sum)
            });
            (
                total,
                std::iter::once(0.0).chain(sums).collect::<Vec<f32>>(),
            )
        };
        let across = rows.iter().map(|row| {
            running(
                row.windows(2)
                    .map(|pair| apart(&pair[0], &pair[1]))
                    .collect(),
            )
        });
        let (width, across) = across
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("a trim has rows");
        let step = |pair: &[Vec<LatticeNode>]| {
            [0, columns - 1]
                .map(|side| apart(&pair[0][side], &pair[1][side]) / 2.0)
                .iter()
                .sum()
        };
        let (length, along) = running(rows.windows(2).map(step).collect());
        for (index, node) in nodes.iter_mut().enumerate() {
            node.share = Vec2::new(across[index % columns], along[index / columns]);
        }
        Self {
            columns,
            nodes,
            size: Vec2::new(width, length),
        }
    }

    pub fn rows(&self) -> usize {
        self.nodes.len() / self.columns
    }
}

/// `count + 1` shares from 0 to 1.
fn shares(count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..=count).map(move |index| index as f32 / count as f32)
}

impl LatticeBuilder<'_> {
    /// Millimetres between two places, as (u, v).
    fn apart(&self, from: Vec2, to: Vec2) -> f32 {
        surface(self.chain, from).distance(surface(self.chain, to)) / self.chain.layout.frame.girth
    }

    /// The length in millimetres of a path that runs from 0 to 1.
    fn length(&self, path: impl Fn(f32) -> Vec2) -> f32 {
        let places: Vec<Vec2> = shares(8).map(path).collect();
        places
            .windows(2)
            .map(|pair| self.apart(pair[0], pair[1]))
            .sum()
    }

    fn steps(&self, length: f32) -> usize {
        ((length / self.step).ceil() as usize).clamp(1, 48)
    }

    /// Each column's share of the width and of the bulge. Half a profile starts at its crest.
    fn profile(&self, width: f32, bulge: f32, is_half: bool) -> Vec<(f32, f32)> {
        if bulge == 0.0 {
            return shares(self.steps(width))
                .map(|share| (share, 0.0))
                .collect();
        }
        let least = [
            if width > 12.0 { 5 } else { 3 },
            3 - usize::from(width < 12.0),
            2,
        ][self.resolution as usize];
        let column = |share: f32| {
            let (sin, cos) = (PI * if is_half { 0.5 + 0.5 * share } else { share }).sin_cos();
            (if is_half { -cos } else { 0.5 - 0.5 * cos }, sin)
        };
        shares(self.steps(1.3 * width).max(least))
            .map(column)
            .collect()
    }

    fn strip(&self, chart: Chart, rungs: &[[f32; 5]], bulge: f32) -> Vec<Vec<LatticeNode>> {
        let place = |rung: [f32; 5], across: f32| {
            cast(
                self.chain,
                chart,
                Vec2::from_slice(&rung).lerp(Vec2::from_slice(&rung[2..]), across),
            )
        };
        let between = |pair: &[[f32; 5]], along: f32| {
            [0, 1, 2, 3, 4].map(|at| mix(pair[0][at], pair[1][at], along))
        };
        let width = rungs
            .iter()
            .map(|&rung| self.length(|across| place(rung, across)))
            .fold(0.0, f32::max);
        let is_half =
            matches!(chart, Chart::Front | Chart::Back) && rungs.iter().all(|rung| rung[0] == 0.0);
        let profile = self.profile(width, bulge, is_half);
        let mut all = vec![rungs[0]];
        for pair in rungs.windows(2) {
            let length = self.length(|along| place(between(pair, along), 0.5));
            all.extend(
                shares(self.steps(length))
                    .skip(1)
                    .map(|along| between(pair, along)),
            );
        }
        // The bulge shrinks toward the ends, with the square of the lift.
        let highest = rungs.iter().map(|rung| rung[4]).fold(0.1, f32::max);
        let row = |rung: [f32; 5]| {
            let node = |&(across, rise): &(f32, f32)| {
                let lift = rung[4] + bulge * rise * (rung[4] / highest).powi(2);
                LatticeNode {
                    place: place(rung, across),
                    offset: Vec3::X * lift,
                    ..LatticeNode::default()
                }
            };
            profile.iter().map(node).collect()
        };
        all.into_iter().map(row).collect()
    }

    fn cord(
        &self,
        chart: Chart,
        path: &[[f32; 3]],
        width: f32,
        trim: &Trim,
    ) -> Vec<Vec<LatticeNode>> {
        let curve = Curve::even(path.iter().map(|&point| Vec3::from(point)));
        let girth = self.chain.layout.frame.girth;
        let place = |along: f32| cast(self.chain, chart, curve.at(along).truncate());
        let length = self.length(place);
        let beads = trim
            .make
            .beads
            .filter(|_| self.resolution == Resolution::Near);
        let least = (path.len() - 1) * (2 - usize::from(self.resolution != Resolution::Near));
        let count = beads.map_or(self.steps(1.2 * length).max(least), |size| {
            3 * ((length / size) as usize).clamp(1, 60)
        });
        let profile = self.profile(width, trim.make.bulge, false);
        let row = |(index, along): (usize, f32)| {
            let [before, here, after] =
                [-0.01, 0.0, 0.01].map(|step| surface(self.chain, place(along + step)));
            let normal = self
                .chain
                .sample(here, f32::INFINITY)
                .map_or(Vec3A::Z, |(sample, _)| sample.gradient);
            let mut side = normal.cross(after - before).normalize_or_zero();
            // An end on the midplane is mitred, to meet its mirror image.
            let is_mitred = self.chain.layout.symmetric && here.x.abs() < 5e-4;
            if is_mitred {
                let heading = (after - before).normalize_or_zero();
                side = (side - heading * side.x / heading.x.abs().max(0.3).copysign(heading.x))
                    * Vec3A::new(0.0, 1.0, 1.0);
            }
            let fullness = if beads.is_some() && index % 3 == 0 {
                0.3
            } else {
                1.0
            };
            let node = |&(across, rise): &(f32, f32)| LatticeNode {
                place: place_of(
                    self.chain,
                    here + side * ((across - 0.5) * width * fullness * girth),
                ),
                offset: Vec3::X * (curve.at(along).z + trim.make.bulge * rise * fullness),
                ..LatticeNode::default()
            };
            profile.iter().map(node).collect()
        };
        shares(count).enumerate().map(row).collect()
    }

    fn collar(&self, panel: &Panel, profiles: &[(f32, Vec<[f32; 3]>)]) -> Vec<Vec<LatticeNode>> {
        const SAMPLES: usize = 48;
        let neckline = panel
            .cuts
            .iter()
            .rfind(|(removed, _)| matches!(removed, Removed::Neckline { .. }));
        let edge = CutEdge::new(self.chain, &neckline.expect("validated with the garment").0);
        let grid = &self.chain.layout.grid;
        let span = (profiles[0].0, profiles[profiles.len() - 1].0);
        let place = |angle: f32| {
            let u = angle / 360.0;
            let inside = |v: f32| {
                edge.distance(&ClothPoint::new(
                    self.chain,
                    u,
                    surface(self.chain, Vec2::new(u, v)),
                ))
            };
            Vec2::new(
                u,
                find_root(
                    inside,
                    grid.v_at(grid.last_row()),
                    grid.core.1 - 200.0,
                    0.05,
                ),
            )
        };
        // Rows are spread by length, so that a deep neckline's front is not left to one long edge.
        let mut run = (0.0, place(span.0));
        let angles = Curve::monotone(shares(SAMPLES).map(|share| {
            let angle = mix(span.0, span.1, share);
            run = (run.0 + self.apart(run.1, place(angle)) + 1e-3, place(angle));
            (run.0, angle)
        }));
        let points = profiles[0].1.len();
        let level = self.resolution as usize;
        let component = |point: usize, axis: usize| {
            Curve::monotone(
                profiles
                    .iter()
                    .map(|(angle, profile)| (*angle, profile[point][axis])),
            )
        };
        let curves: Vec<_> = (0..points)
            .map(|point| [0, 1, 2].map(|axis| component(point, axis)))
            .collect();
        let across = [points + points / 2, points - 1, (points - 1).div_ceil(2)][level];
        let row = |along: f32| {
            let angle = if along == 0.0 {
                span.0
            } else {
                angles.at(along * run.0)
            };
            let profile = Curve::even(
                curves
                    .iter()
                    .map(|axes| Vec3::from(axes.each_ref().map(|curve| curve.at(angle)))),
            );
            let place = place(angle);
            shares(across)
                .map(|share| LatticeNode {
                    place,
                    offset: profile.at(share),
                    ..LatticeNode::default()
                })
                .collect()
        };
        shares([14, 7, 4][level]).map(row).collect()
    }

    fn button(&self, chart: Chart, at: Vec2, radius: f32) -> Vec<Vec<LatticeNode>> {
        let place = cast(self.chain, chart, at);
        let spoke = |share: f32| {
            let rim = radius * Vec2::from_angle(2.0 * PI * (share + 0.05));
            [Vec3::X * (2.0 + 0.3 * radius), Vec3::new(2.2, rim.x, rim.y)]
                .map(|offset| LatticeNode {
                    place,
                    offset,
                    ..LatticeNode::default()
                })
                .to_vec()
        };
        shares(10).map(spoke).collect()
    }

    fn sole(&self, height: (f32, f32), welt: f32) -> Vec<Vec<LatticeNode>> {
        let layout = &self.chain.layout;
        let girth = self.chain.layout.frame.girth;
        let level = Vec3A::Y * girth * height.0.clamp(10.0, 16.0);
        let [heel, toe] =
            [0.0, 1.0].map(|along| layout.on_core(along) * Vec3A::new(1.0, 0.0, 1.0) + level);
        let ahead = (toe - heel).normalize_or_zero();
        let round = [7, 4, 2][self.resolution as usize];
        let straight = [11, 4, 1][self.resolution as usize];
        // Each is how far along the foot a ray starts, and its angle from straight ahead.
        let side = |start: f32| {
            let fan = shares(round).map(move |share| (1.0 - start, PI * (start + share - 0.5)));
            let run = shares(straight).skip(1).take(straight - 1);
            fan.chain(run.map(move |share| (mix(1.0 - start, start, share), PI * (start + 0.5))))
        };
        let row = |(along, angle): (f32, f32)| {
            let origin = heel.lerp(toe, along);
            let ray = ahead * angle.cos() + Vec3A::Y.cross(ahead) * angle.sin();
            let reach = find_root(
                |reach| self.chain.distance(origin + ray * reach),
                0.0,
                0.15,
                1e-4,
            );
            let place = place_of(self.chain, origin + ray * reach);
            let top = mix(height.1, height.0, (1.7 * along - 0.25).clamp(0.0, 1.0));
            let profile = [
                (welt - 9.0, 0.0),
                (welt, 1.5),
                (welt, top - 1.5),
                (welt - 6.0, top + 1.0),
            ];
            profile
                .map(|(out, up)| LatticeNode {
                    place,
                    offset: Vec3::new(out, up, 0.0),
                    ..LatticeNode::default()
                })
                .to_vec()
        };
        side(0.0)
            .chain(side(1.0))
            .chain(side(0.0).take(1))
            .map(row)
            .collect()
    }
}
