//! The face's shapes as a texture that `shaders/face/shapes.glsl` reads, so that an expression is only 52 uniforms.
//!
//! The first texels are one for each vertex: the column and the row where its entries start, and their number. An
//! entry is two texels: a move and its shape's index, and then the change of the normal.

use flaneur_people::catalog::FaceShape;
use flaneur_people::model::Model;
use glam::Vec3;

use crate::gl::{Gpu, Texture};

/// Texels in a row.
const ROW: usize = 1024;
/// What a texel counts in: metres, which reach 65 mm; and shares of a unit normal.
const STEP: f32 = 2e-6;
const TURN_STEP: f32 = 1e-4;

pub(super) fn definitions() -> String {
    format!(
        "#define SHAPE_ROW {ROW}\n#define SHAPE_STEP {STEP:?}\n#define SHAPE_TURN_STEP {TURN_STEP:?}\n"
    )
}

/// `None` if the model has no shapes. `place_of` gives the place in the vertex buffer of each vertex of the model's
/// surfaces in turn.
pub(super) fn upload(
    gpu: &Gpu,
    model: &Model,
    place_of: impl Fn(usize) -> usize,
) -> Option<Texture> {
    let mut morphs = Vec::new();
    let mut vertex_count = 0;
    for surface in model.surfaces() {
        if !surface.morphs.is_empty() {
            let own = FaceShape::ALL
                .into_iter()
                .filter_map(|shape| Some((shape, surface.morphs.get(shape.name())?)));
            morphs.extend(own.map(|(shape, morph)| (shape, morph, vertex_count)));
        }
        vertex_count += surface.mesh.vertices.len();
    }
    if morphs.is_empty() {
        return None;
    }
    let mut counts = vec![0; vertex_count];
    for (_, morph, first) in &morphs {
        morph
            .vertices()
            .for_each(|vertex| counts[place_of(first + vertex as usize)] += 1);
    }
    let mut texels = Vec::with_capacity(vertex_count);
    let mut next_entries = Vec::with_capacity(vertex_count);
    let mut end = vertex_count;
    for count in counts {
        texels.push([end % ROW, end / ROW, count, 0].map(|number| number as i16));
        next_entries.push(end);
        end += 2 * count;
    }
    texels.resize(end.next_multiple_of(ROW), [0; 4]);
    let texel = |steps: Vec3, last: i16| [steps.x as i16, steps.y as i16, steps.z as i16, last];
    for (shape, morph, first) in morphs {
        for (vertex, moved, turned) in morph.changes() {
            let entry = &mut next_entries[place_of(first + vertex as usize)];
            texels[*entry] = texel(moved / STEP, shape as i16);
            texels[*entry + 1] = texel(turned / TURN_STEP, 0);
            *entry += 2;
        }
    }
    Some(Texture::of_integers(gpu, ROW, &texels))
}
