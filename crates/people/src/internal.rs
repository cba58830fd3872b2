//! What the Flaneur game needs from inside the stable modules. It may change in any release.

pub use crate::catalog::casts::Cast;
pub use crate::catalog::colour::{from_srgb, to_srgb};
pub use crate::catalog::files::has_content_ending;
pub use crate::catalog::hat::SUFFIX as HAT_SUFFIX;
pub use crate::catalog::motion_files::{JOINT_MAP_SUFFIX, MOTION_ENDINGS, is_motion_file};
pub use crate::catalog::painted::{SUFFIX as LAYERS_SUFFIX, Tissue};
pub use crate::catalog::pictures::decode as decode_png;
pub use crate::catalog::ranges::check_ranges;
pub use crate::catalog::skin::COMPOSITE_SIZE;
pub use crate::catalog::wardrobe::ItemDescription;
pub use crate::character::ids::missing_ids;
pub use crate::character::layers::reveal_slider;
pub use crate::mesher::quality::pieces;
pub use crate::mesher::sag_offset::sag_offsets;
pub use crate::model::anchored::{AnchoredModel, SliderMorphs};
pub use crate::model::cloth::LiveCloth;
pub use crate::model::garment::garment_faults;
pub use crate::model::miniature::{Miniature, MiniatureKind, MiniatureRig, MiniatureVertex};
pub use crate::model::version::Version;

use crate::catalog::Files;

/// Adds a file over any of the same name, outside the budget. `origin` names it in messages.
pub fn add_unchecked_file(files: &mut Files, name: &str, origin: String, bytes: Vec<u8>) {
    files.add(name, origin, bytes);
}

/// `files` under a mod that the game itself made, outside the budget and with no painting renamed.
pub fn with_unchecked_mod(files: &Files, added: Vec<(String, Vec<u8>)>) -> Files {
    files.with_files(added)
}

/// The names and ids of paintings.
pub mod paintings {
    pub use crate::catalog::paintings::{
        ID_SUFFIX, PaintingId, is_file_of, is_short_name, qualify, rewrite_file, short_name,
    };
}
