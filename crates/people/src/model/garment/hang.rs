//! Hangs a fitted outfit: each loose panel is simulated in a few key poses, which become morphs and maps of creases.
//!
//! The standing key becomes the mesh's own shape. Limbs are hung on the left and mirrored. All skirts and coats follow the lattice
//! of the longest, so they keep their order. What lies under another garment is held still.

mod capsules;
mod crease_map;
mod follow;
mod gather;
mod keys;
mod span;
mod standard;
#[cfg(test)]
mod tests;
mod tube_maker;

use std::sync::Arc;

use glam::Vec3A;

use self::crease_map::CreaseMap;
use self::follow::{HungSpan, Worn};
use self::keys::HungKeys;
use self::span::Span;
use self::tube_maker::TubeMaker;
use super::cover::Covers;
use super::{FittedGarment, FittedOutfit, Placement};
use crate::body::Skeleton;
use crate::catalog::Side;
use crate::catalog::garment::{ClothKey, ClothRegion};
use crate::model::cloth::{Colliders, Lie, Pattern, Sheet};
use crate::model::driver::{Driver, KeyShare, Source};
use crate::model::{Corrective, Material, Part, Surface};
use crate::motion::Pose;

pub(super) use standard::standard_creases;

/// Metres that a longer garment leaves round the legs for a skirt inside it.
const INNER_SKIRT: f32 = 0.02;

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

    /// A corrective for each of a region's keys but the standing one, with its pose. They suit any outfit, and have no morphs yet.
    pub fn clearance_keys(&self, region: ClothRegion) -> Vec<(Corrective, Pose)> {
        let keys = self
            .catalog
            .shapes
            .wardrobe
            .keys
            .get(&region)
            .map_or(&[][..], Vec::as_slice);
        let poses = Vec::from_iter(keys.iter().map(keys::pose));
        let keyed = |(own, (name, _)): (usize, &ClothKey)| {
            let share = KeyShare::new(region, Side::Left, &poses, own, false);
            let corrective = Corrective {
                name: format!("{region:?} clearance {name}").to_lowercase(),
                driver: Driver(Source::Cloth(share)),
            };
            (corrective, poses[own].clone())
        };
        keys.iter().enumerate().skip(1).map(keyed).collect()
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
        let name = |side: Side, (key, _): &ClothKey| {
            let side = if span.is_on_limb() {
                ["left ", "right "][side as usize]
            } else {
                ""
            };
            let wide = if is_wide { "wide " } else { "" };
            format!("{side}{wide}{:?} cloth {key}", span.region).to_lowercase()
        };
        let names: Vec<Vec<String>> = sides
            .iter()
            .map(|&side| keys.iter().map(|key| name(side, key)).collect())
            .collect();
        for (&side, names) in sides.iter().zip(&names) {
            for (key, name) in names.iter().enumerate().skip(1) {
                if correctives.iter().all(|known| known.name != *name) {
                    let share = KeyShare::new(span.region, side, &hung.poses, key, is_loose);
                    correctives.push(Corrective {
                        name: name.clone(),
                        driver: Driver(Source::Cloth(share)),
                    });
                }
            }
        }
        let lie = |points: &Vec<Vec3A>| Lie::new(&pattern.tube, points.clone());
        let hung = HungSpan {
            span,
            is_loose,
            names,
            heights: hung.creases(&pattern, maker.crease_style(), sides.len(), span.region),
            lies: hung.points.iter().map(lie).collect(),
            bones: hung.bones,
            sheet: Arc::new(Sheet {
                pattern,
                colliders,
                standing: hung.points[0].clone(),
                is_on_limb: span.is_on_limb(),
            }),
        };
        for &member in members {
            hung.shape(&mut outfit[member], self.body.crotch());
        }
        if span.region == ClothRegion::Skirt {
            gather::trousers(
                outfit,
                members,
                &hung.sheet.colliders,
                self.body.crotch(),
                self.theta,
            );
        }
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
