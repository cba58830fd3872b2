//! Hangs a fitted outfit: each loose panel is simulated in a few key poses, which become morphs and maps of creases.
//!
//! The standing key becomes the mesh's own shape. Limbs are hung on the left and mirrored. All skirts and coats follow the lattice
//! of the longest, so they keep their order. What lies under another garment is held still.

mod capsules;
mod crease_map;
mod keys;
mod span;
mod standard;
#[cfg(test)]
mod tests;
mod tube_maker;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, Vec3A};

use self::crease_map::CreaseMap;
use self::keys::HungKeys;
use self::span::Span;
use self::tube_maker::TubeMaker;
use super::cover::Covers;
use super::{FittedGarment, FittedOutfit, Placement};
use crate::body::Skeleton;
use crate::catalog::Side;
use crate::catalog::garment::ClothRegion;
use crate::maths::smoothstep;
use crate::model::cloth::{Binding, Colliders, Lie, Pattern, Sheet};
use crate::model::driver::{Driver, KeyShare, Source};
use crate::model::{Corrective, Material, Part, Surface, Vertex, VertexMorph};

pub(super) use standard::standard_creases;

/// Metres that a longer garment leaves round the legs for a skirt inside it.
const INNER_SKIRT: f32 = 0.02;

/// A garment, and the surface that was made of it.
struct Worn<'a> {
    fitted: &'a FittedGarment<'a>,
    /// Its place among the outfit's layers.
    layer: usize,
    /// The chain of each vertex in the left half of the mesh.
    chains: &'a [u8],
    surface: &'a mut Surface,
    creases: CreaseMap,
}

