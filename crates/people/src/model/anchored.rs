//! A grown model that follows sliders at once, without being grown again.
//!
//! Every vertex, of the skin or of anything worn, is anchored to the nearest chains of the body's field: a
//! place on a chain's heightmap, and an offset from it. The same anchors on another body give the vertex's new
//! position, and so a quantised [`VertexMorph`]. [`SliderMorphs`] holds such morphs at a few key values of one
//! slider, and any other value is a linear blend of the two keys round it. The morphs of several sliders add
//! up.
//!
//! The result is shown until the true mesh has been grown. Cloth keeps its old drape and shading, and
//! correctives and the face's shapes stay as they were.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::OnceLock;

use glam::{Vec2, Vec3, Vec3A};

use super::face::{self, SculptedFace};
use super::head::Scalp;
use super::{Mesh, Model, Vertex, VertexMorph, ears};
use crate::body::{Body, Chain, Field, Polar, Resolution};
use crate::catalog::{Bone, Catalog, Slider};
use crate::character::{Character, Look};
use crate::maths::smoothstep;
use crate::paint::{FacePaint, FaceRegion, Hairline};

/// The slider values that are sampled, besides the model's own. A morph target is nearly linear between them.
const KEYS: [f32; 3] = [0.0, 0.5, 1.0];
/// The same for a slider that starts at 0, and so travels twice as far from its start.
const CLOSE_KEYS: [f32; 4] = [0.0, 0.3, 0.6, 1.0];
/// Metres. A chain this much farther than the nearest has no influence on a vertex of the skin.
const INFLUENCE_RANGE: f32 = 0.012;
/// Metres from the midplane within which a limb's sideways movement fades out, so that a skirt does not split.
const MIDPLANE: f32 = 0.02;
/// A vertex that moves less, in metres, is left out of a morph.
const LEAST_MOVE: f32 = 2e-5;

/// A vertex's position relative to one chain.
#[derive(Clone, Copy)]
struct ChainAnchor {
    chain: u8,
    place: Polar,
    /// From the chain's surface to the vertex, in the chain's frame.
    offset: Vec3,
    /// Its weight in the blend. A vertex's two shares sum to 1.
    share: f32,
}

/// A model's meshes, with the character that it was grown from and every vertex's anchors.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct AnchoredModel {
    /// Each surface's mesh, and its part of the face if it is one.
    surfaces: Vec<(Mesh, Option<FaceRegion>)>,
    theta: f32,
    /// How far each joint lies from the bare body's. A hair style moves its own.
    joint_offsets: Vec<Vec3>,
    character: Character,
    /// For each surface in turn. They are found when the first slider is sampled.
    #[cfg_attr(feature = "transfer", serde(skip))]
    anchors: OnceLock<Vec<Vec<VertexAnchors>>>,
}

/// A vertex's two anchors, and the normal that its triangles give it.
type VertexAnchors = ([ChainAnchor; 2], Vec3);

/// One slider's morphs for one [`AnchoredModel`].
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct SliderMorphs {
    slider: Slider,
    /// In order of value, each with a morph for every surface. The model's own value has none.
    keys: Vec<(f32, Vec<SurfaceMorph>)>,
}

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
struct SurfaceMorph {
    morph: VertexMorph,
    /// Each vertex's change of `uv`, or nothing. The face's textures lie on its chart, which sliders move it in.
    slides: Vec<Vec2>,
}

impl AnchoredModel {
    /// Copies the meshes of a model that was grown from `character`.
    pub fn new(catalog: &Catalog, character: Character, model: &Model) -> Self {
        let body = Body::new(&catalog.shapes, &character.weights(catalog));
        let offset = |bone| model.skeleton.joint(bone) - body.skeleton().joint(bone);
        Self {
            surfaces: model
                .surfaces()
                .map(|surface| {
                    (
                        surface.mesh.clone(),
                        surface.material.face().map(|paint| paint.region),
                    )
                })
                .collect(),
            theta: model.theta,
            joint_offsets: Bone::ALL.map(offset).into(),
            character,
            anchors: OnceLock::new(),
        }
    }

    fn anchors(&self, catalog: &Catalog) -> &[Vec<VertexAnchors>] {
        self.anchors.get_or_init(|| {
            let body = Body::new(&catalog.shapes, &self.character.weights(catalog));
            let field = body.field(&catalog.shapes, Resolution::for_theta(self.theta));
            let anchor = |(mesh, _): &(Mesh, _)| {
                let positions: Vec<Vec3> =
                    mesh.vertices.iter().map(|vertex| vertex.position).collect();
                positions
                    .iter()
                    .map(|&position| chain_anchors(&field, position))
                    .zip(normals(mesh, &positions))
                    .collect()
            };
            self.surfaces.iter().map(anchor).collect()
        })
    }

