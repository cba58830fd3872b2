//! Packs the materials of a person's surfaces into at most four: skin, cloth, hair, and other strands.
//!
//! Each surface's textures keep their size, in a cell of an atlas. Hair's repeat, which a cell cannot. So the fullest
//! hair has a material to itself, and any other, such as a beard, spans its atlas's whole width and is unrolled down it.

mod cells;

use glam::{BVec2, UVec2, Vec2, Vec4};
use image::{DynamicImage, ImageBuffer, Pixel, Rgb, Rgba};

use self::cells::{Cell, Layout};
use super::material::{Coding, PackedMaterial, Picture};
use super::primitive::Primitive;
use crate::catalog::colour::texel_from_srgb;
use crate::mesher::quality::pieces;
use crate::model::{BakedMaterial, Hair, Mesh, tangents};
use crate::paint::encode;

/// Strands that would unroll to more rows than this are stretched along their length.
const MOST_UNROLLED_ROWS: f32 = 192.0;

/// The name of the material of all that is worn.
pub(super) const CLOTH: &str = "cloth";

/// A surface's triangles and its material.
type Member<'a> = (&'a mut Primitive, BakedMaterial);

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Skin,
    Cloth,
    Hair,
    Strands,
}

/// The materials that `members` need. Each primitive is given the index of its own, and the attributes for it.
pub(super) fn pack(mut members: Vec<Member>) -> Vec<PackedMaterial> {
    let repeating = members.iter().filter(|(_, baked)| baked.repeats);
    let fullest = repeating.max_by_key(|(primitive, _)| primitive.mesh.triangles.len());
    let hair = fullest.map(|(_, baked)| baked.colour.clone());
    let group_of = |baked: &BakedMaterial| match baked.alpha_cutoff {
        Some(_) if hair.as_ref() == Some(&baked.colour) => Group::Hair,
        Some(_) => Group::Strands,
        None if baked.is_two_sided => Group::Cloth,
        None => Group::Skin,
    };
    let mut materials = Vec::new();
    for group in [Group::Skin, Group::Cloth, Group::Hair, Group::Strands] {
        let mut own: Vec<Member> = members
            .extract_if(.., |(_, baked)| group_of(baked) == group)
            .collect();
        if own.is_empty() {
            continue;
        }
        let material = if group == Group::Hair {
            tiling(&own[0].1)
        } else {
            atlas(group, &mut own)
        };
        let has_colours = own
            .iter()
            .any(|(_, baked)| baked.vertex_colours.is_some() || baked.alpha_cutoff.is_some());
        for (primitive, baked) in own {
            primitive.material = materials.len();
            primitive.has_tangents = material.normals.is_some();
            if has_colours {
                // One cut-off serves all, so each opacity is scaled to it.
                let scale =
                    Vec4::ONE.with_w(baked.alpha_cutoff.map_or(1.0, |own| Hair::CUTOFF / own));
                primitive.colours = baked
                    .vertex_colours
                    .unwrap_or_else(|| vec![Vec4::ONE; primitive.mesh.vertices.len()]);
                primitive
                    .colours
                    .iter_mut()
                    .for_each(|colour| *colour *= scale);
            }
        }
        materials.push(material);
    }
    materials
}

/// 52 levels of colour and 16 of opacity. Among strands no eye tells the difference, and a beard's picture packs much smaller.
fn coarsened(Rgba([red, green, blue, opacity]): Rgba<u8>) -> Rgba<u8> {
    let nearest = |level: u8, step: u8| level.saturating_add(step / 2) / step * step;
    let [red, green, blue] = [red, green, blue].map(|level| nearest(level, 5));
    Rgba([red, green, blue, nearest(opacity, 17)])
}

fn tiling(hair: &BakedMaterial) -> PackedMaterial {
    let size = hair
        .gloss
        .as_ref()
        .map_or(UVec2::ONE, |map| map.dimensions().into());
    let texel = |x, y| finish(hair, (UVec2::new(x, y).as_vec2() + 0.5) / size.as_vec2());
    PackedMaterial {
        name: "hair",
        colour: Picture::new(hair.colour.clone(), Coding::QuickPng),
        finish: Some(Picture::new(
            ImageBuffer::from_fn(size.x, size.y, texel),
            Coding::QuickPng,
        )),
        roughness: 1.0,
        is_two_sided: true,
        alpha_cutoff: hair.alpha_cutoff,
        repeats: BVec2::TRUE,
        ..PackedMaterial::default()
    }
}