impl FittedOutfit<'_> {
    /// The greatest hoop among the skirts and coats, if there are any.
    pub(super) fn hoop(&self) -> Option<f32> {
        let skirts = self
            .layers
            .iter()
            .filter_map(|layer| Span::of_skirt(self.catalog, &layer.0, self.body));
        skirts.map(|span| span.hang.hoop).reduce(f32::max)
    }

    /// Hangs the `parts` that [`Self::parts`] gave, and returns what drives their new morphs.
    pub fn hang(&self, skeleton: &Skeleton, parts: &mut [Part]) -> Vec<Corrective> {
        let surfaces = parts.iter_mut().flat_map(|part| &mut part.surfaces);
        let mut outfit: Vec<Worn> = surfaces
            .zip(&self.placements)
            .map(|(surface, Placement { layer, chains })| Worn {
                fitted: &self.layers[*layer].0,
                layer: *layer,
                chains,
                surface,
                creases: CreaseMap::default(),
            })
            .collect();
        let mut correctives = Vec::new();
        let skirts: Vec<(usize, Span)> = (0..outfit.len())
            .filter_map(|index| {
                Some((
                    index,
                    Span::of_skirt(self.catalog, outfit[index].fitted, self.body)?,
                ))
            })
            .collect();
        let longest = skirts
            .iter()
            .min_by(|a, b| a.1.bottom.total_cmp(&b.1.bottom));
        let waist = longest.map(|(_, span)| span.top);
        if let Some(&(index, span)) = longest {
            let members: Vec<usize> = skirts.iter().map(|&(member, _)| member).collect();
            self.hang_tube(
                skeleton,
                &mut outfit,
                (index, span),
                &members,
                &mut correctives,
            );
        }
        for index in 0..outfit.len() {
            let waist = waist.filter(|_| skirts.iter().any(|&(member, _)| member == index));
            for span in Span::riding(self.catalog, outfit[index].fitted, waist) {
                self.hang_tube(
                    skeleton,
                    &mut outfit,
                    (index, span),
                    &[index],
                    &mut correctives,
                );
            }
        }
        for worn in outfit {
            if let Material::Cloth(cloth) = &mut worn.surface.material {
                cloth.creases = worn.creases.finish().map(Arc::new);
            }
        }
        correctives
    }

    /// Hangs one span of the garment at `index`, and has that span of each of the `members` follow it.
    fn hang_tube(
        &self,
        skeleton: &Skeleton,
        outfit: &mut [Worn],
        (index, span): (usize, Span),
        members: &[usize],
        correctives: &mut Vec<Corrective>,
    ) {
        let wardrobe = &self.catalog.shapes.wardrobe;
        let Some(keys) = wardrobe.keys.get(&span.region) else {
            return;
        };
        let fitted = outfit[index].fitted;
        let outer: Vec<&Worn> = (index + 1..outfit.len())
            .filter(|other| !members.contains(other))
            .map(|other| &outfit[other])
            .collect();
        let beneath: Vec<&FittedGarment> = self.layers[..outfit[index].layer]
            .iter()
            .map(|layer| &layer.0)
            .collect();
        let maker = TubeMaker {
            fitted,
            fabric: wardrobe.fabric(fitted.shape),
            span,
            body: self.body,
            beneath: &beneath,
            covers: Covers::new(
                &fitted.field,
                outer.iter().map(|worn| worn.fitted),
                self.theta,
            ),
            straps: outer
                .iter()
                .filter(|worn| !worn.fitted.template.has_cloth || span.region == ClothRegion::Trunk)
                .flat_map(|worn| drawn_points(worn.surface))
                .collect(),
            is_shared: members.len() > 1,
        };
        let Some(tube) = maker.tube() else { return };
        let is_wide = span.region == ClothRegion::Sleeve && tube.stands_off();
        let is_loose = is_wide || span.region == ClothRegion::Skirt;
        let pattern = Pattern::cut(tube);
        let colliders = match span.region {
            ClothRegion::Skirt => {
                let worn: Vec<_> = self.layers.iter().map(|layer| &layer.0).collect();
                let margin = if members[0] == index {
                    0.0
                } else {
                    INNER_SKIRT
                };
                capsules::round_limbs(skeleton, self.body, &worn, margin)
            }
            ClothRegion::Sleeve => capsules::round_trunk(skeleton),
            _ => Colliders::default(),
        };
        let hung = HungKeys::new(&pattern, &colliders, skeleton, keys, span.region);
        let sides = &Side::BOTH[..1 + usize::from(span.is_on_limb())];
        let name = |side: Side, key: usize| {
            let side = if span.is_on_limb() {
                ["left ", "right "][side as usize]
            } else {
                ""
            };
            let wide = if is_wide { "wide " } else { "" };
            format!("{side}{wide}{:?} cloth {}", span.region, keys[key].0).to_lowercase()
        };
        for (&side, key) in sides
            .iter()
            .flat_map(|side| (1..keys.len()).map(move |key| (side, key)))
        {
            let name = name(side, key);
            if correctives.iter().all(|known| known.name != name) {
                let driver = Driver(Source::Cloth(KeyShare::new(
                    span.region,
                    side,
                    &hung.poses,
                    key,
                    is_loose,
                )));
                correctives.push(Corrective { name, driver });
            }
        }
        let heights = hung.creases(&pattern, maker.crease_style(), sides.len(), span.region);
        let lies: Vec<Lie> = hung
            .points
            .iter()
            .map(|points| Lie::new(&pattern.tube, points.clone()))
            .collect();
        let grid = pattern.tube.grid;
        let standing = hung.points[0].clone();
        let sheet = Arc::new(Sheet {
            pattern,
            colliders,
            standing,
            is_on_limb: span.is_on_limb(),
        });
        for &member in members {
            let worn = &mut outfit[member];
            let vertices = &mut worn.surface.mesh.vertices;
            let half = worn.chains.len() as u32;
            let places = span.places(worn.fitted, grid, worn.chains, vertices);
            let mut binding = Binding::new(&sheet, vertices.len(), half, places.into_iter());
            if span.region == ClothRegion::Skirt {
                fade_below(self.body.crotch(), &mut worn.surface.morphs, vertices);
            }
            let settled = binding.settle(&lies[0], &hung.bones[0], vertices);
            for (vertex, shift) in settled.into_iter().filter(|_| span.is_on_limb()) {
                shift
                    .mirrored()
                    .apply(1.0, &mut vertices[(vertex + half) as usize]);
            }
            for (key, lie) in lies.iter().enumerate().skip(1) {
                let shifts: Vec<_> = binding.shifts(lie, &hung.bones[key], vertices).collect();
                for &side in sides {
                    let changes = shifts.iter().filter(|(_, shift)| shift.is_seen()).map(
                        |&(vertex, shift)| {
                            let [position, normal] = [shift.position, shift.normal]
                                .map(|change: Vec3| side.mirrored_point(change));
                            (vertex + half * side as u32, position, normal)
                        },
                    );
                    worn.surface.morphs.insert(
                        name(side, key),
                        VertexMorph::new(&changes.collect::<Vec<_>>()),
                    );
                }
            }
            worn.creases.add(worn.fitted, span, grid, &heights);
            if is_loose {
                worn.surface.loose.push(Arc::new(binding));
            }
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

/// The corners of a surface's triangles, and the middle of each.
fn drawn_points(surface: &Surface) -> impl Iterator<Item = Vec3A> {
    let mesh = &surface.mesh;
    mesh.triangles.iter().flat_map(|corners| {
        let [a, b, c] = corners.map(|corner| Vec3A::from(mesh.vertices[corner as usize].position));
        [a, b, c, (a + b + c) / 3.0]
    })
}
