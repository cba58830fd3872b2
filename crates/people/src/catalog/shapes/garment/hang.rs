//! How a panel hangs, and the poses in which cloth is hung: `cloth_keys.ron`.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;

use super::{Detail, Fabric, Garment, Hang, Panel, SkirtSwing};
use crate::catalog::{Bone, ContentError, Files};

const KEYS_FILE: &str = "cloth_keys.ron";
pub(crate) const MOST_KEYS: usize = 10;
/// So many of a region's keys, from the first, have creases of their own.
pub(crate) const CREASED_KEYS: usize = 4;
/// The per cent of ease that stands for a millimetre of depth in one flute.
const EASE_IN_A_FLUTE: f32 = 0.19;

/// A kind of tube of cloth, which has keys of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize))]
pub(crate) enum ClothRegion {
    Trunk,
    Sleeve,
    Leg,
    Skirt,
}

/// A name, and the bones that turn, each about an axis whose length is in degrees.
pub(crate) type ClothKey = (String, Vec<(Bone, Vec3)>);

/// Each region's keys. The first is standing.
pub(super) fn load_keys(
    files: &Files,
) -> Result<BTreeMap<ClothRegion, Vec<ClothKey>>, ContentError> {
    let keys: BTreeMap<ClothRegion, Vec<ClothKey>> = files.ron(KEYS_FILE)?;
    for (region, keys) in &keys {
        let turns = keys.iter().flat_map(|(_, turns)| turns);
        if !(1..=MOST_KEYS).contains(&keys.len())
            || turns.clone().any(|(_, turn)| turn.length() > 180.0)
        {
            let cause =
                format!("a region has 1 to {MOST_KEYS} keys, and a bone turns by at most 180°");
            return Err(files.error(KEYS_FILE, format!("{region:?}"), cause));
        }
    }
    Ok(keys)
}

impl Panel {
    /// The per cent by which its wandering flutes make it fuller than its shell.
    pub fn fullness(&self) -> f32 {
        let ease = |detail: &Detail| match *detail {
            Detail::Flutes {
                count,
                depth,
                wander,
                ..
            } if wander != 0.0 => EASE_IN_A_FLUTE * depth * f32::from(count),
            _ => 0.0,
        };
        self.relief.iter().map(ease).sum::<f32>().clamp(0.0, 90.0)
    }

    /// How it hangs, if it does. A panel that does not say is cut by how loosely it is draped.
    pub fn hang(&self, garment: &Garment, fabric: &Fabric) -> Option<Hang> {
        let is_cloth = garment.thickness.is_some() && garment.rigid.is_none() && !self.is_gusset;
        let drape = self
            .drape
            .as_ref()
            .filter(|_| is_cloth && ["trunk", "arm", "leg"].contains(&self.on.as_str()))?;
        let room =
            drape.fit.iter().map(|row| row[1]).sum::<f32>() / drape.fit.len() as f32 + garment.lift;
        let looseness = ((room - 3.5) / 4.0).clamp(0.25, 1.0);
        let usual = Hang {
            ease: if self.on == "trunk" { 13.0 } else { 10.0 } * looseness,
            length: 5.0 * looseness,
            leash: (30.0 * looseness).max(room).min(80.0),
            ..Hang::default()
        };
        let is_soft =
            fabric.crumple > 0.0 || (self.swing != SkirtSwing::Never && fabric.metal < 0.8);
        self.own_hang
            .or(is_soft.then_some(usual))
            .filter(|hang| hang.leash > 0.0)
    }
}
