//! Trims on one wearer: collars, hoods, lapels, pockets, straps, bags, plates and soles.

use glam::Vec3A;

use super::cover::Covers;
use super::half_mesh::HalfMesh;
use super::lattice::Lattice;
use super::trim_placer::{PlacedNode, TrimPlacer};
use super::{FittedGarment, sag_allowance, weights};
use crate::body::{Field, Resolution};
use crate::catalog::garment::{Chart, Trim, TrimShape};
use crate::maths::smoothstep;
use crate::mesher::Point;

/// Square millimetres under which a trim on cloth is left out, at each resolution.
const SMALLEST: [f32; 3] = [0.0, 700.0, 9000.0];

/// Metres by which a trim sinks where it is well covered. Its long quads do not bend as the cloth over them does.
const HIDDEN_SINK: f32 = 0.012;

/// Adds every trim of a garment that is large enough to be seen. `obstacles` holds points of the trims beneath,
/// which straps must pass over; this garment's own are added to it.
pub(super) fn add_all(
    half: &mut HalfMesh,
    fitted: &FittedGarment,
    covers: &Covers,
    body: &Field,
    theta: f32,
    obstacles: &mut Vec<Vec3A>,
) {
    let beneath = obstacles.len();
    let template = &fitted.template;
    let resolution = Resolution::for_theta(theta);
    for (index, (panel, trim)) in template.trims().enumerate() {
        let lattice = &template.lattices[index][resolution as usize];
        let smallest = SMALLEST[resolution as usize] * if template.has_cloth { 1.0 } else { 0.25 };
        let is_painted_instead =
            resolution == Resolution::Far && matches!(trim.shape, TrimShape::Sole { .. });
        let is_painted_instead = is_painted_instead
            || resolution != Resolution::Near && matches!(trim.shape, TrimShape::Button(..));
        let is_seen = lattice.size.element_product() >= smallest && !is_painted_instead;
        let Some(chain) = fitted
            .panels
            .iter()
            .position(|&each| each == panel)
            .filter(|_| is_seen)
        else {
            continue;
        };
        let field = &fitted.field;
        let warp = fitted.warp;
        let has_cloth = template.has_cloth;
        let mut nodes = TrimPlacer {
            field,
            chain,
            warp,
            body,
            has_cloth,
            sag_allowance: sag_allowance(theta),
        }
        .place(trim, lattice);
        if !field.chains[chain].layout.symmetric {
            keep_to_own_leg(&mut nodes, body.crotch());
        }
        stop_at_midplane(&mut nodes, lattice.columns);
        if (!has_cloth || matches!(trim.shape, TrimShape::Cord(..))) && trim.make.rigid.is_none() {
            let depth = trim.make.thickness.unwrap_or(2.0) * field.chains[chain].layout.frame.girth;
            ride_over(
                &mut nodes,
                lattice.columns,
                depth,
                &obstacles[..beneath],
                resolution,
            );
        }
        let is_kept: Vec<bool> = nodes
            .iter()
            .map(|node| covers.keep_margin(node.position, chain) > 0.0)
            .collect();
        if is_kept.contains(&true) {
            let shown = nodes
                .iter()
                .filter(|node| covers.openness(node.position, chain) > 0.6);
            obstacles.extend(
                shown
                    .map(|node| node.position)
                    .filter(|point| point.y > body.crotch()),
            );
            let mesher = TrimMesher {
                fitted,
                body,
                chain,
                trim,
                lattice,
                cell: index,
                resolution,
            };
            mesher.add(half, nodes, &is_kept, covers);
            half.assign_to(chain);
        }
    }
}

/// Lifts each row of a strap or a necklace, `depth` metres thick, over the collars, lapels and belts in its way.
fn ride_over(
    nodes: &mut [PlacedNode],
    columns: usize,
    depth: f32,
    obstacles: &[Vec3A],
    resolution: Resolution,
) {
    const HIGHEST: f32 = 0.022;
    let reach = [0.022_f32, 0.036, 0.0][resolution as usize];
    let (least, most) = nodes
        .iter()
        .fold((Vec3A::MAX, Vec3A::MIN), |(least, most), node| {
            (
                least.min(node.position - 2.0 * reach),
                most.max(node.position + 2.0 * reach),
            )
        });
    let near: Vec<Vec3A> = obstacles
        .iter()
        .copied()
        .filter(|&obstacle| obstacle.clamp(least, most) == obstacle)
        .collect();
    let rise_needed = |node: &PlacedNode| {
        let heights = near.iter().filter_map(|&obstacle| {
            let height = (obstacle - node.position).dot(node.rising);
            let is_in_the_way =
                obstacle.distance_squared(node.position) - height * height < reach * reach;
            (is_in_the_way && height < HIGHEST).then_some(height + depth)
        });
        heights.fold(0.0, f32::max)
    };
    let rises: Vec<f32> = nodes
        .chunks(columns)
        .map(|row| rise_needed(&row[0]).max(rise_needed(&row[columns - 1])))
        .collect();
    for (index, row) in nodes.chunks_mut(columns).enumerate() {
        let beside = [index.wrapping_sub(1), index + 1]
            .map(|next| rises.get(next).copied().unwrap_or_default());
        let rise = rises[index].max(0.5 * (beside[0] + beside[1]));
        for node in row {
            node.position += node.rising * rise;
            node.seat += node.rising * rise;
        }
    }
}

