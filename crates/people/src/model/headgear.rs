//! All that goes on a head: its paint, the ears, hair, accessories and a hat. They are grown together because
//! each shades the others, and because hair is pressed inside the very hat that is worn.

mod occlusion;
mod pieces;

use flaneur_format::names;
use glam::Vec3;

use self::occlusion::Occluders;
use self::pieces::HeadSite;
use super::hair::Groom;
use super::hat::FittedHat;
use super::head::{Bust, Detail, Scalp};
use super::pieces::surfaces as surfaces_of_pieces;
use super::{Hair, Material, Mesh, Part, Skin, Surface, ears};
use crate::body::{Body, Head};
use crate::cache::Cache;
use crate::catalog::hair::UNDER_HAT;
use crate::catalog::{Bone, Shapes, Slot};
use crate::character::{Look, WornShape};
use crate::paint::{FacePaint, FaceRegion};

/// By the bits of the darkest and the brightest strand's colour.
static HAIR_MATCAPS: Cache<[[u32; 3]; 2], image::RgbaImage> = Cache::new(256);

/// The most that hair or a hat darkens skin, and that a hat darkens hair or itself.
const SKIN_SHADE: f32 = 0.55;
const HAT_SHADE: f32 = 0.7;

pub(super) struct Headgear {
    skin: Vec3,
    face: FacePaint,
    ears: Option<Surface>,
    /// Hair, accessories, then hats. Hair that is only painted on the scalp has no part.
    pub worn: Vec<Part>,
    /// The bones that swing a tail of hair, and where their joints must lie.
    pub hair_joints: Vec<(Bone, Vec3)>,
    /// Whether a hood, a scarf or a helmet closes round the face.
    pub is_enclosed: bool,
    /// Whether the hair grows in coils.
    pub is_coiled: bool,
    occluders: Occluders,
}

/// Whether an item is hair, a hat or an accessory for the head.
pub(super) fn is_on_head(shapes: &Shapes, item: &WornShape) -> bool {
    let file = item.file().0;
    shapes.hair.contains_key(&file)
        || shapes.hats.contains_key(&file)
        || shapes.accessories.contains_key(&file)
}

fn meshes(parts: &mut [Part]) -> impl Iterator<Item = &mut Mesh> {
    parts
        .iter_mut()
        .flat_map(|part| &mut part.surfaces)
        .map(|surface| &mut surface.mesh)
}

