//! The shaders' colour maths on the CPU, and textures baked from it.
//!
//! Each material here matches a shader in the game's `shaders/`, with the same formulas under the same names:
//! change both together. Only the albedo is computed here. Lighting is left to whoever draws the texture.

mod bake;
mod cloth;
mod composite;
mod expression;
mod face;
mod hair;
mod noise;
mod normals;
mod packed;
mod scalp;
mod skin;
mod texture;
mod tile;

pub use bake::{Paintable, SurfacePoint, bake};
pub(crate) use bake::{encode, rasterise};
pub use cloth::Cloth;
pub use composite::{Composite, PlacedDecal};
pub use expression::Expression;
pub use face::Face;
pub use face::FaceDyes;
pub use hair::Hair;
pub(crate) use hair::{LOCK_SLOTS, paint_dob};
pub use noise::hash;
pub(crate) use noise::noise_3d;
pub use normals::NormalBlend;
pub use packed::PackedPicture;
pub use scalp::{Hairline, ScalpPaint};
pub use skin::Skin;
pub use skin::SkinMaps;
pub use tile::pattern_mask;
pub(crate) use tile::weave_map;
