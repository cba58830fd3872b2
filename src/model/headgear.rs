//! All that goes on a head: its paint, the ears, hair and a hat. They are grown together because each
//! shades the others, and because hair is pressed inside the very hat that is worn.

mod occlusion;
pub(super) mod patch;
mod scalp;

use glam::{Affine3A, Vec2, Vec3};

use self::occlusion::Occluders;
pub(super) use self::scalp::{Scalp, direction, spread};
use super::hat::Hat;
use super::{Face, Material, Mesh, Part, Skin, Surface, ears, hair};
use crate::body::{Body, Field};
use crate::catalog::Shapes;
use crate::catalog::hair::UNDER_HAT;
use crate::character::{Look, WornShape};
use crate::format::names;

/// The most that hair or a hat darkens skin, and that a hat darkens hair or itself.
const SKIN_SHADE: f32 = 0.55;
const HAT_SHADE: f32 = 0.7;

pub(super) struct Headgear {
    skin: Skin,
    ears: Option<Surface>,
    /// Hair, then hats. Hair that is only paint has no part.
    pub worn: Vec<Part>,
    occluders: Occluders,
}

/// A mesh filename's file, as shapes are keyed, and its variant.
fn split(item: &WornShape) -> (String, &str) {
    let (file, variant) = item.mesh.split_once('#').unwrap_or((&item.mesh, ""));
    (names::key(file), variant)
}

fn meshes(parts: &mut [Part]) -> impl Iterator<Item = &mut Mesh> {
    parts.iter_mut().flat_map(|part| &mut part.surfaces).map(|surface| &mut surface.mesh)
}

impl Headgear {
    /// `field` is the bare body's, which long hair keeps clear of.
    pub(super) fn grow(shapes: &Shapes, body: &Body, field: &Field, look: &Look, theta: f32) -> Self {
        let head = body.head(shapes);
        let mut face = Face::new(&shapes.head, &head, body.head_frame(), look);
        let frame = body.head_frame() * Affine3A::from_scale(Vec3::splat(0.001));
        let scalp = Scalp { head: &head, hairline: &face.scalp.hairline, body: field, frame, theta };
        let part = |item: &WornShape, surfaces| Part {
            name: item.item.clone(),
            slot: Some(item.slot.clone()),
            surfaces,
        };

        let (mut hats, mut innermost) = (Vec::new(), None);
        for item in &look.worn {
            if let Some((file, shape)) = shapes.hats.get_key_value(&split(item).0) {
                let hat = Hat::new(shape, &scalp);
                hats.push(part(item, vec![hat.surface(shapes, file, item.dyes)]));
                innermost.get_or_insert(hat);
            }
        }
        let (mut worn, mut paint, mut has_ears) = (Vec::new(), Vec2::ZERO, true);
        for item in &look.worn {
            let (file, variant) = split(item);
            if let Some(shape) = shapes.hair.get(&file) {
                let hat = innermost.as_ref().filter(|_| names::same(variant, UNDER_HAT));
                worn.push(part(item, hair::grow(shape, &scalp, hat, look.hair, item.dyes)));
                paint = Vec2::new(shape.cover, shape.fade);
                has_ears &= !shape.hides_ears;
            }
        }

        let over_hair = Occluders::new(meshes(&mut hats).map(|mesh| &*mesh));
        worn.retain(|part| !part.surfaces.is_empty());
        worn.append(&mut hats);
        meshes(&mut worn).for_each(|mesh| over_hair.shade(mesh, HAT_SHADE));
        let occluders = Occluders::new(meshes(&mut worn).map(|mesh| &*mesh));
        let mut ears = has_ears.then(|| ears::grow(&shapes.head.ear, &scalp, look.skin));
        ears.iter_mut().for_each(|ears| occluders.shade(&mut ears.mesh, 0.5 * SKIN_SHADE));
        face.scalp.cover = paint;
        Self { skin: Skin { face: Some(Box::new(face)), ..Skin::plain(look.skin) }, ears, worn, occluders }
    }

    /// The part named `body`, in the shade of the hair and the hat; then `face`, unless hair hides the ears.
    pub(super) fn body_and_face(&self, mut mesh: Mesh) -> Vec<Part> {
        self.occluders.shade(&mut mesh, SKIN_SHADE);
        let skin = Surface { mesh, material: Material::Skin(self.skin.clone()) };
        let part = |name: &str, surface| Part { name: name.into(), slot: None, surfaces: vec![surface] };
        [part("body", skin)].into_iter().chain(self.ears.clone().map(|ears| part("face", ears))).collect()
    }
}

#[cfg(test)]
mod tests;
