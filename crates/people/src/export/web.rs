//! Gives a coarse skirt a column of vertices on each side of its middle. Without them, the cloth that stretches between the
//! legs would start so far out that it cut through a thigh.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::model::{Model, Surface, Vertex};

/// Metres from the midplane. An edge that runs from within the first to beyond the third is split at the second.
const ACROSS: [f32; 3] = [0.012, 0.025, 0.05];

/// A model that has been hung is fine enough as it is.
pub(super) fn narrowed(model: &Model) -> Cow<'_, Model> {
    let mut model = Cow::Borrowed(model);
    if model.correctives.is_empty() && model.surfaces().any(|surface| !surface.on_legs.is_empty()) {
        let surfaces = model
            .to_mut()
            .parts
            .iter_mut()
            .flat_map(|part| &mut part.surfaces);
        surfaces.for_each(split);
    }
    model
}

fn split(Surface { mesh, on_legs, .. }: &mut Surface) {
    let of_skirt: BTreeMap<u32, _> = on_legs
        .iter()
        .copied()
        .filter(|(_, bound)| bound.gap.is_some())
        .collect();
    let mut added = BTreeMap::new();
    let mut pending = std::mem::take(&mut mesh.triangles);
    pending.reverse();
    while let Some([a, b, c]) = pending.pop() {
        let across = |corner: u32| mesh.vertices[corner as usize].position.x.abs();
        let spans = |inner: u32, outer: u32| {
            across(inner) < ACROSS[0]
                && across(outer) > ACROSS[2]
                && of_skirt.contains_key(&inner)
                && of_skirt.contains_key(&outer)
        };
        let Some([a, b, c]) = [[a, b, c], [b, c, a], [c, a, b]]
            .into_iter()
            .find(|&[a, b, _]| spans(a, b) || spans(b, a))
        else {
            mesh.triangles.push([a, b, c]);
            continue;
        };
        let (inner, outer) = if spans(a, b) { (a, b) } else { (b, a) };
        let share = (ACROSS[1] - across(inner)) / (across(outer) - across(inner));
        let middle = *added.entry((inner, outer)).or_insert_with(|| {
            let [from, to] = [inner, outer].map(|corner| mesh.vertices[corner as usize]);
            on_legs.push((mesh.vertices.len() as u32, of_skirt[&outer]));
            mesh.vertices.push(Vertex {
                position: from.position.lerp(to.position, share),
                normal: from.normal.lerp(to.normal, share),
                uv: from.uv.lerp(to.uv, share),
                pattern_uv: from.pattern_uv.lerp(to.pattern_uv, share),
                ..from
            });
            mesh.vertices.len() as u32 - 1
        });
        pending.extend([[a, middle, c], [middle, b, c]]);
    }
}
