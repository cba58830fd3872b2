//! A lattice as it lies on a garment's shell, in the rest pose, and how it is to be cut.

use glam::Vec3A;

use super::grid::Grid;
use crate::body::Chain;
use crate::maths::mix;

/// The leash gained for each metre from a held node. Cloth that swings gains less at first, so that it does not
/// rise over a hem that holds it, and more farther off, so that a bag does not pin it to a knee.
const LEASH_SLOPE: f32 = 0.6;
/// The slack at which a node has all its momentum.
pub(super) const SWINGING_SLACK: f32 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Hold {
    Free,
    /// At a seam, in a band, or under something else.
    Held,
    /// Well to the side of any cloth. It has no threads.
    Void,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TubeNode {
    pub position: Vec3A,
    /// The unit direction of the ray that it lies on.
    pub outward: Vec3A,
    pub joints: [u8; 4],
    pub weights: [u8; 4],
    pub hold: Hold,
    /// Whether cloth is drawn here. The lattice goes on unseen across holes and below a curved hem.
    pub is_seen: bool,
    /// From 0 to 1: how far it lies on a stiff line, such as a placket or a pressed crease.
    pub stay: f32,
    /// How far outward that line is pressed.
    pub ridge: f32,
    /// What is added to its row's leash, so that cloth which stands far off the body can fall.
    pub slack: f32,
    /// How far outward it starts, which decides where folds form.
    pub nudge: f32,
}

/// How one row is cut.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct RowCut {
    /// The shares by which its cloth is longer than the shell: round, and down.
    pub ease: f32,
    pub length: f32,
    /// The share by which it stretches round with no force, so that a narrow skirt lets a stride through.
    pub give: f32,
    /// The farthest that it may go from the skinned shell.
    pub leash: f32,
    /// From 0 to 1: how far it is cut flat and may crease. Cloth on the shoulders is shaped to them.
    pub flatness: f32,
    /// From 0 to 1: stiffening that remembers the shell's curves.
    pub canvas: f32,
    /// From 0 to 1: how much momentum it has when it is live.
    pub swing: f32,
}

/// A fabric's mechanics. Pairs are down and round.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Weave {
    /// The length of a strip that droops under its own weight.
    pub bending: [f32; 2],
    /// The shortest fold that the lattice may make.
    pub fold: [f32; 2],
    /// Multiplies the force that makes that fold.
    pub push: f32,
    /// The stiffness of the diagonals, from 0 to 1.
    pub shear: f32,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tube {
    pub grid: Grid,
    pub nodes: Vec<TubeNode>,
    pub cuts: Vec<RowCut>,
    pub weave: Weave,
    /// The surface that no node may go inside: the skin and the layers beneath, with a gap.
    pub floor: Chain,
    /// Metres a step squared.
    pub gravity: f32,
}

impl Tube {
    /// Whether any of it is far enough from the body to swing, as a kimono's sleeve is.
    pub fn stands_off(&self) -> bool {
        self.nodes.iter().any(|node| node.slack > SWINGING_SLACK)
    }

    /// Each node's leash.
    pub(super) fn leashes(&self) -> Vec<f32> {
        let most = |(node, (_, row)): (&TubeNode, (isize, isize))| match node.hold {
            Hold::Held => 0.0,
            _ => self.cuts[row as usize].leash + node.slack,
        };
        let mut leashes: Vec<f32> = self
            .nodes
            .iter()
            .zip(self.grid.places())
            .map(most)
            .collect();
        let places: Vec<_> = self.grid.places().enumerate().collect();
        // Two sweeps each way carry a limit round the join as well.
        let sweep = places.iter().chain(places.iter().rev());
        for &(node, place) in sweep.clone().chain(sweep) {
            let swing = self.cuts[place.1 as usize].swing;
            for other in self.grid.neighbours(place) {
                let apart = self.nodes[node]
                    .position
                    .distance(self.nodes[other].position);
                let slope = mix(LEASH_SLOPE, (0.3 + 12.0 * leashes[other]).min(1.3), swing);
                leashes[node] = leashes[node].min(leashes[other] + slope * apart);
            }
        }
        for (leash, node) in leashes.iter_mut().zip(&self.nodes) {
            *leash *= f32::from(node.hold != Hold::Void);
        }
        leashes
    }
}