/// Flattens a boot's cuff against its fellow. On the midplane it would be joined to that one, and stretch between the legs.
fn keep_to_own_leg(nodes: &mut [PlacedNode], crotch: f32) {
    for node in nodes.iter_mut().filter(|node| node.seat.y < crotch - 0.2) {
        node.position.x = node.position.x.max(0.001);
        node.seat.x = node.seat.x.max(0.004);
    }
}

/// Slides the nodes that have crossed the midplane back along the trim, to lie on it.
fn stop_at_midplane(nodes: &mut [PlacedNode], columns: usize) {
    let before = nodes.to_vec();
    for (index, node) in nodes
        .iter_mut()
        .enumerate()
        .filter(|(_, node)| node.position.x < 0.0)
    {
        let neighbours =
            [index.wrapping_sub(columns), index + columns].map(|next| before.get(next));
        if let Some(next) = neighbours
            .into_iter()
            .flatten()
            .find(|next| next.position.x > 0.0)
        {
            let share = node.position.x / (node.position.x - next.position.x);
            node.position = node.position.lerp(next.position, share);
            node.seat = node.seat.lerp(next.seat, share);
            node.share = node.share.lerp(next.share, share);
        }
        node.position.x = 0.0;
        node.seat.x = 0.0;
    }
}

/// Turns one trim's placed nodes into triangles.
struct TrimMesher<'a> {
    fitted: &'a FittedGarment<'a>,
    body: &'a Field,
    chain: usize,
    trim: &'a Trim,
    lattice: &'a Lattice,
    cell: usize,
    resolution: Resolution,
}