    /// Samples a slider's morph targets on the model. It takes about as long as three fields do, and the first one longer.
    pub fn slider_morphs(&self, catalog: &Catalog, slider: &Slider) -> SliderMorphs {
        let own = self.character.slider(slider);
        let values = if slider.initial == 0.0 {
            &CLOSE_KEYS[..]
        } else {
            &KEYS
        };
        let key = |&value: &f32| {
            let mut character = self.character.clone();
            character.set_slider(catalog, &slider.name, value).ok();
            (value, self.morphs(catalog, &character.look(catalog)))
        };
        let mut keys: Vec<_> = values
            .iter()
            .filter(|&&value| value != own)
            .map(key)
            .collect();
        keys.insert(keys.partition_point(|key| key.0 < own), (own, Vec::new()));
        SliderMorphs {
            slider: slider.clone(),
            keys,
        }
    }

    /// Deforms `shaped`, a copy of the model, to the values that `sliders` have in `character`.
    pub fn shape<'a>(
        &self,
        catalog: &Catalog,
        sliders: impl IntoIterator<Item = &'a SliderMorphs>,
        character: &Character,
        shaped: &mut Model,
    ) {
        let mut reached = self.character.clone();
        let mut weighted = Vec::new();
        for SliderMorphs { slider, keys } in sliders {
            let value = character.slider(slider);
            reached.set_slider(catalog, &slider.name, value).ok();
            let above = keys
                .partition_point(|key| key.0 < value)
                .clamp(1, keys.len() - 1);
            let (low, lower) = &keys[above - 1];
            let (high, higher) = &keys[above];
            let share = (value - low) / (high - low);
            weighted.extend(
                [(lower, 1.0 - share), (higher, share)]
                    .into_iter()
                    .filter(|morphs| morphs.1 != 0.0),
            );
        }
        let shapes = &catalog.shapes;
        let look = reached.look(catalog);
        let body = Body::new(shapes, &look.weights);
        let head = body.head(shapes);
        let bald = FacePaint::new(&shapes.head, &head, body.head_frame(), &look);
        let surfaces = shaped.parts.iter_mut().flat_map(|part| &mut part.surfaces);
        for (index, (surface, (rest, _))) in surfaces.zip(&self.surfaces).enumerate() {
            let vertices = &mut surface.mesh.vertices;
            vertices.copy_from_slice(&rest.vertices);
            for (morphs, weight) in &weighted {
                if let Some(SurfaceMorph { morph, slides }) = morphs.get(index) {
                    morph.apply(*weight, vertices);
                    vertices
                        .iter_mut()
                        .zip(slides)
                        .for_each(|(vertex, &slide)| vertex.uv += *weight * slide);
                }
            }
            vertices
                .iter_mut()
                .for_each(|vertex| vertex.normal = vertex.normal.normalize_or_zero());
            if let Some(face) = surface.material.face_mut() {
                let mut new = bald.clone();
                new.region = face.region;
                std::mem::swap(&mut new.scalp, &mut face.scalp);
                *face = new;
            }
        }
        shaped.skeleton = body.skeleton().clone();
        for (joint, offset) in shaped.skeleton.joints.iter_mut().zip(&self.joint_offsets) {
            *joint += *offset;
        }
        face::place_joints(&head, body.millimetre_frame(), &mut shaped.skeleton);
    }

    /// The morph of each surface that takes the model to another body.
    fn morphs(&self, catalog: &Catalog, look: &Look) -> Vec<SurfaceMorph> {
        let shapes = &catalog.shapes;
        let theta = self.theta;
        let body = Body::new(shapes, &look.weights);
        let field = body.field(shapes, Resolution::for_theta(theta));
        let head = body.head(shapes);
        // Ears and the modelled face have fixed triangles, so they are grown again and not anchored.
        let frame = body.millimetre_frame();
        let scalp = Scalp {
            head: &head,
            hairline: &Hairline::new(&shapes.head, &head),
            frame,
            detail: super::head::Detail(theta),
        };
        let ears = ears::grow(&shapes.head.ear, &scalp, look.skin).mesh;
        let face = SculptedFace::new(
            shapes,
            &head,
            &field.chains[field.skull(shapes)],
            frame,
            theta,
        );
        let regrown = |(mesh, region): &(Mesh, Option<FaceRegion>)| match region {
            Some(region) => face.as_ref()?.mesh(*region),
            None => Some(&ears).filter(|ears| {
                ears.triangles == mesh.triangles && ears.vertices.len() == mesh.vertices.len()
            }),
        };
        // The body's side of the mask's outline goes wherever the mask's does.
        let masks = self
            .surfaces
            .iter()
            .filter(|(_, region)| *region == Some(FaceRegion::Mask))
            .filter_map(|mask| Some(mask.0.vertices.iter().zip(&regrown(mask)?.vertices)));
        let on_mask: HashMap<_, Vec3> = masks
            .flatten()
            .map(|(old, new)| (face::place_key(old.position), new.position))
            .collect();
        let morph = |(surface, anchors): (&(Mesh, Option<FaceRegion>), &Vec<VertexAnchors>)| {
            let (mesh, region) = surface;
            let is_skin = region.is_some();
            let anchored = |(vertex, (chain_anchors, _)): (&Vertex, &VertexAnchors)| {
                let joined = is_skin
                    .then(|| on_mask.get(&face::place_key(vertex.position)))
                    .flatten();
                joined
                    .copied()
                    .unwrap_or_else(|| place(&field, chain_anchors, vertex.position))
            };
            let (places, slides): (Vec<Vec3>, Vec<Vec2>) = match regrown(surface) {
                Some(new) => (new.vertices.iter().zip(&mesh.vertices))
                    .map(|(new, old)| (new.position, new.uv - old.uv))
                    .unzip(),
                None => (
                    mesh.vertices.iter().zip(anchors).map(anchored).collect(),
                    Vec::new(),
                ),
            };
            let turns = normals(mesh, &places)
                .into_iter()
                .zip(anchors)
                .map(|(new, (_, old))| new - *old);
            let changes = (0..).zip(&mesh.vertices).zip(places.iter().zip(turns));
            let changes = changes
                .map(|((index, vertex), (&place, turn))| (index, place - vertex.position, turn));
            let morph = VertexMorph::new(
                &changes
                    .filter(|change| change.1.length() > LEAST_MOVE || change.2.length() > 0.01)
                    .collect::<Vec<_>>(),
            );
            SurfaceMorph { morph, slides }
        };
        self.surfaces
            .iter()
            .zip(self.anchors(catalog))
            .map(morph)
            .collect()
    }
}

