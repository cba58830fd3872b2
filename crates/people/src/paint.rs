//! The shaders' colour maths on the CPU, and textures baked from it.
//!
//! A face's colours come from formula files, which the shaders are made from too. Each other material matches a shader
//! in the game's `shaders/`, with the same formulas under the same names: change both together. Only the albedo is computed here. Lighting is left to whoever draws the texture.

mod bake;
mod cloth;
mod composite;
mod face;
mod hair;
mod normals;
mod packed;
mod scalp;
mod skin;
mod texture;
mod tile;

pub use crate::catalog::face_formulas::{MOST_PAINT_VECTORS, PaintKind};
pub use crate::formula::Shader;
pub use bake::{Paintable, SurfacePoint, bake};
pub(crate) use bake::{encode, rasterise};
pub use cloth::Cloth;
pub use composite::{Composite, PlacedDecal};
pub use face::{Face, FacePaint, FaceRegion};
pub use hair::Hair;
pub(crate) use hair::{LOCK_SLOTS, paint_dob};
pub use normals::NormalBlend;
pub use packed::PackedPicture;
pub use scalp::{Hairline, ScalpPaint};
pub use skin::Skin;
pub use skin::SkinMaps;
pub use tile::pattern_mask;
pub(crate) use tile::weave_map;
