//! Garments, grown by the body's own mesher from maps in the body's own polar coordinates.
//!
//! Each panel has a heightmap, made for this wearer by draping the convex hull of what lies beneath, and a
//! mask that all wearers share. The panels join into a field, which is meshed closed, cut along the mask's
//! contour, and given a rim. What a garment hides is cut away a little way inside its own edges.

mod drape;
mod folds;
mod marks;
mod mask;
mod panel;
mod template;
mod texture;

use std::sync::Arc;

use glam::Vec3A;

use super::{Material, Surface, atlas};
use crate::body::curve::smoothstep;
use crate::body::{Field, Resolution};
use crate::catalog::Shapes;
use crate::catalog::garment::Garment;
use crate::character::WornShape;
use crate::mesher::{self, MeshError, Shell, tolerance};
use template::Template;

/// How many millimetres inside a garment's edge things are kept, for eyes that look up a sleeve.
const OVERLAP: f32 = 35.0;

/// A garment fitted to one wearer, not yet meshed.
pub(super) struct Fitted<'a> {
    pub worn: &'a WornShape,
    shape: &'a Garment,
    template: Arc<Template>,
    field: Field,
}

/// Fits the garments among `worn`, innermost first. One that a later one hides wholly is left out.
pub(super) fn fit<'a>(
    shapes: &'a Shapes,
    worn: &'a [WornShape],
    body: &Field,
    resolution: Resolution,
) -> Vec<Fitted<'a>> {
    let garments: Vec<_> = worn.iter().filter_map(|worn| Some((worn, shapes.garment(&worn.mesh)?))).collect();
    let template = |(worn, shape): (&WornShape, &Garment)| Template::shared(shapes, &worn.mesh, shape);
    let mut outfit: Vec<Fitted> = Vec::new();
    for (index, &(worn, shape)) in garments.iter().enumerate() {
        let own = template((worn, shape));
        let is_hidden = garments[index + 1..].iter().any(|&(outer, outer_shape)| {
            let hides = || template((outer, outer_shape)).hides_all_of(outer_shape, &own);
            *shapes.derived.get(("hides", &outer.mesh, &worn.mesh), hides)
        });
        if !is_hidden {
            let field = panel::field(shapes, &worn.mesh, shape, body, &outfit, resolution);
            outfit.push(Fitted { worn, shape, template: own, field });
        }
    }
    outfit
}

impl Fitted<'_> {
    /// Meshes the garment, less what the garments `over` it hide.
    pub fn grow(
        &self,
        shapes: &Shapes,
        over: &[Self],
        body: &Field,
        theta: f32,
    ) -> Result<Surface, MeshError> {
        let mut shell = mesher::shell(&self.field, theta)?;
        shell.clip(|position, panel| self.template.mask(&self.field, panel, position));
        if !self.field.is_half() {
            shell.clip_at_midplane();
        }
        // Chords sag inside the field. Half of that is won back here, and the rest by sinking what is under.
        let swell = (0.5 * tolerance(theta)).min(0.008);
        for point in &mut shell.points {
            point.position += point.normal * swell;
            point.position = point.position.max(Vec3A::new(0.0, 0.0, f32::MIN));
        }
        for owner in &mut shell.owners {
            *owner = self.template.chart_of(usize::from(*owner)) as u8;
        }
        let resolution = Resolution::for_theta(theta);
        if resolution != Resolution::Far {
            shell.solidify(self.shape.thickness / 1000.0 + swell);
        }
        tuck(&mut shell, &self.field, over, theta);
        let cloth = texture::cloth(shapes, self.worn, self.shape, &self.template, resolution);
        Ok(Surface { mesh: atlas::mesh(&shell, &self.field, body), material: Material::Cloth(cloth) })
    }
}

/// Cuts away what lies well inside the garments `over` a shell, and sinks what remains beneath them.
pub(super) fn tuck(shell: &mut Shell, field: &Field, over: &[Fitted], theta: f32) {
    if over.is_empty() {
        return;
    }
    let depth = |position: Vec3A, chain: usize| {
        let name = &field.chains[chain].layout.name;
        let depths = over.iter().map(|outer| outer.template.depth(outer.shape, &outer.field, name, position));
        depths.fold(f32::MIN, f32::max)
    };
    let overlap = if Resolution::for_theta(theta) == Resolution::Far { 0.3 * OVERLAP } else { OVERLAP };
    shell.clip(|position, chain| (overlap - depth(position, chain)).min(500.0));
    let (owners, sink) = (shell.point_owners(), (tolerance(theta) + 0.002).min(0.012));
    for (point, owner) in shell.points.iter_mut().zip(owners) {
        let under = smoothstep(0.0, overlap, depth(point.position, owner.into()));
        point.position -= point.normal * (sink * under);
        point.position.x = point.position.x.max(0.0);
    }
}