/// Anchors a point to the two nearest chains. A share fades to 0 before a third chain takes its place, so the
/// result is continuous.
fn chain_anchors(field: &Field, position: Vec3) -> [ChainAnchor; 2] {
    let point = Vec3A::from(position.with_x(position.x.abs()));
    let mut nearest = [(0, f32::MAX); 3];
    for (index, chain) in field.chains.iter().enumerate() {
        let Some((sample, _)) =
            chain.sample(point, nearest[0].1.clamp(0.0, 1e3) * 2.0 + INFLUENCE_RANGE)
        else {
            continue;
        };
        let rank = nearest.partition_point(|other| other.1 <= sample.distance);
        if rank < nearest.len() {
            nearest[rank..].rotate_right(1);
            nearest[rank] = (index, sample.distance);
        }
    }
    // The farther a point is from the body, the wider the blend between chains.
    let influence = |rank: usize| {
        smoothstep(
            INFLUENCE_RANGE + nearest[0].1.max(0.0),
            0.0,
            nearest[rank].1 - nearest[0].1,
        )
    };
    let influences = [
        influence(0) - influence(2) + 1e-6,
        influence(1) - influence(2),
    ];
    [0, 1].map(|rank| {
        let chain = &field.chains[nearest[rank].0];
        let place = chain.polar(point);
        let frame = &chain.layout.frame;
        let offset = frame.axes.transpose() * (point - chain.surface(place)) / frame.girth;
        ChainAnchor {
            chain: nearest[rank].0 as u8,
            place,
            offset: offset.into(),
            share: influences[rank] / (influences[0] + influences[1]),
        }
    })
}

/// Where a vertex that was at `was` lies on another body.
fn place(field: &Field, chain_anchors: &[ChainAnchor; 2], was: Vec3) -> Vec3 {
    let on = |anchor: &ChainAnchor, chain: &Chain| {
        let frame = &chain.layout.frame;
        let point = Vec3::from(
            chain.surface(anchor.place) + frame.axes * Vec3A::from(anchor.offset) * frame.girth,
        );
        let freedom = if chain.layout.symmetric {
            1.0
        } else {
            smoothstep(0.0, MIDPLANE, was.x.abs())
        };
        point.with_x((was.x.abs() + (point.x - was.x.abs()) * freedom) * was.x.signum())
    };
    let active = chain_anchors.iter().filter(|anchor| anchor.share > 0.0);
    active
        .map(|anchor| anchor.share * on(anchor, &field.chains[usize::from(anchor.chain)]))
        .sum()
}

/// The unit normals that a mesh's triangles give its vertices, were those at `positions`.
fn normals(mesh: &Mesh, positions: &[Vec3]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; positions.len()];
    for corners in &mesh.triangles {
        let [a, b, c] = corners.map(|corner| positions[corner as usize]);
        corners
            .iter()
            .for_each(|&corner| normals[corner as usize] += (b - a).cross(c - a));
    }
    normals
        .iter_mut()
        .for_each(|normal| *normal = normal.normalize_or_zero());
    normals
}