impl Headgear {
    /// Long hair and hoods lie on the `skin` and the `clothes`.
    pub(super) fn grow(
        shapes: &Shapes,
        body: &Body,
        head: &Head,
        (skin, clothes): (&Mesh, &[Part]),
        look: &Look,
        theta: f32,
    ) -> Self {
        let mut face = FacePaint::new(&shapes.head, head, body.head_frame(), look);
        let style = look
            .worn
            .iter()
            .find_map(|item| Some((item, shapes.hair.get(&item.file().0)?)));
        style.inspect(|(_, style)| face.scalp.groom(style));
        let key = [0.0, 1.0].map(|strand| look.hair.rgb(strand).to_array().map(f32::to_bits));
        face.scalp.ball = look
            .is_stranger
            .then(|| HAIR_MATCAPS.get(&shapes.id, key, || Hair::paint_ball(&look.hair)));
        let frame = body.millimetre_frame();
        let scalp = &Scalp {
            head,
            hairline: &face.scalp.hairline,
            frame,
            detail: Detail(theta),
        };
        let dressed = |has_bag: bool| {
            let parts = clothes
                .iter()
                .filter(|part| has_bag || part.slot.as_deref() != Some(Slot::BAG));
            let meshes = parts
                .flat_map(|part| &part.surfaces)
                .map(|surface| &surface.mesh);
            Bust::new(meshes.chain([skin]), frame)
        };
        // Hair falls between the back and a backpack, and a hood lies over its straps.
        let (bust, under_hood) = (&dressed(false), &dressed(true));
        let part = |item: &WornShape, surfaces| Part {
            name: item.item.clone(),
            slot: Some(item.slot.clone()),
            surfaces,
        };

        let mut hats = Vec::new();
        let mut innermost = None;
        let mut accessories = Vec::new();
        let mut clamp = None;
        for item in &look.worn {
            let file = item.file().0;
            if let Some(shape) = shapes.hats.get(&file) {
                let hat = FittedHat::new(shape, scalp, under_hood);
                let mut surfaces = vec![hat.surface(shapes, &file, item.dyes)];
                surfaces.extend(surfaces_of_pieces(
                    shapes,
                    &HeadSite {
                        scalp,
                        bust,
                        hat: Some(&hat),
                    },
                    &shape.pieces,
                    item.dyes,
                ));
                surfaces.retain(|surface| !surface.mesh.triangles.is_empty());
                if shape.cowl.as_ref().is_some_and(|cowl| cowl.is_cloth()) {
                    surfaces
                        .iter_mut()
                        .for_each(|surface| under_hood.bind(&mut surface.mesh));
                }
                if shape.lifts {
                    let meshes = surfaces.iter_mut().map(|surface| &mut surface.mesh);
                    meshes
                        .flat_map(|mesh| &mut mesh.vertices)
                        .for_each(|vertex| vertex.joints[0] = Bone::Hat as u8);
                }
                hats.push(part(item, surfaces));
                innermost.get_or_insert(hat);
            } else if let Some(shape) = shapes.accessories.get(&file) {
                accessories.push(part(
                    item,
                    surfaces_of_pieces(
                        shapes,
                        &HeadSite {
                            scalp,
                            bust: under_hood,
                            hat: None,
                        },
                        &shape.pieces,
                        item.dyes,
                    ),
                ));
                clamp = clamp.or(shape.clamp);
            }
        }
        let is_covered = innermost.as_ref().is_some_and(FittedHat::covers_hair);
        let hair = style.filter(|_| !is_covered).map(|(item, style)| {
            let hat = innermost
                .as_ref()
                .filter(|_| names::same(item.file().1, UNDER_HAT));
            let displace =
                &|point| clamp.map_or(point, |clamp| pieces::press_under_band(clamp, scalp, point));
            let groom = Groom {
                shapes,
                style,
                scalp,
                bust,
                ball: face.scalp.ball.as_ref(),
                hat,
                displace,
            };
            let (surfaces, joints) = groom.grow(look.hair, item.dyes);
            (part(item, surfaces), joints)
        });
        let (hair, hair_joints) = hair.unzip();

        let over_hair = Occluders::new(meshes(&mut hats).map(|mesh| &*mesh));
        let mut worn: Vec<Part> = hair.into_iter().chain(accessories).chain(hats).collect();
        worn.retain(|part| !part.surfaces.is_empty());
        meshes(&mut worn).for_each(|mesh| over_hair.shade(mesh, HAT_SHADE));
        let occluders = Occluders::new(meshes(&mut worn).map(|mesh| &*mesh));
        let is_enclosed = innermost.is_some_and(|hat| hat.encloses());
        let hides_ears = is_enclosed || style.is_some_and(|(_, style)| style.hides_ears);
        let mut ears = (!hides_ears).then(|| ears::grow(&shapes.head.ear, scalp, look.skin));
        ears.iter_mut()
            .for_each(|ears| occluders.shade(&mut ears.mesh, 0.5 * SKIN_SHADE));
        Self {
            skin: look.skin,
            face,
            ears,
            worn,
            hair_joints: hair_joints.unwrap_or_default(),
            is_enclosed,
            is_coiled: style.is_some_and(|(_, style)| {
                style
                    .masses
                    .iter()
                    .any(|mass| shapes.grooming.strands[&mass.strands].rings > 0.0)
            }),
            occluders,
        }
    }

    /// The part named `body`, in the shade of the hair and the hat; then `face`, if there are ears or any `modelled`
    /// pieces to go in it.
    pub(super) fn body_and_face(
        &self,
        skin: Surface,
        modelled: Vec<(FaceRegion, Surface)>,
    ) -> Vec<Part> {
        let region = if modelled.is_empty() {
            FaceRegion::Unmodelled
        } else {
            FaceRegion::RoundMask
        };
        let part = |name: &str, surfaces| Part {
            name: name.into(),
            slot: None,
            surfaces,
        };
        let mut body = part("body", Vec::new());
        let mut face = part("face", self.ears.iter().cloned().collect());
        for (region, mut surface) in [(region, skin)].into_iter().chain(modelled) {
            if region != FaceRegion::Mouth {
                self.occluders.shade(&mut surface.mesh, SKIN_SHADE);
            }
            if matches!(
                region,
                FaceRegion::Eyes | FaceRegion::Mouth | FaceRegion::Lashes
            ) {
                surface.material = Material::Face(self.face.on(region));
                face.surfaces.push(surface);
            } else {
                surface.material = Material::Skin(Skin {
                    face: Some(self.face.on(region)),
                    ..Skin::plain(self.skin)
                });
                body.surfaces.push(surface);
            }
        }
        [body, face]
            .into_iter()
            .filter(|part| !part.surfaces.is_empty())
            .collect()
    }
}

#[cfg(test)]
mod tests;
