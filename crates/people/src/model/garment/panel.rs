//! A garment's heightmaps on one wearer.

use std::f32::consts::FRAC_PI_2;

use super::drape::Hull;
use super::{FittedGarment, inner_leg, relief};
use crate::body::{
    Chain, ChainLayout, Field, Link, Loft, Physique, Polar, PolarGrid, Resolution, bury_first_pole,
    flatten_against_wall, smooth_min,
};
use crate::cache::Cache;
use crate::catalog::Shapes;
use crate::catalog::anatomy::Wall;
use crate::catalog::garment::{Drape, Garment, Panel};
use crate::maths::{mix, smoothstep};

/// Identifies a garment as it is worn: its file, and the VIDs (optional details) that are switched on.
pub(super) type TemplateKey = std::sync::Arc<(String, Vec<String>)>;

/// The radii of a shoe's last (the form that it is shaped on), by garment, chain and resolution.
static LASTS: Cache<(TemplateKey, String, Option<Resolution>), Vec<f32>> = Cache::new(512);

/// The size of a garment's texels at each resolution, as a multiple of the body table's. Cloth has no fine
/// relief, so they can be coarse.
const COARSENESS: [f32; 3] = [1.7, 2.9, 5.0];
/// Millimetres from an under-layer to the outside of the cloth over it.
const LAYER_GAP: f32 = 4.0;
/// The most millimetres that cloth climbs up the root of an arm. Where that is too little, it is cut away.
const STEEPEST_CLIMB: f32 = 16.0;

/// How many times wider than the skin's the fillet under a draped sleeve is. A raised arm then draws a web of cloth from the side.
const UNDERARM_EASE: f32 = 2.6;

/// Whether a garment lies on the trunk alone.
pub(super) fn is_sleeveless(panels: &[Panel]) -> bool {
    matches!(panels, [only] if only.on == "trunk")
}

/// Makes a garment's heightmaps over a body and the garments already on it.
pub(super) struct PanelFitter<'a, 'b> {
    pub shapes: &'a Shapes,
    /// Identifies this garment in caches.
    pub key: &'a TemplateKey,
    pub garment: &'a Garment,
    pub body: &'a Field,
    pub under: &'a [&'a FittedGarment<'b>],
    /// For each panel, whether it is going to be hung. Any that are left out are not.
    pub will_hang: &'a [bool],
}

impl PanelFitter<'_, '_> {
    /// The garment's field, and the panel of each of its chains. With no resolution the field is for a
    /// template: as fine as the nearest, and without flutes.
    pub fn field(&self, panels: &[Panel], resolution: Option<Resolution>) -> (Field, Vec<usize>) {
        let mut chains = Vec::<Chain>::new();
        let mut indices = Vec::new();
        let is_sleeveless = is_sleeveless(panels);
        for (index, panel) in panels.iter().enumerate() {
            // Far away there are no fingers.
            let Some(skin) = self.body.chain(&panel.on) else {
                continue;
            };
            let link = skin.layout.link.and_then(|link| {
                let parent = &self.body.chains[link.parent].layout.name;
                let mut blend = link.blend;
                if panel.on == "arm" && panel.drape.is_some() {
                    blend[3] *= UNDERARM_EASE;
                }
                Some(Link {
                    blend,
                    parent: chains
                        .iter()
                        .position(|chain| chain.layout.name == *parent)?,
                    ..link
                })
            });
            let will_hang = self.will_hang.get(index) == Some(&true);
            chains.push(self.chain(
                (panel, will_hang),
                skin,
                (link, &chains),
                resolution,
                is_sleeveless,
            ));
            indices.push(index);
        }
        (Field::new(chains), indices)
    }

