//! Gives a garment's surface the shapes and the creases of a lattice that has been hung.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};

use super::crease_map::CreaseMap;
use super::span::Span;
use crate::catalog::garment::ClothRegion;
use crate::catalog::{Bone, Side};
use crate::maths::smoothstep;
use crate::model::cloth::{Binding, Lie, Sheet};
use crate::model::garment::FittedGarment;
use crate::model::{Surface, Vertex, VertexMorph};

/// A garment, and the surface that was made of it.
pub(super) struct Worn<'a> {
    pub fitted: &'a FittedGarment<'a>,
    /// Its place among the outfit's layers.
    pub layer: usize,
    /// The chain of each vertex in the left half of the mesh.
    pub chains: &'a [u8],
    pub surface: &'a mut Surface,
    pub creases: CreaseMap,
}

pub(super) struct HungSpan {
    pub span: Span,
    pub sheet: Arc<Sheet>,
    /// Whether it can be live.
    pub is_loose: bool,
    /// For each key: the lattice, and the skinning.
    pub lies: Vec<Lie>,
    pub bones: Vec<[Affine3A; Bone::COUNT]>,
    /// For each side: the name of each key's morph, and the heights of the creases.
    pub names: Vec<Vec<String>>,
    pub heights: Vec<Vec<Vec4>>,
}

impl HungSpan {
    /// The standing key becomes the mesh, and the others its morphs. `crotch` is the height of the wearer's.
    pub fn shape(&self, worn: &mut Worn, crotch: f32) {
        let &Self { span, is_loose, .. } = self;
        let Self {
            sheet,
            lies,
            bones,
            names,
            heights,
            ..
        } = self;
        let grid = sheet.pattern.tube.grid;
        let vertices = &mut worn.surface.mesh.vertices;
        let half = worn.chains.len() as u32;
        let places = span.places(worn.fitted, grid, worn.chains, vertices);
        let mut binding = Binding::new(sheet, vertices.len(), half, places.into_iter());
        if span.region == ClothRegion::Skirt {
            fade_below(crotch, &mut worn.surface.morphs, vertices);
        }
        let settled = binding.settle(&lies[0], &bones[0], vertices);
        for (vertex, shift) in settled.into_iter().filter(|_| span.is_on_limb()) {
            shift
                .mirrored()
                .apply(1.0, &mut vertices[(vertex + half) as usize]);
        }
        for (key, lie) in lies.iter().enumerate().skip(1) {
            let shifts: Vec<_> = binding.shifts(lie, &bones[key], vertices).collect();
            for &side in &Side::BOTH[..names.len()] {
                let changes =
                    shifts
                        .iter()
                        .filter(|(_, shift)| shift.is_seen())
                        .map(|&(vertex, shift)| {
                            let [position, normal] = [shift.position, shift.normal]
                                .map(|change: Vec3| side.mirrored_point(change));
                            (vertex + half * side as u32, position, normal)
                        });
                worn.surface.morphs.insert(
                    names[side as usize][key].clone(),
                    VertexMorph::new(&changes.collect::<Vec<_>>()),
                );
            }
        }
        worn.creases.add(worn.fitted, span, grid, heights);
        if is_loose {
            worn.surface.loose.push(Arc::new(binding));
        }
    }
}

/// Takes the joints' correctives off the part of a skirt that the legs move by colliding with it.
fn fade_below(crotch: f32, morphs: &mut BTreeMap<String, VertexMorph>, vertices: &[Vertex]) {
    for morph in morphs.values_mut() {
        let faded = morph.changes().filter_map(|(vertex, position, normal)| {
            let share = smoothstep(crotch - 0.15, crotch, vertices[vertex as usize].position.y);
            (share > 0.0).then_some((vertex, position * share, normal * share))
        });
        *morph = VertexMorph::new(&faded.collect::<Vec<_>>());
    }
}
