//! Turns a distance field into triangles, by an advancing-front method: the *polar front tree*.
//!
//! # Method
//!
//! 1. Where two chains meet, their seam is traced in the polar coordinates of the one whose end lies inside the other.
//! 2. Each chain is covered, depth first, by a *front*: a ring of vertices that starts at a pole or a seam, and
//!    advances by steps that the heightmap's curvature allows.
//! 3. A stretch that has branches is covered instead by a constrained Delaunay triangulation in a conformal chart.
//! 4. An edge *sags* by the distance from its middle to the surface. Those that sag too far are flipped or split.
//! 5. Folded triangles are repaired.
//! 6. Each vertex is moved along its normal by about half the sag of its triangles.
//!
//! Only the left half is meshed.
//!
//! # Guarantees
//!
//! A mesh, once mirrored, is one closed, oriented manifold of genus 0: that follows from how it is built, whatever
//! the geometry. It lies about as much outside the surface as inside, so it hardly shrinks as θ grows, and 99% of
//! its area is within twice [`tolerance`].
//!
//! Folded triangles are rare, not impossible. Chains are assumed not to touch any but their parent.

mod clip;
mod cover;
mod front;
mod patch;
mod project;
pub(crate) mod quality;
mod refine;
mod repair;
pub(crate) mod sag_offset;
mod seam;
mod shell;
mod skinned;
mod spacing;
mod topology;

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::RangeInclusive;

use crate::body::Field;

pub use quality::Quality;
#[cfg(feature = "tools")]
pub(crate) use quality::evenly_over_a_triangle;
pub(crate) use shell::{Point, Shell};
pub use skinned::{SkinnedMesh, SkinnedVertex};

/// The values of θ that can be meshed.
pub const THETA_RANGE: RangeInclusive<f32> = PI / 64.5..=FRAC_PI_2 * 1.01;

/// The radius of the cylinder, about a torso's, whose faces meet at θ.
const REFERENCE_RADIUS: f32 = 0.15;
/// How many times meshing is tried while seams overlap. Each try traces them twice as finely.
const TRIES: u32 = 4;

/// Why a field could not be meshed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// θ is outside [`THETA_RANGE`].
    #[error("theta is {0}, but must be from π/64 (0.049) to π/2 (1.571) radians")]
    Theta(f32),
    /// A chain does not cross the surface of the one that it joins.
    #[error("chain \"{tube}\" must have one end inside \"{host}\", and come out of it")]
    NotBuried {
        /// The chain whose end should be buried.
        tube: String,
        /// The chain that should bury it.
        host: String,
    },
    /// Seams on one chain cross each other.
    #[error("the chains that join \"{0}\" overlap where they meet it")]
    Tangled(String),
}

/// How far, in metres, a mesh at `theta` may stray from the field: the sag of a torso-sized cylinder whose
/// faces meet at that angle. Thinner parts take the angle that gives the same sag.
pub fn tolerance(theta: f32) -> f32 {
    REFERENCE_RADIUS * (1.0 - (theta / 2.0).cos())
}

/// Meshes a field, with anchors and skin weights.
pub fn mesh(field: &Field, theta: f32) -> Result<SkinnedMesh, MeshError> {
    let mut shell = shell(field, theta)?;
    shell.offset_for_sag();
    let half = SkinnedMesh::new(&shell, field, field);
    Ok(if field.is_half() {
        half.with_mirror_image()
    } else {
        half
    })
}

/// The simplest version of a body: a separate capsule for each bone, moved by that bone alone.
pub fn capsules(field: &Field, theta: f32) -> Result<SkinnedMesh, MeshError> {
    let mut all = SkinnedMesh::default();
    for capsule in field.capsules() {
        let one = mesh(&capsule, theta)?;
        let is_on_spine = one
            .vertices
            .iter()
            .all(|vertex| vertex.anchor.bone.side().is_none());
        all.append(&if is_on_spine {
            one
        } else {
            one.with_mirror_image()
        });
    }
    Ok(all)
}

/// The triangles of a field's left half, with their vertices exactly on its surface, and no weights or anchors.
pub(crate) fn shell(field: &Field, theta: f32) -> Result<Shell, MeshError> {
    Ok(refine_and_repair(fronts(field, theta)?.0, field, theta))
}

/// Brings the edges of a shell, or of any part of one, within tolerance, and repairs its folds.
pub(crate) fn refine_and_repair(shell: Shell, field: &Field, theta: f32) -> Shell {
    let projector = project::Projector::new(field, tolerance(theta));
    let mut mesh = topology::Topology::new(shell);
    refine::refine(&mut mesh, &projector);
    repair::repair(&mut mesh, &projector);
    mesh.into_shell()
}

/// The triangles before refinement, in the order that they were made; and how many there were after each step.
pub(crate) fn fronts(field: &Field, theta: f32) -> Result<(Shell, Vec<usize>), MeshError> {
    if !THETA_RANGE.contains(&theta) {
        return Err(MeshError::Theta(theta));
    }
    let projector = project::Projector::new(field, tolerance(theta));
    let mut covered = cover::cover(&projector, 0);
    for attempt in 1..TRIES {
        if matches!(covered, Err(MeshError::Tangled(_))) {
            covered = cover::cover(&projector, attempt);
        }
    }
    covered
}

#[cfg(test)]
mod tests;