    fn chain(
        &self,
        (panel, will_hang): (&Panel, bool),
        skin: &Chain,
        (link, earlier): (Option<Link>, &[Chain]),
        resolution: Option<Resolution>,
        is_sleeveless: bool,
    ) -> Chain {
        let anatomy = &self.shapes.anatomy;
        let shape = &anatomy.chains[anatomy
            .chain_index(&panel.on)
            .expect("validated with the garment")];
        if shape.digit {
            // Fingers lie too close together for cloth to stand off them. The skin under it is cut away.
            let mut finger = skin.clone();
            finger.layout.link = link;
            return finger;
        }
        let core = (
            panel.from.unwrap_or(skin.layout.grid.core.0),
            panel.to.unwrap_or(skin.layout.grid.core.1),
        );
        let coarseness = resolution.map_or(COARSENESS[0], |resolution| {
            COARSENESS[resolution as usize]
                * if relief::is_fine(panel, resolution) {
                    0.62
                } else {
                    1.0
                }
        });
        let grid = PolarGrid::new(core, shape.radius, coarseness * shape.texel);
        let layout = ChainLayout {
            link,
            grid,
            fineness: 1.0,
            ..skin.layout.clone()
        };
        let mut radii = self.radii(panel, &layout, skin);
        if is_sleeveless && layout.symmetric && panel.to.is_none() {
            self.climb_shoulder(&layout, &mut radii);
        }
        if let Some(last) = &panel.last {
            let make = || {
                Loft::new(
                    last,
                    &[],
                    shape.radius,
                    Physique {
                        female: 0.5,
                        turned: None,
                    },
                )
                .radii(&grid, false)
            };
            let last = LASTS.get(
                &self.shapes.id,
                (self.key.clone(), panel.on.clone(), resolution),
                make,
            );
            for (radius, last) in radii.iter_mut().zip(last.iter()) {
                *radius = -smooth_min(-*radius, -last * layout.frame.girth, 0.008);
            }
        }
        relief::add(
            panel,
            &layout,
            resolution.map(|resolution| (resolution, relief::wearer_phase(self.body))),
            will_hang,
            &mut radii,
        );
        let girth = layout.frame.girth;
        match (
            panel.drape.as_ref().and_then(|drape| drape.crotch_drop),
            shape.wall,
        ) {
            (Some(drop), _) => {
                let seam = self.body.crotch() - drop * girth;
                inner_leg::shape(&layout, seam, skin, &mut radii)
            }
            (None, Some(Wall::Floor)) => {
                flatten_against_wall(&layout, Wall::Floor, 0.0, &mut radii)
            }
            (None, Some(Wall::Midplane)) => {
                flatten_against_wall(&layout, Wall::Midplane, 0.002, &mut radii)
            }
            (None, None) => {}
        }
        bury_first_pole(&layout, earlier, &mut radii);
        Chain::new(layout, radii)
    }

    /// Metres at each texel: the skin, draped if the panel drapes, lifted, and clear of what is under it.
    fn radii(&self, panel: &Panel, layout: &ChainLayout, skin: &Chain) -> Vec<f32> {
        let grid = &layout.grid;
        let skin_grid = &skin.layout.grid;
        let bare = grid.map(layout.symmetric, |texel| {
            let Polar { u, row } = grid.place(texel);
            skin.radii.at(
                skin_grid,
                Polar {
                    u,
                    row: skin_grid.row_at(grid.v_at(row)),
                },
            )
        });
        let mut radii = bare.clone();
        if let Some(drape) = &panel.drape {
            let shaft =
                grid.cap_rows * grid.columns..(grid.cap_rows + grid.shaft_rows + 1) * grid.columns;
            radii[shaft].copy_from_slice(&self.hang(panel, drape, layout));
        }
        close_ends(panel, grid, &bare, &mut radii);
        if let Some(drape) = &panel.drape {
            smooth(drape, grid, &bare, &mut radii);
        }
        let length = layout.on_core(0.0).distance(layout.on_core(1.0));
        let cosines = grid.blur(&grid.cosines(&radii, length), grid.radius / 8.0);
        let lift = self.garment.lift * layout.frame.girth;
        radii
            .iter_mut()
            .zip(&cosines)
            .for_each(|(radius, cosine)| *radius += lift / cosine);
        for (under, chain) in self.layers_on(&panel.on).filter(|_| !panel.is_gusset) {
            let rises = self.rises(panel, layout, (under, chain), &cosines, &radii);
            radii
                .iter_mut()
                .zip(grid.blur(&rises, 0.07 * grid.radius))
                .for_each(|(radius, rise)| *radius += rise);
        }
        radii
    }

    /// Raises a sleeveless panel over the fillets where arms and sleeves leave the trunk.
    fn climb_shoulder(&self, layout: &ChainLayout, radii: &mut [f32]) {
        let grid = &layout.grid;
        let rays = layout.rays();
        let girth = layout.frame.girth;
        let first = grid.row_at(grid.core.1 - 110.0) as usize * grid.columns;
        let sleeved = self
            .layers_on("arm")
            .map(|(under, _)| &under.field)
            .filter(|field| field.is_half());
        let outermost = sleeved.last().unwrap_or(self.body);
        let rises = grid.map(true, |texel| {
            let point = rays[texel].0 + rays[texel].1 * radii[texel];
            let sample = (texel >= first && point.x > 0.04).then(|| outermost.sample(point));
            sample.map_or(0.0, |sample| {
                (0.003 * girth - sample.distance).clamp(0.0, STEEPEST_CLIMB * girth)
            })
        });
        radii
            .iter_mut()
            .zip(grid.blur(&rises, 0.05 * grid.radius))
            .for_each(|(radius, rise)| *radius += 1.15 * rise);
    }

    /// The garments under this one that have cloth on the named chain, each with its index for that chain.
    fn layers_on(&self, name: &str) -> impl Iterator<Item = (&FittedGarment<'_>, usize)> {
        let clothed = self.under.iter().filter(|under| under.template.has_cloth);
        clothed.filter_map(move |&under| Some((under, under.field.chain_index(name)?)))
    }

