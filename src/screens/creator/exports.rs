//! The kinds of file that the creator exports.

use flaneur_people::export::{Engine, Kind, Options, Rig};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ExportTarget {
    Gltf,
    Godot,
    Mixamo,
    Vrm,
    Extra,
}

impl ExportTarget {
    pub fn options(self) -> Options {
        let mut options = Options::default();
        match self {
            Self::Gltf => {}
            Self::Godot => options.engine = Some(Engine::Godot),
            Self::Mixamo => options.rig = Rig::Mixamo,
            Self::Vrm => options.kind = Kind::Vrm,
            Self::Extra => options.kind = Kind::Extra,
        }
        options
    }

    /// The words that follow the person's name in the file's, and its extension.
    pub fn naming(self) -> (&'static str, &'static str) {
        match self {
            Self::Gltf => ("", "glb"),
            Self::Godot => ("-godot", "glb"),
            Self::Mixamo => ("-mixamo", "glb"),
            Self::Vrm => ("", "vrm"),
            Self::Extra => ("-extra", "glb"),
        }
    }
}
