//! Keeps layers in order while the legs or the trunk move, by a morph of lifts for each of a few poses.

use glam::{Affine3A, Vec3};

use super::crossings::Contact;
use super::{Layer, lift};
use crate::body::Skeleton;
use crate::model::cloth::skinning;
use crate::model::{Corrective, Mesh, Surface, Vertex, VertexMorph};
use crate::motion::{Pose, Swing};

/// A movement seldom reaches a key, so each lift is made this many times as high.
const SPARE: f32 = 1.5;
/// Metres. A higher lift would show as a lump.
const HIGHEST: f32 = 0.018;

/// The part of a surface that lies within a box.
struct Band {
    mesh: Mesh,
    /// The index of each vertex in the surface, ascending.
    indices: Vec<u32>,
}

impl Band {
    fn new(whole: &Mesh, (low, high): (Vec3, Vec3)) -> Self {
        let is_within = |&corner: &u32| {
            let place = whole.vertices[corner as usize].position;
            place == place.clamp(low, high)
        };
        let triangles = Vec::from_iter(
            whole
                .triangles
                .iter()
                .filter(|corners| corners.iter().any(is_within)),
        );
        let mut indices = Vec::from_iter(triangles.iter().flat_map(|corners| **corners));
        indices.sort_unstable();
        indices.dedup();
        let own = |corner: u32| indices.partition_point(|&index| index < corner) as u32;
        let mesh = Mesh {
            vertices: Vec::from_iter(indices.iter().map(|&index| whole.vertices[index as usize])),
            triangles: Vec::from_iter(triangles.iter().map(|corners| corners.map(own))),
        };
        Self { mesh, indices }
    }

    fn posed(&self, surface: &Surface, weights: &[(&str, f32)], bones: &[Affine3A]) -> Mesh {
        let mut mesh = self.mesh.clone();
        for &(name, weight) in weights {
            for (index, position, normal) in surface
                .morphs
                .get(name)
                .into_iter()
                .flat_map(VertexMorph::changes)
            {
                if let Ok(own) = self.indices.binary_search(&index) {
                    mesh.vertices[own].position += weight * position;
                    mesh.vertices[own].normal += weight * normal;
                }
            }
        }
        for vertex in &mut mesh.vertices {
            let skin = skinning(bones, vertex.joints, vertex.weights);
            vertex.position = skin.transform_point3(vertex.position);
            vertex.normal = skin.transform_vector3(vertex.normal).normalize_or(Vec3::Y);
        }
        mesh
    }

    /// What takes one posed mesh to another, in the rest pose; `None` if they are alike.
    fn morph(&self, [from, to]: [&Mesh; 2], bones: &[Affine3A]) -> Option<VertexMorph> {
        let change = |(&index, (from, to)): (&u32, (&Vertex, &Vertex))| {
            let lift = Some(to.position - from.position).filter(|lift| lift.length() > 0.0005)?;
            let back = skinning(bones, from.joints, from.weights)
                .matrix3
                .transpose();
            Some((index, back * lift, Vec3::ZERO))
        };
        let pairs = from.vertices.iter().zip(&to.vertices);
        let changes = Vec::from_iter(self.indices.iter().zip(pairs).filter_map(change));
        (!changes.is_empty()).then(|| VertexMorph::new(&changes))
    }
}

/// For each layer, the metres by which each vertex lies beneath an inner one in the rest pose. It has been pressed under a cover
/// on purpose, and a pose must not bring it out.
fn sunk_at_rest(layers: &[&Mesh]) -> Vec<Vec<f32>> {
    let contacts = Vec::from_iter(layers.iter().map(|mesh| Contact::new(mesh, |_| true)));
    let depths = |(index, &mesh): (usize, &&Mesh)| {
        let crossings = contacts[..index]
            .iter()
            .flat_map(|inner| contacts[index].crossings(inner));
        let mut lifted = mesh.clone();
        lift(&mut lifted, &Vec::from_iter(crossings));
        let moves = mesh.vertices.iter().zip(lifted.vertices);
        moves
            .map(|(from, to)| from.position.distance(to.position))
            .collect()
    };
    layers.iter().enumerate().map(depths).collect()
}

/// Gives those of the `keys` that have gained a morph. `clothes` are innermost first, and `correctives` drive their morphs so far.
/// Only cloth that lies `within` two corners in the rest pose is looked at.
pub(in crate::model) fn put_in_order_in_poses(
    clothes: &mut [Layer],
    keys: Vec<(Corrective, Pose)>,
    correctives: &[Corrective],
    skeleton: &Skeleton,
    within: (Vec3, Vec3),
) -> Vec<Corrective> {
    let banded = clothes
        .iter_mut()
        .map(|layer| (Band::new(&layer.surface.mesh, within), &mut *layer.surface));
    let mut bands = Vec::from_iter(banded.filter(|(band, _)| !band.indices.is_empty()));
    if bands.len() < 2 {
        return Vec::new();
    }
    let sunk = sunk_at_rest(&Vec::from_iter(bands.iter().map(|(band, _)| &band.mesh)));
    let is_used = |(key, mut pose): (Corrective, Pose)| {
        let weights = correctives
            .iter()
            .map(|corrective| (&*corrective.name, corrective.driver.weight(&pose)));
        let weights = Vec::from_iter(weights.filter(|&(_, weight)| weight > 0.02));
        Swing::default().apply(skeleton, Affine3A::IDENTITY, &mut pose, 0.0);
        let bones = pose.skinning(skeleton);
        let mut beneath: Vec<Contact> = Vec::new();
        // A layer is also lifted wherever one beneath it is, or the two would cross on the way to the key.
        let mut crossings = Vec::new();
        let mut is_used = false;
        for ((band, surface), sunk) in bands.iter_mut().zip(&sunk) {
            let posed = band.posed(surface, &weights, &bones);
            let mut contact = Contact::new(&posed, |_| true);
            crossings.extend(beneath.iter().flat_map(|inner| contact.crossings(inner)));
            if !crossings.is_empty() {
                let mut lifted = posed.clone();
                lift(&mut lifted, &crossings);
                for ((to, from), sunk) in lifted.vertices.iter_mut().zip(&posed.vertices).zip(sunk)
                {
                    let way = to.position - from.position;
                    let height = (SPARE * (way.length() - sunk)).clamp(0.0, HIGHEST);
                    to.position = from.position + height * way.normalize_or_zero();
                }
                if let Some(morph) = band.morph([&posed, &lifted], &bones) {
                    surface.morphs.insert(key.name.clone(), morph);
                    contact = Contact::new(&lifted, |_| true);
                    is_used = true;
                }
            }
            beneath.push(contact);
        }
        is_used.then_some(key)
    };
    keys.into_iter().filter_map(is_used).collect()
}
