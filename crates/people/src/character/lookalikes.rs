//! Counts the pairs in a crowd who could be taken for each other across a street.
//!
//! Faces, skin, shoes, patterns and accessories are ignored, so the count errs on the high side.

use std::collections::BTreeMap;

use glam::{Mat3, Vec3};

use super::{Character, Look};
use crate::catalog::{Catalog, Sex, Slot};
use crate::maths::Portable;

/// The slots that can be told apart from a distance.
const COMPARED_SLOTS: [&str; 5] = [
    "upper body",
    "lower body",
    "outerwear",
    Slot::HEADWEAR,
    Slot::HAIR,
];
/// Colours are near within this distance in Oklab, which is five times the just-noticeable difference.
const NEAR_COLOUR: f32 = 0.1;
/// Builds are near within these metres of stature, and of breadth at the hips.
const NEAR_BUILD: (f32, f32) = (0.05, 0.03);

/// What is seen of someone at a glance.
#[derive(Clone, Debug, PartialEq)]
pub struct Glance {
    is_male: bool,
    /// The visible items of the compared slots, and the main colour of each in Oklab.
    items: Vec<String>,
    colours: Vec<Vec3>,
    stature: f32,
    breadth: f32,
}

impl Glance {
    /// `build` gives the metres of a look's stature and breadth.
    pub fn at(
        catalog: &Catalog,
        character: &Character,
        build: impl FnOnce(&Look) -> (f32, f32),
    ) -> Self {
        let look = character.look(catalog);
        let seen = || {
            COMPARED_SLOTS
                .into_iter()
                .filter_map(|slot| look.worn.iter().find(|worn| worn.slot == slot))
        };
        let (stature, breadth) = build(&look);
        Self {
            is_male: character.sex(catalog) == Sex::Male,
            items: seen().map(|worn| worn.item.clone()).collect(),
            colours: seen()
                .map(|worn| {
                    oklab(if worn.slot == Slot::HAIR {
                        look.hair.rgb(0.5)
                    } else {
                        worn.dyes[0]
                    })
                })
                .collect(),
            stature,
            breadth,
        }
    }

    /// The indices of every pair of lookalikes in a crowd, in order.
    pub fn lookalikes(crowd: &[Self]) -> Vec<[usize; 2]> {
        let mut dressed_alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        let mut pairs = Vec::new();
        for (index, glance) in crowd.iter().enumerate() {
            let others = dressed_alike
                .entry((glance.is_male, &glance.items))
                .or_default();
            pairs.extend(
                others
                    .iter()
                    .filter(|&&other| glance.is_near(&crowd[other]))
                    .map(|&other| [other, index]),
            );
            others.push(index);
        }
        pairs.sort_unstable();
        pairs
    }

    fn is_near(&self, other: &Self) -> bool {
        (self.stature - other.stature).abs() <= NEAR_BUILD.0
            && (self.breadth - other.breadth).abs() <= NEAR_BUILD.1
            && self
                .colours
                .iter()
                .zip(&other.colours)
                .all(|(own, theirs)| own.distance(*theirs) <= NEAR_COLOUR)
    }
}

/// From linear sRGB, by Björn Ottosson's matrices.
pub(super) fn oklab(colour: Vec3) -> Vec3 {
    let by_rows = |rows: [f32; 9]| Mat3::from_cols_array(&rows).transpose();
    let cones = by_rows([
        0.41222, 0.53633, 0.05145, 0.2119, 0.6807, 0.1074, 0.0883, 0.28172, 0.62998,
    ]) * colour;
    by_rows([
        0.21045, 0.79362, -0.00407, 1.978, -2.42859, 0.45059, 0.0259, 0.78277, -0.80868,
    ]) * Vec3::from(cones.to_array().map(f32::cube_root))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pure_red_has_its_published_oklab_coordinates() {
        assert!(oklab(Vec3::X).abs_diff_eq(Vec3::new(0.628, 0.2249, 0.1258), 1e-3));
    }

    #[test]
    fn a_near_dye_or_other_shoes_make_a_lookalike_and_a_far_dye_a_hat_or_a_height_does_not() {
        let catalog = Catalog::built_in().unwrap();
        let person = |(worn, stature): (&str, f32)| {
            let mut character = Character::new(&catalog);
            ["t_shirt=navy", worn]
                .into_iter()
                .for_each(|item| character.dress(&catalog, item).unwrap());
            Glance::at(&catalog, &character, |_| (stature, 0.36))
        };
        let crowd = [
            ("loafers", 1.7),
            ("t_shirt=red", 1.7),
            ("cap", 1.7),
            ("sandals", 1.8),
            ("t_shirt=midnight", 1.74),
        ];
        assert_eq!(Glance::lookalikes(&crowd.map(person)), [[0, 4]]);
    }
}
