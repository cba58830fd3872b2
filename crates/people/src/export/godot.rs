//! What Godot 4's importer reads in place of glTF's own means.

use std::fmt::Write;

use serde_json::json;

use super::options::Rig;
use crate::motion::Clip;

/// A level gives way to the next at this many metres for each radian of its θ: at 6 m for π/16.
const METRES_A_RADIAN: f32 = 30.0;

/// Godot loops a clip whose name has this ending, and takes the ending off.
pub(super) fn clip_name(name: &str, clip: &Clip) -> String {
    format!("{name}{}", if clip.is_loop() { "-loop" } else { "" })
}

/// Settings that show each level only within its range of distances. `nodes` has each mesh node's name and level, and
/// `theta` is that of level 0. Godot fills in every other setting when it first imports the file.
pub(super) fn import_settings(
    nodes: impl Iterator<Item = (String, usize)>,
    levels: usize,
    theta: f32,
    rig: Rig,
) -> String {
    // Zero is no limit.
    let start = |level: usize| match level {
        _ if level == 0 || level == levels => 0.0,
        _ => METRES_A_RADIAN * theta * (1 << (level - 1)) as f32,
    };
    let skeleton = if rig == Rig::Humanoid {
        "Skeleton3D"
    } else {
        "Root/Skeleton3D"
    };
    let mut text = String::from(
        "[remap]\n\nimporter=\"scene\"\n\n[params]\n\n_subresources={\n\"nodes\": {\n",
    );
    for (name, level) in nodes {
        let name = name.replace(['.', ':', '@', '/', '"', '%'], "_");
        let _ = writeln!(
            text,
            "{}: {{\"mesh_instance/visibility_range_begin\": {:.1}, \"mesh_instance/visibility_range_end\": {:.1}}},",
            json!(format!("PATH:{skeleton}/{name}")),
            start(level),
            start(level + 1)
        );
    }
    text + "}\n}\n"
}
