//! Keeps the layers of an outfit in their order, once each has been meshed and hung by itself.
//!
//! From the skin outward, short rays find where a layer lies beneath one that it is worn over, and it is lifted there. A lift
//! is a smooth bump in space, so seams stay shut and rims keep their thickness. Skin never moves.

mod crossings;
mod in_poses;
mod neighbourhood;

use glam::Vec3A;

use self::crossings::{Contact, Crossing};
use self::neighbourhood::Neighbourhood;
use super::{Mesh, Surface};
use crate::maths::smoothstep;

pub(super) use in_poses::put_in_order_in_poses;

/// Metres by which a lift clears the inner layer.
const CLEARANCE: f32 = 0.003;
/// Metres from a crossing within which a lift is whole, and beyond which there is none.
const BUMP: (f32, f32) = (0.008, 0.045);
/// The same along the lift. It is short, so that the far side of a cuff stays where it is.
const BUMP_DEPTH: (f32, f32) = (0.012, 0.026);
/// The most metres that a necklace is lifted. Anything taller is a collar, and it passes underneath.
const TALLEST_UNDER_NECKLACE: f32 = 0.007;
/// The least cosine between a lift and the way out from the body. The rim of a hem would push a strap aside.
const LEAST_OUTWARD: f32 = 0.5;
/// A lift can bring another part of the layer within reach of the rays.
const ROUNDS: usize = 2;

/// A garment's surface.
pub(super) struct Layer<'a> {
    pub surface: &'a mut Surface,
    pub passes_under_collars: bool,
}

/// `clothes` are innermost first. `outward` gives the direction away from the body at a point.
pub(super) fn put_in_order(
    skin: &[&Mesh],
    clothes: &mut [Layer],
    outward: impl Fn(Vec3A) -> Vec3A,
) {
    let meshes = clothes.iter().map(|layer| &layer.surface.mesh);
    let near = Neighbourhood::new(skin, &Vec::from_iter(meshes));
    let skin = skin.iter().map(|mesh| near.contact(mesh, 0));
    let worn = clothes
        .iter()
        .zip(1..)
        .map(|(layer, number)| near.contact(&layer.surface.mesh, number));
    let mut contacts = Vec::from_iter(skin.chain(worn));
    let first = contacts.len() - clothes.len();
    for ((layer, number), index) in clothes.iter_mut().zip(1..).zip(first..) {
        let mesh = &mut layer.surface.mesh;
        for _ in 0..ROUNDS {
            let (beneath, over) = contacts.split_at(index);
            let mut crossings =
                Vec::from_iter(beneath.iter().flat_map(|inner| over[0].crossings(inner)));
            crossings.retain(|crossing| {
                crossing.is_pressed || crossing.outward.dot(outward(crossing.over)) > LEAST_OUTWARD
            });
            // What is hidden has been pressed under its cover, and must stay there.
            crossings.retain(|crossing| !contacts.iter().any(|other| other.hides(crossing)));
            crossings.retain(|crossing| {
                !layer.passes_under_collars || crossing.depth < TALLEST_UNDER_NECKLACE
            });
            if crossings.is_empty() {
                break;
            }
            lift(mesh, &crossings);
            contacts[index] = near.contact(mesh, number);
        }
        if layer.passes_under_collars {
            remove_buried(mesh, &contacts[..index]);
        }
    }
}

fn lift(mesh: &mut Mesh, crossings: &[Crossing]) {
    for vertex in &mut mesh.vertices {
        let place = Vec3A::from(vertex.position);
        let mut shift = Vec3A::ZERO;
        for &Crossing {
            at, outward, depth, ..
        } in crossings
        {
            let squared = place.distance_squared(at);
            if squared < BUMP.1 * BUMP.1 {
                let share = smoothstep(BUMP.1, BUMP.0, squared.sqrt())
                    * smoothstep(BUMP_DEPTH.1, BUMP_DEPTH.0, (at - place).dot(outward));
                let lacking = share * (depth + CLEARANCE) - shift.dot(outward);
                shift += outward * lacking.clamp(0.0, share * (depth + CLEARANCE));
            }
        }
        vertex.position = (place + shift).into();
    }
}

/// What lies under a collar cannot be seen, and would come through it as the neck turns.
fn remove_buried(mesh: &mut Mesh, beneath: &[Contact]) {
    let is_buried: Vec<bool> = (mesh.vertices.iter())
        .map(|vertex| beneath.iter().any(|inner| inner.buries(vertex)))
        .collect();
    mesh.triangles.retain(|corners| {
        corners
            .iter()
            .filter(|&&corner| is_buried[corner as usize])
            .count()
            < 2
    });
}

#[cfg(test)]
mod tests;
