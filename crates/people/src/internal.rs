//! What the Flaneur game needs from inside the stable modules. It may change in any release.

pub use crate::catalog::colour::{from_srgb, to_srgb};
pub use crate::catalog::files::has_content_ending;
pub use crate::catalog::hat::SUFFIX as HAT_SUFFIX;
pub use crate::catalog::painted::{SUFFIX as LAYERS_SUFFIX, Tissue};
pub use crate::catalog::pictures::decode as decode_png;
pub use crate::catalog::ranges::check_ranges;
pub use crate::catalog::shapes::features::FEATURE_NAMES;
pub use crate::catalog::skin::COMPOSITE_SIZE;
pub use crate::character::ids::missing_ids;
pub use crate::mesher::quality::pieces;
pub use crate::model::anchored::{AnchoredModel, SliderMorphs};
pub use crate::model::garment::garment_faults;
pub use crate::model::version::Version;

/// The names and ids of paintings.
pub mod paintings {
    pub use crate::catalog::paintings::{
        MARK_SUFFIX, Mark, is_file_of, is_short_name, qualify, rewrite_file, short_name,
    };
}
