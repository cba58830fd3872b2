//! A garment's detail and print maps. They hold no dye, so every wearer shares them.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3A};
use image::RgbaImage;

use super::atlas::BLEED;
use super::canvas::GarmentCanvas;
use super::chart::{ClothPoint, surface};
use super::marks::{ClothTexel, FinishBrush, Marks};
use super::mask::CutEdge;
use super::picture;
use super::template::{Template, standard_figure};
use super::trim_placer::{PlacedNode, TrimPlacer};
use super::warp::TrunkWarp;
use crate::body::Resolution;
use crate::catalog::Shapes;
use crate::catalog::garment::{Fabric, Garment, TrimShape};
use crate::maths::{smoothstep, wrapped};
use crate::paint::{Cloth, PackedPicture};

/// The finest texel at each resolution, in millimetres.
const FINEST: [f32; 3] = [0.0, 3.5, 9.0];
/// How far, in millimetres, a trim's shadow reaches over the cloth.
const SHADOW: f32 = 12.0;
/// From the middle distance relief does not bend the light, so creases shade the colour this many times as much.
const MIDDLE_SHADE: f32 = 1.4;

pub(super) struct GarmentMaps {
    pub detail: Arc<PackedPicture>,
    /// None where no ink would be seen.
    pub print: Option<Arc<PackedPicture>>,
}

struct MapPainter<'a> {
    template: &'a Template,
    fabric: &'a Fabric,
    brush: FinishBrush,
    /// Each trim's nodes on the standard figure.
    trims: Vec<Vec<PlacedNode>>,
}

/// `creases` are painted in, as they are when standing.
pub(super) fn maps(
    shapes: &Shapes,
    garment: &Garment,
    template: &Template,
    resolution: Resolution,
    creases: Option<RgbaImage>,
) -> GarmentMaps {
    let mut canvas = GarmentCanvas::new(
        template.atlas.size,
        garment.texel.max(FINEST[resolution as usize]),
    );
    let fabric = shapes.wardrobe.fabric(garment);
    let body = &standard_figure(shapes);
    let trims = template
        .trims()
        .zip(&template.lattices)
        .map(|((chain, trim), lattices)| {
            let placer = TrimPlacer {
                field: &template.field,
                chain,
                warp: TrunkWarp::NONE,
                body,
                has_cloth: template.has_cloth,
                sag_allowance: 0.0,
            };
            placer.place(trim, &lattices[0])
        });
    // In the distance stitches only darken the cloth, so most garments need no print map.
    let brush = FinishBrush {
        texel: canvas.texel.max_element(),
        thread: fabric.thread.filter(|_| resolution == Resolution::Near),
    };
    let painter = MapPainter {
        template,
        fabric,
        brush,
        trims: trims.collect(),
    };
    (0..template.panels.len()).for_each(|panel| painter.panel(panel, &mut canvas));
    (0..template.lattices.len()).for_each(|trim| painter.trim(trim, &mut canvas));
    if let Some(creases) = creases {
        let size = UVec2::from(canvas.detail.dimensions()).as_vec2();
        for (x, y, texel) in canvas.detail.enumerate_pixels_mut() {
            let height = Cloth::crease_in(&creases, (UVec2::new(x, y).as_vec2() + 0.5) / size);
            texel[2] = (f32::from(texel[2])
                * Cloth::fold_tone(MIDDLE_SHADE * fabric.fold_shade, height)
                + 0.5) as u8;
            texel[3] = (f32::from(texel[3]) + 10.0 * height + 0.5) as u8;
        }
    }
    let inked = canvas.print.pixels().filter(|texel| texel[3] > 40).count();
    let is_printed = inked > if resolution == Resolution::Far { 12 } else { 0 };
    let pack = |picture| Arc::new(PackedPicture::new(picture));
    GarmentMaps {
        detail: pack(&canvas.detail),
        print: is_printed.then(|| pack(&canvas.print)),
    }
}

/// The rim of a trim where it meets the cloth, in metres.
struct Rim {
    edges: Vec<[Vec3A; 2]>,
    bounds: (Vec3A, Vec3A),
    sides: [bool; 2],
}

impl Rim {
    fn distance(&self, point: Vec3A) -> Option<f32> {
        let to_edge = |&[from, to]: &[Vec3A; 2]| {
            let share = (point - from).dot(to - from) / (to - from).length_squared().max(1e-9);
            point.distance_squared(from.lerp(to, share.clamp(0.0, 1.0)))
        };
        let is_near = point.cmpgt(self.bounds.0).all() && point.cmplt(self.bounds.1).all();
        is_near.then(|| self.edges.iter().map(to_edge).fold(1.0, f32::min).sqrt())
    }
}

