//! A body and its clothes, kept so that a change of hat, hair or colouring need not mesh them again.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3A, vec3};

use super::face::{self, SculptedFace};
use super::garment::{FittedOutfit, weights};
use super::headgear::Headgear;
use super::{
    Corrective, Material, Model, ModelError, Part, Skin, Surface, atlas, corrective, layering,
    props, skin, soft_flesh, whiskers,
};
use crate::body::{Body, Head, Resolution};
use crate::catalog::garment::ClothRegion;
use crate::catalog::{ANATOMY_FILE, Catalog, ContentError, paintings};
use crate::character::{Look, WornShape};
use crate::motion::{Equipment, Style};
use crate::paint::FaceRegion;

/// Where each region's poses shift layers against each other, as a box in metres from the crotch: round the hips, and down the
/// middle of the chest.
const POSED_LAYERS: [(ClothRegion, Vec3, Vec3); 2] = [
    (
        ClothRegion::Skirt,
        vec3(-0.4, -0.13, -0.5),
        vec3(0.4, 0.17, 0.5),
    ),
    (
        ClothRegion::Trunk,
        vec3(-0.13, 0.17, 0.0),
        vec3(0.13, 0.55, 0.5),
    ),
];

/// The meshes of a body and its clothes, before anything is put on its head.
#[derive(Clone, Debug)]
pub struct Dressed {
    /// What it was grown from.
    weights: BTreeMap<String, f32>,
    garments: Vec<WornShape>,
    theta: f32,
    body: Body,
    head: Head,
    skin: Surface,
    /// The mask and the pieces behind it, if the face is modelled.
    face: Vec<(FaceRegion, Surface)>,
    clothes: Vec<Part>,
    correctives: Vec<Corrective>,
    warnings: Vec<ContentError>,
}

/// Without their dyes, which change no mesh.
fn garments<'a>(catalog: &'a Catalog, look: &'a Look) -> impl Iterator<Item = WornShape> + 'a {
    let worn = look.worn.iter().filter(|item| {
        !super::headgear::is_on_head(&catalog.shapes, item) && item.prop(&catalog.shapes).is_none()
    });
    worn.map(|item| WornShape {
        dyes: Default::default(),
        ..item.clone()
    })
}

impl Dressed {
    /// Meshes the body and the clothes, and near by hangs them. Skin and clothes that nobody could see are left out.
    pub fn grow(catalog: &Catalog, look: &Look, theta: f32) -> Result<Self, ModelError> {
        let is_hung = Resolution::for_theta(theta) == Resolution::Near;
        Self::new(catalog, look, theta, is_hung, true)
    }

    /// The same with the clothes left as shells, which near by takes a fraction of the time.
    pub fn unhung(catalog: &Catalog, look: &Look, theta: f32) -> Result<Self, ModelError> {
        Self::new(catalog, look, theta, false, true)
    }

    /// The same with the face only painted, however near.
    pub(crate) fn distant(catalog: &Catalog, look: &Look, theta: f32) -> Result<Self, ModelError> {
        Self::new(catalog, look, theta, false, false)
    }