fn atlas(group: Group, members: &mut [Member]) -> PackedMaterial {
    let has_normals = members.iter().any(|(_, baked)| baked.normals.is_some());
    let layout = Layout::new(members.iter_mut().map(cell).collect());
    for ((primitive, baked), cell) in members.iter_mut().zip(&layout.cells) {
        if has_normals {
            let tangents = baked
                .tangents
                .take()
                .unwrap_or_else(|| tangents(&primitive.mesh).collect());
            primitive
                .mesh
                .vertices
                .iter_mut()
                .zip(tangents)
                .for_each(|(vertex, tangent)| vertex.tangent = tangent.into());
        }
        primitive
            .mesh
            .vertices
            .iter_mut()
            .for_each(|vertex| vertex.uv = layout.place(cell, vertex.uv));
    }
    let baked: Vec<&BakedMaterial> = members.iter().map(|(_, baked)| baked).collect();
    let has_glow = baked.iter().any(|baked| baked.emissive.is_some());
    let opaque = || layout.paint(1, |member, uv| nearest(&baked[member].colour, uv).to_rgb());
    let normals = |member: usize, uv| {
        baked[member]
            .normals
            .as_ref()
            .map_or(Rgb([128, 128, 255]), |map| nearest(map, uv))
    };
    // The body's normal map has half the size of its colours.
    let normals_reduction = if group == Group::Skin { 2 } else { 1 };
    let finish = layout.paint(4, |member, uv| finish(baked[member], uv));
    PackedMaterial {
        name: ["skin", CLOTH, "hair", "strands"][group as usize],
        colour: match group {
            Group::Strands => Picture::new(
                layout.paint(1, |member, uv| {
                    coarsened(nearest(&baked[member].colour, uv))
                }),
                Coding::QuickPng,
            ),
            _ => Picture::new(opaque(), Coding::Jpeg),
        },
        normals: has_normals
            .then(|| Picture::new(layout.paint(normals_reduction, normals), Coding::QuickPng)),
        finish: Some(match baked.iter().any(|baked| baked.gloss.is_some()) {
            true => Picture::new(finish, Coding::QuickPng),
            false => Picture::new(DynamicImage::from(finish).into_rgb8(), Coding::QuickPng),
        }),
        emissive: has_glow.then(|| {
            Picture::new(
                layout.paint(2, |member, uv| glow(baked[member], uv)),
                Coding::QuickPng,
            )
        }),
        roughness: 1.0,
        metallic: f32::from(baked.iter().any(|baked| baked.metallic > 0.0)),
        is_two_sided: group != Group::Skin,
        alpha_cutoff: (group == Group::Strands).then_some(Hair::CUTOFF),
        repeats: BVec2::new(baked.iter().any(|baked| baked.repeats), false),
    }
}

fn cell((primitive, baked): &mut Member) -> Cell {
    let size = UVec2::from(baked.colour.dimensions());
    if !baked.repeats {
        return Cell::clamped(size);
    }
    let repeats = start_in_first_repeat(&mut primitive.mesh).clamp(1.0, 1e6);
    let rows = (repeats * size.y as f32).min(MOST_UNROLLED_ROWS);
    Cell::unrolled(
        UVec2::new(size.x, rows as u32),
        rows / size.y as f32,
        repeats,
    )
}

/// Shifts the v of each connected piece by whole repeats, until it starts within the first. Gives the greatest v.
fn start_in_first_repeat(mesh: &mut Mesh) -> f32 {
    let leaders = pieces(&mesh.triangles, mesh.vertices.len());
    let mut starts = vec![f32::MAX; leaders.len()];
    for (vertex, &leader) in mesh.vertices.iter().zip(&leaders) {
        starts[leader] = starts[leader].min(vertex.uv.y.floor());
    }
    for (vertex, &leader) in mesh.vertices.iter_mut().zip(&leaders) {
        vertex.uv.y -= starts[leader];
    }
    mesh.vertices
        .iter()
        .map(|vertex| vertex.uv.y)
        .fold(0.0, f32::max)
}

/// `uv` is from 0 up to 1.
fn nearest<P: Pixel>(picture: &ImageBuffer<P, Vec<P::Subpixel>>, uv: Vec2) -> P {
    let size = UVec2::from(picture.dimensions());
    let texel = (uv * size.as_vec2()).as_uvec2().min(size - 1);
    *picture.get_pixel(texel.x, texel.y)
}

fn finish(baked: &BakedMaterial, uv: Vec2) -> Rgba<u8> {
    let level = |share: f32| (255.0 * share + 0.5) as u8;
    let gloss = baked.gloss.as_ref().map_or(255, |map| nearest(map, uv)[0]);
    Rgba([255, level(baked.roughness), level(baked.metallic), gloss])
}

fn glow(baked: &BakedMaterial, uv: Vec2) -> Rgb<u8> {
    baked.emissive.as_ref().map_or(Rgb([0; 3]), |map| {
        let shown = nearest(map, uv).0.map(|level| f32::from(level) / 255.0);
        encode(texel_from_srgb(shown.into()) * baked.emissive_strength).to_rgb()
    })
}
