//! Garments, grown by the body's own mesher from maps in the body's own polar coordinates.
//!
//! Each panel has a heightmap, made for this wearer by draping the convex hull of what lies beneath, and a mask
//! that all wearers share. The panels join into a distance field, which is meshed as a closed surface, cut
//! along the mask's zero contour, and given a rim. Trims are lattices anchored to the panels. What a garment
//! covers is pressed beneath it, and cut away a little way inside its edges.

mod assemble;
mod atlas;
mod canvas;
mod chart;
mod clip;
mod cover;
mod coverage;
mod cut;
mod drape;
mod folds;
mod half_mesh;
mod hang;
mod inner_leg;
mod lattice;
mod marks;
mod mask;
mod material;
mod panel;
mod pattern_uvs;
mod picture;
mod relief;
mod shoe;
mod template;
mod texture;
mod trim;
mod trim_placer;
#[cfg(feature = "tools")]
mod uncut;
mod warp;
pub(super) mod weights;

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{Vec2, Vec3A};

use super::layering::Layer;
use super::{Material, Part, Surface};
use crate::body::{Field, Resolution};
use crate::catalog::garment::{Garment, Panel, SkirtSwing, Trim, TrimShape};
use crate::catalog::{Bone, Catalog, ContentError, paintings};
use crate::character::WornShape;
use crate::mesher::{self, MeshError, Shell, tolerance};
use cover::Covers;
use template::Template;
use warp::TrunkWarp;

pub(super) use coverage::Coverage;
pub(super) use material::patterned;
#[cfg(feature = "tools")]
pub(crate) use uncut::UncutSurface;

/// Someone's garments, fitted to them at one level of detail.
pub(super) struct FittedOutfit<'a> {
    catalog: &'a Catalog,
    body: &'a Field,
    theta: f32,
    /// Innermost first, each with its closed shell from the mesher, not yet refined or cut.
    layers: Vec<(FittedGarment<'a>, Shell)>,
    /// One for each surface of the parts, once those are made.
    placements: Vec<Placement>,
    /// Why items were left off.
    pub faults: Vec<ContentError>,
}

/// Where a surface came from.
struct Placement {
    layer: usize,
    /// The chain of each vertex in the left half of its mesh.
    chains: Vec<u8>,
}

/// A garment on one wearer.
struct FittedGarment<'a> {
    worn: &'a WornShape,
    shape: &'a Garment,
    template: Arc<Template>,
    /// A chain for each of the template's panels, except fingers at a level of detail that has none.
    field: Field,
    /// The template's panel for each chain.
    panels: Vec<usize>,
    warp: TrunkWarp,
    /// For each of the template's panels, whether it is going to be hung. Its wandering flutes are then left out.
    will_hang: Vec<bool>,
    /// The greatest swing of any garment beneath it. It must swing as much, or that one would come through.
    swing_beneath: SkirtSwing,
    /// The hoop of the outfit's skirts and coats, if any is going to be hung. All that swings then follows the legs, and not
    /// skirt bones.
    hung_skirt: Option<f32>,
    /// For each chain, the mask at its texels.
    texel_masks: Vec<OnceCell<Vec<f32>>>,
}