    fn new(
        catalog: &Catalog,
        look: &Look,
        theta: f32,
        is_hung: bool,
        may_model_face: bool,
    ) -> Result<Self, ModelError> {
        let shapes = &catalog.shapes;
        let body = Body::new(shapes, &look.weights);
        let resolution = Resolution::for_theta(theta);
        let (field, head) = body.field_and_head(shapes, resolution);
        let mut outfit = FittedOutfit::fit(catalog, &look.worn, &field, theta, is_hung);
        let mut shell = outfit.skin().map_err(|cause| ModelError {
            file: ANATOMY_FILE.into(),
            cause,
        })?;

        let skull = field.skull(shapes);
        let sculpt = || {
            SculptedFace::new(
                shapes,
                &head,
                &field.chains[skull],
                body.millimetre_frame(),
                theta,
            )
        };
        let face = may_model_face.then(sculpt).flatten().filter(|face| {
            !outfit.covers_any(skull, face.landmarks()) && face.make_room(&mut shell, &field, skull)
        });
        let mut skin = Surface::new(
            atlas::mesh(&shell, &field, &field),
            Material::Skin(Skin::plain(look.skin)),
        );
        let face = face.map_or(Vec::new(), |face| {
            face.joined_to(&mut skin, &field.chains[skull])
        });
        let mut parts = vec![Part {
            name: "body".into(),
            slot: None,
            surfaces: vec![skin],
        }];
        parts.extend(outfit.parts());
        let bends = if resolution == Resolution::Near {
            shapes.anatomy.correctives.as_slice()
        } else {
            &[]
        };
        let mut correctives = corrective::grow(bends, &field, &mut parts);
        if !bends.is_empty() {
            correctives.extend(super::twist::grow(body.skeleton(), &mut parts));
        }
        if is_hung {
            correctives.extend(outfit.hang(body.skeleton(), &mut parts[1..]));
            let (bare, clothes) = parts.split_at_mut(1);
            let skin = bare[0]
                .surfaces
                .iter()
                .chain(face.first().map(|(_, mask)| mask));
            let skin = Vec::from_iter(skin.map(|surface| &surface.mesh));

            let mut layers = outfit.layers(clothes);
            layering::put_in_order(&skin, &mut layers, |point| {
                let mirror = Vec3A::ONE.with_x(point.x.signum());
                mirror * field.sample(mirror * point).gradient.normalize_or_zero()
            });
            for (region, low, high) in POSED_LAYERS {
                let within = [low, high]
                    .map(|corner| corner + field.crotch() * Vec3::Y)
                    .into();
                let keys = outfit.clearance_keys(region);
                let lifts = layering::put_in_order_in_poses(
                    &mut layers,
                    keys,
                    &correctives,
                    body.skeleton(),
                    within,
                );
                correctives.extend(lifts);
            }
        }
        weights::bind_to_legs(&mut parts[1..], &field);
        if resolution == Resolution::Near {
            soft_flesh::bind(&body, &mut parts);
        }
        let skin = parts.remove(0).surfaces.remove(0);
        let weights = look.weights.clone();
        let garments = garments(catalog, look).collect();
        Ok(Self {
            weights,
            garments,
            theta,
            body,
            skin,
            face,
            head,
            clothes: parts,
            correctives,
            warnings: outfit.faults,
        })
    }

    /// Whether it is just what `look` would grow at `theta`, from the catalog that it was itself grown from.
    pub fn serves(&self, catalog: &Catalog, look: &Look, theta: f32) -> bool {
        self.theta == theta
            && self.weights == look.weights
            && garments(catalog, look).eq(self.garments.iter().cloned())
    }

    /// Whether two looks have the same body and clothes, so that what is grown for one serves the other.
    pub fn is_same_for(catalog: &Catalog, [first, second]: [&Look; 2]) -> bool {
        first.weights == second.weights && garments(catalog, first).eq(garments(catalog, second))
    }

    /// Adds the face, the hair, accessories, a hat and props. [`Self::serves`] must be true of `look`.
    pub fn finish(self, catalog: &Catalog, look: &Look) -> Model {
        let Self {
            theta,
            body,
            skin,
            face,
            head,
            mut clothes,
            correctives,
            warnings,
            ..
        } = self;
        for part in &mut clothes {
            let is_its_item = |item: &&WornShape| {
                part.slot.as_ref() == Some(&item.slot)
                    && paintings::short_name(&item.item) == part.name
            };
            let dyes = look.worn.iter().find(is_its_item).map(|item| item.dyes);
            for surface in &mut part.surfaces {
                if let (Material::Cloth(cloth), Some(dyes)) = (&mut surface.material, dyes) {
                    cloth.dyes = dyes;
                }
            }
        }
        let headgear = Headgear::grow(
            &catalog.shapes,
            &body,
            &head,
            (&skin.mesh, &clothes),
            look,
            theta,
        );
        let is_modelled = !face.is_empty();
        let mut parts = headgear.body_and_face(skin, face);
        if is_modelled && !headgear.is_enclosed {
            let whiskers = whiskers::grow(
                &catalog.shapes,
                &head,
                &parts[0].surfaces,
                look.skin,
                headgear.is_coiled,
                theta,
            );
            parts[1].surfaces.extend(whiskers);
        }
        skin::add_maps(catalog, look, Resolution::for_theta(theta), &mut parts[0]);
        parts.extend(clothes.into_iter().chain(headgear.worn));
        parts.extend(props::grow(&catalog.shapes, body.skeleton(), look, theta));
        let mut skeleton = body.skeleton().with_joints(&headgear.hair_joints);
        face::place_joints(&head, body.millimetre_frame(), &mut skeleton);
        let mixes = if is_modelled {
            catalog.expressions.exported().collect()
        } else {
            Vec::new()
        };
        Model {
            skeleton,
            mixes,
            style: Style::in_clips(body.dials()),
            equipment: Equipment::of(catalog, look),
            theta,
            parts,
            correctives,
            warnings,
        }
    }
}
