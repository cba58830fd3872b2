//! All that is needed to grow someone, with every table already consulted.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::catalog::HairColour;

/// How a character looks. Equal looks grow equal models. Colours are linear RGB.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// The weight of every morph target that has one.
    pub weights: BTreeMap<String, f32>,
    /// The colour of the skin.
    pub skin: Vec3,
    /// The colour of the irises.
    pub eyes: Vec3,
    /// The colour of the hair, brows and beard.
    pub hair: HairColour,
    /// Innermost first, with wear options resolved and obscured slots left out.
    pub worn: Vec<WornShape>,
}

/// An item as it is worn.
#[derive(Clone, Debug, PartialEq)]
pub struct WornShape {
    /// The item's name.
    pub item: String,
    /// The slot it fills.
    pub slot: String,
    /// A shape file with an optional variant, such as `bob.hair.ron#under_hat`.
    pub mesh: String,
    /// The primary, secondary and tertiary dye.
    pub dyes: [Vec3; 3],
}