impl<'a> FittedOutfit<'a> {
    /// Fits the garments among `worn`. One that a later one hides wholly is left out, and so is a faulty one.
    pub fn fit(
        catalog: &'a Catalog,
        worn: &'a [WornShape],
        body: &'a Field,
        theta: f32,
        will_hang: bool,
    ) -> Self {
        let shapes = &catalog.shapes;
        let mut outfit = Self {
            catalog,
            body,
            theta,
            layers: Vec::new(),
            placements: Vec::new(),
            faults: Vec::new(),
        };
        let mut pieces = Vec::new();
        for worn in worn {
            for (file, shape) in shapes.wardrobe.pieces(&worn.mesh) {
                match Template::shared(shapes, file, shape, &worn.vids) {
                    template if template.is_empty => {
                        outfit.leave_off(worn, file, "its mask is empty")
                    }
                    template => pieces.push((worn, file, shape, template)),
                }
            }
        }
        let warp = if pieces.is_empty() {
            TrunkWarp::NONE
        } else {
            TrunkWarp::new(shapes, body)
        };
        for (index, &(worn, file, shape, ref template)) in pieces.iter().enumerate() {
            if pieces[index + 1..]
                .iter()
                .any(|(.., outer)| outer.hides_all_of(shapes, template))
            {
                continue;
            }
            let under: Vec<&FittedGarment> = outfit.layers.iter().map(|layer| &layer.0).collect();
            let hangs = |panel: &Panel| {
                will_hang && panel.hang(shape, shapes.wardrobe.fabric(shape)).is_some()
            };
            let will_hang: Vec<bool> = template.panels.iter().map(hangs).collect();
            let fitter = panel::PanelFitter {
                will_hang: &will_hang,
                shapes,
                key: &template.key,
                garment: shape,
                body,
                under: &under,
            };
            let (field, panels) =
                fitter.field(&template.panels, Some(Resolution::for_theta(theta)));
            let texel_masks = vec![OnceCell::new(); panels.len()];
            let swings = under
                .iter()
                .flat_map(|under| &under.template.panels)
                .map(|panel| panel.swing);
            let swing_beneath = swings.max().unwrap_or_default();
            let template = Arc::clone(template);
            let fitted = FittedGarment {
                worn,
                shape,
                template,
                field,
                panels,
                warp,
                will_hang,
                swing_beneath,
                hung_skirt: None,
                texel_masks,
            };
            match shape
                .thickness
                .map(|_| mesher::fronts(&fitted.field, theta))
                .transpose()
            {
                Ok(fronts) => outfit.layers.push((fitted, fronts.unwrap_or_default().0)),
                Err(cause) => outfit.leave_off(worn, file, cause),
            }
        }
        let hung_skirt = will_hang.then(|| outfit.hoop()).flatten();
        outfit
            .layers
            .iter_mut()
            .for_each(|layer| layer.0.hung_skirt = hung_skirt);
        outfit
    }

    fn leave_off(&mut self, worn: &WornShape, file: &str, cause: impl std::fmt::Display) {
        self.faults.push(self.catalog.files.error(
            file,
            "",
            format!("item {:?} is left off: {cause}", worn.item),
        ));
    }

    /// The skin that can be seen, pressed beneath the cloth where it runs under an edge.
    pub fn skin(&self) -> Result<Shell, MeshError> {
        let covers = Covers::new(
            self.body,
            self.layers.iter().map(|layer| &layer.0),
            self.theta,
        );
        let mut skin = mesher::fronts(self.body, self.theta)?.0;
        skin.discard(|point, chain| covers.keep_margin(point, chain));
        skin = mesher::refine_and_repair(skin, self.body, self.theta);
        skin.offset_for_sag();
        covers.apply(&mut skin);

        Ok(skin)
    }

    /// Whether any garment lies over one of some points of a chain of the body.
    pub fn covers_any(&self, chain: usize, mut points: impl Iterator<Item = glam::Vec3>) -> bool {
        let covers = Covers::new(
            self.body,
            self.layers.iter().map(|layer| &layer.0),
            self.theta,
        );
        points.any(|point| covers.depth(point.into(), chain) > 0.0)
    }

    /// The surfaces of the `parts` that [`Self::parts`] gave.
    pub fn layers<'p>(&self, parts: &'p mut [Part]) -> Vec<Layer<'p>> {
        let surfaces = parts.iter_mut().flat_map(|part| &mut part.surfaces);
        let layer = |(surface, placement): (&'p mut Surface, &Placement)| Layer {
            surface,
            passes_under_collars: self.layers[placement.layer].0.is_necklace(),
        };
        surfaces.zip(&self.placements).map(layer).collect()
    }

    /// A part for each item that shows, with a surface for each of its garments.
    pub fn parts(&mut self) -> Vec<Part> {
        let shells: Vec<Shell> = self
            .layers
            .iter_mut()
            .map(|layer| std::mem::take(&mut layer.1))
            .collect();
        let mut parts: Vec<Part> = Vec::new();
        let mut obstacles = Vec::new();
        for (index, ((fitted, _), mut shell)) in self.layers.iter().zip(shells).enumerate() {
            let covers = Covers::new(
                &fitted.field,
                self.layers[index + 1..].iter().map(|layer| &layer.0),
                self.theta,
            );
            let sleeves = self.layers[..index]
                .iter()
                .map(|layer| &layer.0.field)
                .filter(|field| field.is_half());
            let arm = sleeves
                .rev()
                .chain([self.body])
                .find_map(|field| field.chain("arm"));
            cut::finish(fitted, &mut shell, arm, &covers, self.theta);
            let (mesh, chains) = assemble::mesh(
                fitted,
                &shell,
                &covers,
                self.body,
                self.theta,
                &mut obstacles,
            );
            if mesh.triangles.is_empty() {
                continue;
            }
            let on_legs = weights::swinging(fitted, &mesh, &chains);
            self.placements.push(Placement {
                layer: index,
                chains,
            });
            let cloth = material::cloth(self.catalog, fitted, Resolution::for_theta(self.theta));
            let surface = Surface {
                on_legs,
                ..Surface::new(mesh, Material::Cloth(cloth))
            };
            let worn = fitted.worn;
            match parts
                .last_mut()
                .filter(|part| part.name == paintings::short_name(&worn.item))
            {
                Some(part) => part.surfaces.push(surface),
                None => parts.push(Part {
                    name: paintings::short_name(&worn.item).into(),
                    slot: Some(worn.slot.clone()),
                    surfaces: vec![surface],
                }),
            }
        }
        parts
    }
}

