//! The sizes of the crowd's textures, which its shaders must know.

use flaneur_people::internal::{Miniature, MiniatureVertex};

/// Texels in a row of the textures of places and of motions.
pub(super) const ROW: usize = 1024;
/// Miniatures along the side of a page's atlas. About as many painted ones fill its buffers.
pub(super) const TILES: u32 = 4;
pub(super) const ATLAS_SIDE: u32 = TILES * Miniature::ATLAS_SIDE;

/// The `#define`s that `miniature.vert` needs.
pub(super) fn definitions() -> String {
    format!(
        "#define MINIATURE_ROW {ROW}\n#define MINIATURE_STEP {:?}\n#define ATLAS_STEPS {}.0\n",
        MiniatureVertex::STEP,
        ATLAS_SIDE * u32::from(MiniatureVertex::TEXEL_STEPS),
    )
}
