//! A model's morphs as a texture that `shaders/shapes.glsl` reads, so that an expression or a pose is only some uniforms. The
//! face's shapes come first, and then the correctives.
//!
//! The first texels are one for each vertex: the column and the row where its entries start, and their number. An
//! entry is two texels: a move and its shape's index, and then the change of the normal and the channel of the creases.

use flaneur_people::catalog::FaceShape;
use flaneur_people::model::Model;
use glam::Vec3;

/// Texels in a row.
pub(super) const ROW: usize = 1024;
/// What a texel counts in: metres, which reach 65 mm on the face and 390 mm elsewhere; and shares of a unit normal.
const FACE_STEP: f32 = 2e-6;
const BODY_STEP: f32 = 1.2e-5;
const TURN_STEP: f32 = 1e-4;
/// Any more are not drawn.
pub(super) const MOST_CORRECTIVES: usize = 60;
pub(super) const WEIGHT_VECTORS: usize = (FaceShape::COUNT + MOST_CORRECTIVES) / 4;

pub(super) fn definitions() -> String {
    format!(
        "#define SHAPE_ROW {ROW}\n#define FACE_STEP {FACE_STEP:?}\n#define BODY_STEP {BODY_STEP:?}\n\
         #define SHAPE_TURN_STEP {TURN_STEP:?}\n#define FACE_SHAPES {}\n#define SHAPE_VECTORS {WEIGHT_VECTORS}\n",
        FaceShape::COUNT
    )
}

/// `None` if the model has no morphs.
pub(super) fn texels(model: &Model) -> Option<Vec<[i16; 4]>> {
    let of_face = FaceShape::ALL
        .into_iter()
        .map(|shape| (shape.name(), FACE_STEP, 0));
    let of_body = model.correctives.iter().take(MOST_CORRECTIVES);
    let shapes = of_face.chain(
        of_body.map(|corrective| (&*corrective.name, BODY_STEP, corrective.creases() as i16)),
    );
    let mut morphs = Vec::new();
    let mut vertex_count = 0;
    for surface in model.surfaces() {
        if !surface.morphs.is_empty() {
            let own = (0_i16..)
                .zip(shapes.clone())
                .filter_map(|(index, (name, step, creases))| {
                    Some((
                        (index, step, creases),
                        surface.morphs.get(name)?,
                        vertex_count,
                    ))
                });
            morphs.extend(own);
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
            .for_each(|vertex| counts[first + vertex as usize] += 1);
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
    for ((shape, step, creases), morph, first) in morphs {
        for (vertex, moved, turned) in morph.changes() {
            let entry = &mut next_entries[first + vertex as usize];
            texels[*entry] = texel(moved / step, shape);
            texels[*entry + 1] = texel(turned / TURN_STEP, creases);
            *entry += 2;
        }
    }
    Some(texels)
}