/// Why items would be left off an average figure. Only garments whose file `is_wanted` are tried.
pub fn garment_faults(catalog: &Catalog, is_wanted: impl Fn(&str) -> bool) -> Vec<ContentError> {
    let body = template::standard_figure(&catalog.shapes);
    let mut faults = Vec::new();
    for (item, option) in catalog
        .items
        .iter()
        .flat_map(|item| item.options.iter().map(move |way| (item, way)))
    {
        if catalog
            .shapes
            .wardrobe
            .pieces(&option.mesh)
            .any(|(file, _)| is_wanted(file))
        {
            let item = item.name.clone();
            let mesh = option.mesh.clone();
            let vids = option.vids.clone();
            let worn = [WornShape {
                item,
                mesh,
                vids,
                ..WornShape::default()
            }];
            faults.extend(
                FittedOutfit::fit(catalog, &worn, &body, std::f32::consts::FRAC_PI_8, false).faults,
            );
        }
    }
    faults.dedup();
    faults
}

/// Metres by which cloth is raised over its field. Flat triangles lie inside a curved surface by up to the
/// mesher's tolerance, and half of that centres them on it.
fn sag_allowance(theta: f32) -> f32 {
    (0.5 * tolerance(theta)).min(0.008)
}

impl FittedGarment<'_> {
    /// Whether it has no cloth, and a cord that is fixed to the chest.
    fn is_necklace(&self) -> bool {
        let is_chain = |trim: &Trim| {
            matches!(trim.shape, TrimShape::Cord(..)) && trim.make.rigid == Some(Bone::UpperChest)
        };
        !self.template.has_cloth && self.template.trims().any(|(_, trim)| is_chain(trim))
    }

    /// Where the ray through a point of one chain lies on the standard figure, as (u, v).
    fn place(&self, chain: usize, point: Vec3A) -> Vec2 {
        let own = &self.field.chains[chain];
        let polar = own.polar(point);
        self.warp.to_standard(
            &own.layout,
            Vec2::new(polar.u, own.layout.grid.v_at(polar.row)),
        )
    }

    /// The chain whose cuts and texture apply to `chain`: itself, or a gusset's parent.
    fn painted_chain(&self, chain: usize) -> usize {
        let link = self.field.chains[chain].layout.link;
        link.filter(|_| self.template.panels[self.panels[chain]].is_gusset)
            .map_or(chain, |link| link.parent)
    }

    /// Millimetres from the nearest cut at a point of one chain: positive where there is cloth.
    fn mask(&self, chain: usize, point: Vec3A) -> f32 {
        let own = |chain: usize| {
            self.template
                .mask(self.panels[chain], self.place(chain, point))
        };
        let painted = self.painted_chain(chain);
        if painted == chain {
            own(chain)
        } else {
            own(chain).min(own(painted))
        }
    }

    /// The mask at each texel of a chain, computed on first use.
    fn texel_mask(&self, chain: usize) -> &[f32] {
        self.texel_masks[chain].get_or_init(|| {
            let layout = &self.field.chains[chain].layout;
            let panel = self.panels[chain];
            let place = |texel: usize| {
                let polar = layout.grid.place(texel);
                Vec2::new(polar.u, layout.grid.v_at(polar.row))
            };
            layout.grid.map(layout.symmetric, |texel| {
                self.template
                    .rough_mask(panel, self.warp.to_standard(layout, place(texel)))
            })
        })
    }
}

#[cfg(test)]
mod tests;