    /// The radii of the shaft's rows, round the body and the garments under this one.
    fn hang(&self, panel: &Panel, drape: &Drape, layout: &ChainLayout) -> Vec<f32> {
        let crotch = drape.crotch_drop.map(|_| self.body.crotch());
        let mut skin = Hull::new(layout, crotch);
        let mut layers = Hull::new(layout, crotch);
        for name in &drape.over {
            self.body
                .chain(name)
                .into_iter()
                .for_each(|chain| skin.add(chain, None));
            for (under, chain) in self.layers_on(name) {
                layers.add(&under.field.chains[chain], Some(under.texel_mask(chain)));
            }
        }
        // Cloth's lift counts toward the gap, or each layer would inflate the next.
        let gap = self
            .garment
            .thickness
            .map_or(0.0, |_| (LAYER_GAP - self.garment.lift).max(-3.0) + 1.0);
        skin.hang(drape, &panel.bands, &layers, gap)
    }

    /// How far each texel must rise to clear a garment on the same chain. A draped shaft is already clear.
    fn rises(
        &self,
        panel: &Panel,
        layout: &ChainLayout,
        (under, index): (&FittedGarment, usize),
        cosines: &[f32],
        radii: &[f32],
    ) -> Vec<f32> {
        let grid = &layout.grid;
        let chain = &under.field.chains[index];
        let mask = under.texel_mask(index);
        let its_grid = &chain.layout.grid;
        let has_cloth = self.garment.thickness.is_some();
        let gap = layout.frame.girth
            * if has_cloth {
                LAYER_GAP - 1.0
            } else {
                self.garment.lift
            };
        let shaft = grid.cap_rows + 1..grid.cap_rows + grid.shaft_rows;
        grid.map(layout.symmetric, |texel| {
            let Polar { u, row } = grid.place(texel);
            if has_cloth && panel.drape.is_some() && shaft.contains(&(row as usize)) {
                return 0.0;
            }
            let row = its_grid.row_at(grid.v_at(row));
            let nearest =
                row.round() as usize * its_grid.columns + (u * its_grid.columns as f32) as usize;
            let there = smoothstep(-45.0, -10.0, mask[nearest]);
            let rise =
                || chain.radii.at(its_grid, Polar { u, row }) + gap / cosines[texel] - radii[texel];
            if there > 0.0 {
                there * rise().max(0.0)
            } else {
                0.0
            }
        })
    }
}

/// Sets the radii of the caps. An end that the panel has moved is cut off later, so any round cap will do. Over
/// one of the body's own caps, the cloth's gap to the skin fades to nothing.
fn close_ends(panel: &Panel, grid: &PolarGrid, bare: &[f32], radii: &mut [f32]) {
    let first_shaft = grid.cap_rows;
    let last_shaft = grid.cap_rows + grid.shaft_rows;
    for (is_moved, rim, rows) in [
        (panel.from.is_some(), first_shaft, 0..first_shaft),
        (panel.to.is_some(), last_shaft, last_shaft + 1..grid.rows()),
    ] {
        let rim = rim * grid.columns;
        let mean = radii[rim..][..grid.columns].iter().sum::<f32>() / grid.columns as f32;
        for row in rows {
            let latitude = grid.split_row(row as f32).1.abs();
            let fade = smoothstep(0.0, FRAC_PI_2, latitude * if is_moved { 1.0 } else { 1.6 });
            for (texel, rim) in (row * grid.columns..).zip(rim..rim + grid.columns) {
                radii[texel] = if is_moved {
                    mix(radii[rim], mean, fade)
                } else {
                    bare[texel] + (radii[rim] - bare[rim]) * (1.0 - fade)
                };
            }
        }
    }
}

/// Pulls clinging cloth toward the skin, then fills and blurs the remaining hollows, so that muscles do not
/// show through.
fn smooth(drape: &Drape, grid: &PolarGrid, bare: &[f32], radii: &mut Vec<f32>) {
    let (share, from, to) = drape.cling;
    if share > 0.0 {
        let gaps = grid.blur(
            &grid.map(false, |texel| (radii[texel] - bare[texel]).clamp(0.0, 0.04)),
            20.0,
        );
        for (texel, (radius, gap)) in radii.iter_mut().zip(gaps).enumerate() {
            let v = grid.v_at(grid.place(texel).row);
            *radius -=
                share * gap * smoothstep(from, from + 120.0, v) * smoothstep(to, to - 80.0, v);
        }
    }
    let is_cap = |texel: usize| {
        smoothstep(
            -25.0,
            0.0,
            (grid.core.0 - grid.v_at(grid.place(texel).row))
                .max(grid.v_at(grid.place(texel).row) - grid.core.1),
        )
    };
    let blurred = grid.blur(radii, 0.16 * grid.radius);
    let filled = grid.map(false, |texel| {
        radii[texel] + is_cap(texel) * (blurred[texel] - radii[texel]).max(0.0)
    });
    *radii = grid.blur(&filled, 0.08 * grid.radius);
}