impl MapPainter<'_> {
    /// The rims of a panel's trims.
    fn rims(&self, panel: usize) -> Vec<Rim> {
        let mut rims = Vec::new();
        for (index, (_, trim)) in self
            .template
            .trims()
            .enumerate()
            .filter(|(_, trim)| trim.0 == panel)
        {
            let lattice = &self.template.lattices[index][0];
            let nodes = &self.trims[index];
            let columns = lattice.columns;
            let is_collar = matches!(trim.shape, TrimShape::Collar(_) | TrimShape::Button(..));
            let foot = |node: &PlacedNode| if is_collar { node.position } else { node.seat };
            let borders: [Vec<Vec3A>; 4] = [
                nodes[..columns].iter().map(foot).collect(),
                nodes[nodes.len() - columns..].iter().map(foot).collect(),
                nodes.iter().step_by(columns).map(foot).collect(),
                nodes[columns - 1..]
                    .iter()
                    .step_by(columns)
                    .map(foot)
                    .collect(),
            ];
            let edges = borders
                .iter()
                .flat_map(|border| border.windows(2))
                .map(|pair| [pair[0], pair[1]]);
            let edges: Vec<_> = edges
                .filter(|edge| edge[0].x.max(edge[1].x) > 0.0)
                .collect();
            let margin = SHADOW / 1000.0;
            let bounds = edges
                .iter()
                .flatten()
                .fold((Vec3A::MAX, Vec3A::MIN), |(least, most), &end| {
                    (least.min(end - margin), most.max(end + margin))
                });
            rims.push(Rim {
                edges,
                bounds,
                sides: trim.sides,
            });
        }
        rims
    }

    fn panel(&self, index: usize, canvas: &mut GarmentCanvas) {
        let template = self.template;
        let cell = &self.template.atlas.panels[index];
        if cell.is_empty() {
            return;
        }
        let panel = &template.panels[index];
        let chain = &template.field.chains[index];
        let rims = self.rims(index);
        let layout = &chain.layout;
        let marks = Marks::new(chain, &panel.marks);
        let hemmed = panel.cuts.iter().filter(|(_, hems)| !hems.is_empty());
        let edges: Vec<_> = hemmed
            .map(|(removed, hems)| (CutEdge::new(chain, removed), hems))
            .collect();
        canvas.fill(cell, |place| {
            let place = Vec2::new(wrapped(place.x), place.y);
            if template.rough_mask(index, place) < -BLEED - 2.0 * self.brush.texel {
                return None;
            }
            let point = surface(chain, place);
            let cloth_point = ClothPoint::new(chain, place.x, point);
            let mut paints = self.painted(index, place);
            marks.apply(&cloth_point, self.brush, &mut paints);
            let round = cloth_point.angle.to_radians() * layout.grid.radius;
            let mut slack = 1.0;
            for (edge, hems) in &edges {
                let distance = edge.distance(&cloth_point);
                for (width, finish) in hems.iter() {
                    paints
                        .iter_mut()
                        .for_each(|paint| self.brush.apply(finish, width - distance, round, paint));
                    // Ribbing is taut, so it has no folds.
                    slack *= if finish.rib > 0.0 {
                        smoothstep(-5.0, 15.0, distance - width)
                    } else {
                        1.0
                    };
                }
            }
            for (rim, distance) in rims
                .iter()
                .filter_map(|rim| Some((rim, rim.distance(point)?)))
            {
                let shade = 1.0 - 0.4 * smoothstep(SHADOW, 0.0, 1000.0 * distance).powi(2);
                paints
                    .iter_mut()
                    .zip(rim.sides)
                    .filter(|(_, is_on)| *is_on)
                    .for_each(|(paint, _)| paint.tone *= shade);
            }
            // A panel on the midplane is one piece, so the two sides' folds must agree there.
            slack *= if layout.symmetric {
                smoothstep(0.0, 25.0, cloth_point.position.x.abs())
            } else {
                1.0
            };
            for (paint, folds) in paints.iter_mut().zip(&template.folds[index]) {
                self.fold(
                    paint,
                    folds.height(Vec2::new(round, cloth_point.local.y)) * slack,
                );
            }
            Some(paints)
        });
    }

    /// What a panel's pictures put at (u, v), on the left and the right.
    fn painted(&self, index: usize, place: Vec2) -> [ClothTexel; 2] {
        let panel = &self.template.panels[index];
        let layout = &self.template.field.chains[index].layout;
        if panel.picture.is_none() && panel.heights.is_none() {
            return [ClothTexel::BLANK; 2];
        }
        let image = if layout.symmetric {
            Vec2::new(1.0 - place.x, place.y)
        } else {
            place
        };
        [place, image].map(|own| {
            let mut paint = ClothTexel::BLANK;
            if let Some((painted, false)) = &panel.picture {
                paint.print(picture::colour(painted, &layout.grid, own), 1.0);
            }
            if panel.heights.is_some() {
                // The mesh has the broad shape, and this is what it is too coarse for.
                let step = Vec2::new(1.3 / layout.grid.radius, 8.0);
                let height =
                    |offset: Vec2| picture::height(panel, &layout.grid, place + offset * step);
                paint.relief = height(Vec2::ZERO)
                    - [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
                        .map(height)
                        .iter()
                        .sum::<f32>()
                        / 4.0;
            }
            paint
        })
    }

    fn fold(&self, paint: &mut ClothTexel, height: f32) {
        paint.tone *= Cloth::fold_tone(self.fabric.fold_shade, height);
        paint.relief += height;
    }

    fn trim(&self, index: usize, canvas: &mut GarmentCanvas) {
        let template = self.template;
        let nodes = &self.trims[index];
        let lattice = &self.template.lattices[index][0];
        let (panel, trim) = template
            .trims()
            .nth(index)
            .expect("there is a lattice for each trim");
        let chain = &template.field.chains[panel];
        let columns = lattice.columns;
        let make = &trim.make;
        let marks = Marks::new(chain, &trim.marks);
        let across: Vec<f32> = lattice.nodes[..columns]
            .iter()
            .map(|node| node.share.x)
            .collect();
        let along: Vec<f32> = lattice
            .nodes
            .iter()
            .step_by(columns)
            .map(|node| node.share.y)
            .collect();
        // A border has no rim where it meets its mirror image or its own other end, or is a collar's root.
        let last = nodes.len() - 1;
        let is_joined = |corners: [usize; 2]| {
            corners
                .iter()
                .all(|&corner| nodes[corner].position.x <= 0.0)
        };
        let is_ring = nodes[0]
            .position
            .distance(nodes[last + 1 - columns].position)
            < 0.002;
        let is_rim = [
            !is_joined([0, last + 1 - columns])
                && !matches!(trim.shape, TrimShape::Collar(_) | TrimShape::Button(..)),
            true,
            !is_joined([0, columns - 1]) && !is_ring,
            !is_joined([last + 1 - columns, last]) && !is_ring,
        ];
        canvas.fill(&template.atlas.trims[index], |share| {
            let [(column, right), (row, down)] =
                [(&across, share.x), (&along, share.y)].map(|(knots, share)| {
                    let span = knots
                        .partition_point(|&knot| knot <= share)
                        .clamp(1, knots.len() - 1)
                        - 1;
                    (
                        span,
                        (share - knots[span]) / (knots[span + 1] - knots[span]).max(1e-6),
                    )
                });
            let at = |row: usize, column: usize| nodes[row * columns + column].position;
            let in_column = |column: usize| at(row, column).lerp(at(row + 1, column), down);
            let point = in_column(column).lerp(in_column(column + 1), right);
            let is_swept = !matches!(trim.shape, TrimShape::Strip(..) | TrimShape::Cord(..));
            let width = if is_swept {
                lattice.size.x
            } else {
                1000.0 * in_column(0).distance(in_column(columns - 1))
            };
            let place = share * Vec2::new(width, lattice.size.y);
            let to_rims = [place.x, width - place.x, place.y, lattice.size.y - place.y];
            let nearest = (0..4)
                .filter(|&rim| is_rim[rim])
                .min_by(|&a, &b| to_rims[a].total_cmp(&to_rims[b]))
                .unwrap_or(1);
            let mut paint = ClothTexel::BLANK;
            self.brush.apply(&make.finish, 1e3, place.y, &mut paint);
            for (width, finish) in &make.hems {
                self.brush.apply(
                    finish,
                    width - to_rims[nearest],
                    if nearest < 2 { place.y } else { place.x },
                    &mut paint,
                );
            }
            let ridges = (17.0 * share.x + 2.5 * (place.y / 45.0).sin()).sin()
                * (std::f32::consts::PI * share.x).sin();
            self.fold(&mut paint, make.ripple * ridges);
            let mut paints = [paint; 2];
            marks.apply(
                &ClothPoint::new(chain, chain.polar(point).u, point),
                self.brush,
                &mut paints,
            );
            Some(paints)
        });
    }
}