impl TrimMesher<'_> {
    /// For each node, the way across the lattice and the way along it.
    fn directions(&self, nodes: &[PlacedNode]) -> Vec<[Vec3A; 2]> {
        let columns = self.lattice.columns;
        let rows = self.lattice.rows();
        let at = |row: usize, column: usize| {
            nodes[row.min(rows - 1) * columns + column.min(columns - 1)].position
        };
        let directions = |index: usize| {
            let row = index / columns;
            let column = index % columns;
            [
                at(row, column + 1) - at(row, column.saturating_sub(1)),
                at(row + 1, column) - at(row.saturating_sub(1), column),
            ]
        };
        (0..nodes.len()).map(directions).collect()
    }

    fn vertex(
        &self,
        half: &mut HalfMesh,
        node: &PlacedNode,
        point: Point,
        along: Vec3A,
        openness: f32,
    ) -> u32 {
        let make = &self.trim.make;
        let atlas = &self.fitted.template.atlas;
        let mut weights = match make.rigid {
            Some(bone) => weights::rigid(bone),
            None => weights::of_cloth(
                self.fitted,
                self.chain,
                node.seat.max(Vec3A::new(0.0, 0.0, f32::MIN)),
                self.body,
            ),
        };
        if let Some(bone) = make.swings {
            weights = weights::shared(weights, smoothstep(0.0, 0.6, node.share.y), [(bone, 1.0)]);
        }
        // A print runs up and down a flat trim as it does the cloth round it.
        let pattern_uv = match self.trim.shape {
            TrimShape::Strip(Chart::Front | Chart::Back, _) => point.position.truncate(),
            _ => node.share * self.lattice.size * 0.001,
        };
        half.add(
            point,
            along,
            [atlas.uv(&atlas.trims[self.cell], node.share), pattern_uv],
            weights,
            openness,
        )
    }

    /// Adds the trim's top, and a wall round each border that is deep enough to be seen.
    fn add(
        &self,
        half: &mut HalfMesh,
        mut nodes: Vec<PlacedNode>,
        is_kept: &[bool],
        covers: &Covers,
    ) {
        let columns = self.lattice.columns;
        let rows = self.lattice.rows();
        let directions = self.directions(&nodes);
        let facing: f32 = directions
            .iter()
            .zip(&nodes)
            .map(|([across, along], node)| across.cross(*along).dot(node.rising))
            .sum();
        let mut normals = Vec::with_capacity(nodes.len());
        for (node, [across, along]) in nodes.iter_mut().zip(&directions) {
            let hidden = smoothstep(8.0, 40.0, covers.depth(node.position, self.chain));
            node.position =
                covers.press(node.position, self.chain) - node.rising * HIDDEN_SINK * hidden;
            let level = Vec3A::new(f32::from(node.position.x != 0.0), 1.0, 1.0);
            let normal = (across.cross(*along) * facing * level).try_normalize();
            normals.push(normal.or(node.rising.try_normalize()).unwrap_or(Vec3A::Y));
        }
        let positions = nodes.iter().map(|node| node.position);
        let in_the_open = self
            .fitted
            .field
            .openness(positions.zip(normals.iter().copied()));
        let mut tops = Vec::with_capacity(nodes.len());
        for (index, (node, [_, along])) in nodes.iter().zip(&directions).enumerate() {
            let normal = normals[index];
            let openness = (0.8 + 0.2 * normal.dot(node.rising)) * in_the_open[index].max(0.5);
            tops.push((
                self.vertex(
                    half,
                    node,
                    Point {
                        position: node.position,
                        normal,
                    },
                    *along,
                    openness,
                ),
                normal,
            ));
        }
        let is_shown = |corners: &[usize]| {
            corners.iter().any(|&corner| is_kept[corner])
                && corners.iter().any(|&corner| nodes[corner].position.x > 0.0)
        };
        let quad = |half: &mut HalfMesh, [a, b, c, d]: [u32; 4]| {
            let pair = if facing > 0.0 {
                [[a, b, c], [a, c, d]]
            } else {
                [[c, b, a], [d, c, a]]
            };
            half.triangles
                .extend(pair.map(|corners| (corners, self.trim.sides)));
        };
        for first in (0..nodes.len() - columns).filter(|first| (first + 1) % columns != 0) {
            let corners = [first, first + 1, first + columns + 1, first + columns];
            if is_shown(&corners) {
                quad(half, corners.map(|corner| tops[corner].0));
            }
        }

        // Each border is its nodes, in the winding of the quads beside it; the lattice axis that leaves the
        // trim there; and that axis's sign.
        let borders: [(Vec<usize>, usize, f32); 4] = [
            ((0..columns).collect(), 1, -1.0),
            ((1..=rows).map(|row| row * columns - 1).collect(), 0, 1.0),
            ((nodes.len() - columns..nodes.len()).rev().collect(), 1, 1.0),
            ((0..rows).rev().map(|row| row * columns).collect(), 0, -1.0),
        ];
        let walled = match self.trim.shape {
            TrimShape::Sole { .. } => 0,
            TrimShape::Button(..) => 2,
            TrimShape::Collar(_) => 3,
            _ => 4,
        };
        for (border, axis, sign) in borders
            .into_iter()
            .take(walled)
            .skip(usize::from(walled == 2))
        {
            let least = [0.0012, 0.0045, 0.02][self.resolution as usize];
            if !border
                .iter()
                .any(|&index| self.depth(&nodes[index]) > least)
            {
                continue;
            }
            let mut feet: Vec<Option<u32>> = vec![None; border.len()];
            for (at, pair) in border
                .windows(2)
                .enumerate()
                .filter(|(_, pair)| is_shown(pair))
            {
                let [from, to] = [at, at + 1].map(|at| {
                    let index = border[at];
                    let node = &nodes[border[at]];
                    *feet[at].get_or_insert_with(|| {
                        let down = if walled == 3 {
                            tops[index].1
                        } else {
                            node.rising
                        };
                        let level = Vec3A::new(f32::from(node.position.x != 0.0), 1.0, 1.0);
                        let mut position = node.position - down * level * self.depth(node);
                        position.x = position.x.max(node.position.x.min(0.001));
                        let away =
                            (directions[index][axis] * sign).reject_from_normalized(down) * level;
                        let normal = away.try_normalize().unwrap_or(tops[index].1);
                        self.vertex(half, node, Point { position, normal }, down, 0.55)
                    })
                });
                quad(half, [tops[pair[1]].0, tops[pair[0]].0, from, to]);
            }
        }
    }

    /// The depth of the rim at a node, in metres.
    fn depth(&self, node: &PlacedNode) -> f32 {
        let girth = self.fitted.field.chains[self.chain].layout.frame.girth;
        match (&self.trim.shape, self.trim.make.thickness) {
            (_, Some(thickness)) => thickness * girth,
            (TrimShape::Collar(_) | TrimShape::Button(..), None) => 2.0 * girth,
            (_, None) => node.position.distance(node.seat) + 0.0005,
        }
    }
}
