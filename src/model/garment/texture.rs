//! A garment's detail map and pattern. They hold no colour, so every wearer shares them whatever the dyes.

use glam::{Vec2, Vec4};
use image::{Rgba, RgbaImage};

use super::folds::Folds;
use super::marks::{Brush, Mark, Paint};
use super::mask::Edge;
use super::template::{Template, spot};
use crate::body::Resolution;
use crate::body::curve::smoothstep;
use crate::catalog::Shapes;
use crate::catalog::garment::{Detail, Garment, Pattern};
use crate::character::WornShape;
use crate::model::{Cloth, atlas};

/// Texels along each side, in close-up and otherwise.
const SIZES: (u32, u32) = (1024, 256);
/// Millimetres painted beyond a cut, for the rim and for filtering.
const BLEED: f32 = 25.0;
const BLANK: Paint = Paint { dyes: Vec2::ZERO, tone: 1.0, relief: 0.0 };

/// The material of a garment as someone wears it.
pub(super) fn cloth(
    shapes: &Shapes,
    worn: &WornShape,
    garment: &Garment,
    template: &Template,
    resolution: Resolution,
) -> Cloth {
    let (fabric, size) = (&garment.fabric, if resolution == Resolution::Near { SIZES.0 } else { SIZES.1 });
    let detail = shapes.derived.get((&worn.mesh, size), || {
        let mut picture = RgbaImage::from_pixel(size, size, encode(BLANK));
        (0..garment.panels.len())
            .for_each(|panel| paint_panel(shapes, garment, template, panel, &mut picture));
        picture
    });
    let tiling = fabric.pattern.map_or(1.0, |Pattern::Stripes { size, .. }| 1000.0 / size);
    Cloth {
        dyes: worn.dyes,
        pattern: fabric.pattern.map(|pattern| shapes.derived.get((&worn.mesh, "pattern"), || tile(pattern))),
        tiling: Vec2::splat(tiling),
        detail: Some(detail),
        sheen: fabric.sheen,
        gloss: fabric.gloss,
        grain: fabric.grain,
    }
}

fn tile(Pattern::Stripes { share, .. }: Pattern) -> RgbaImage {
    const SIZE: u32 = 64;
    RgbaImage::from_fn(SIZE, SIZE, |_, row| {
        let from_middle = ((row as f32 + 0.5) / SIZE as f32 - 0.5).abs();
        Rgba([0, (255.0 * smoothstep(0.01, -0.01, from_middle - share / 2.0)) as u8, 255, 255])
    })
}

fn encode(paint: Paint) -> Rgba<u8> {
    let levels = Vec4::new(
        255.0 * paint.dyes.x,
        255.0 * paint.dyes.y,
        128.0 * paint.tone,
        128.0 + 10.0 * paint.relief,
    );
    Rgba((levels + 0.5).to_array().map(|level| level as u8))
}

/// Paints the left half of a panel and its mirror image, which differs only in how its folds fall.
fn paint_panel(
    shapes: &Shapes,
    garment: &Garment,
    template: &Template,
    index: usize,
    picture: &mut RgbaImage,
) {
    let (panel, chain, size) = (&garment.panels[index], &template.field.chains[index], picture.width());
    let (layout, radius) = (&chain.layout, chain.layout.grid.radius);
    let Some([left, top, right, bottom]) = panel.atlas else { return };
    let details = || {
        panel.details.iter().flat_map(|detail| match detail {
            Detail::Use(name) => shapes.details[name].as_slice(),
            _ => std::slice::from_ref(detail),
        })
    };
    let marks = details().filter_map(|detail| match detail {
        Detail::Mark(chart, outline, finish) => Some(Mark::new(*chart, outline, finish, radius)),
        _ => None,
    });
    let marks: Vec<Mark> = marks.collect();
    let edges: Vec<_> = panel.cuts.iter().map(|cut| (Edge::new(&cut.removes), &cut.hems)).collect();
    let down = -layout.frame.axes.y_axis.y.signum();
    let sides = [1, 2].map(|seed| Folds::new(details(), radius, down, seed));
    let length = layout.grid.v_at(layout.grid.last_row()) - layout.grid.v_at(0.0);
    let brush = Brush { texel: length / ((bottom - top) * size as f32), thread: garment.fabric.thread };
    let texels = |from: f32, to: f32| (from * size as f32) as u32..((to * size as f32) as u32).min(size);

    for (row, column) in
        texels(top, bottom).flat_map(|row| texels(left.max(0.5), right).map(move |column| (row, column)))
    {
        let place = atlas::place_at(layout, (Vec2::new(column as f32, row as f32) + 0.5) / size as f32);
        if template.mask_at(index, place) < -BLEED - brush.texel {
            continue;
        }
        let spot = spot(chain, place.u, chain.surface(place));
        let (round, mut paint) = (spot.angle.to_radians() * radius, BLANK);
        marks.iter().for_each(|mark| mark.apply(&spot, brush, &mut paint));
        let mut slack = 1.0;
        for (edge, hems) in edges.iter().filter(|(_, hems)| !hems.is_empty()) {
            let distance = edge.distance(&spot);
            for (width, finish) in hems.iter() {
                brush.apply(finish, width - distance, round, &mut paint);
                // Ribbing is taut.
                slack *= if finish.rib > 0.0 { smoothstep(-5.0, 15.0, distance - width) } else { 1.0 };
            }
        }
        for (folds, column) in sides.iter().zip([column, size - 1 - column]) {
            // A panel on the midplane is one piece, so the two sides' folds must agree there.
            let joined = if layout.symmetric { smoothstep(0.0, 25.0, spot.position.x.abs()) } else { 1.0 };
            let height = folds.height(Vec2::new(round, spot.local.y)) * slack * joined;
            let shade = 1.0 + garment.fabric.fold_shade * height * if height < 0.0 { 1.6 } else { 0.6 };
            let folded =
                Paint { tone: paint.tone * shade.clamp(0.6, 1.3), relief: paint.relief + height, ..paint };
            picture.put_pixel(column, row, encode(folded));
        }
    }
}
