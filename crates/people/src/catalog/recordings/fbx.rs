//! Reads the nodes and the takes of an FBX file, binary or text, with `ufbx`.

use glam::{Affine3A, DQuat, DVec3};
use ufbx::{
    AllocatorOpts, AnimStack, CoordinateAxes, FileFormat, InheritModeHandling, LoadOpts, Node, Ref,
    Transform,
};

use super::source::{Joint, Source};

/// For the scene, and again for reading it.
const MOST_BYTES: usize = 256 << 20;

pub(super) fn read(bytes: &[u8]) -> Result<Source, String> {
    let limited = || AllocatorOpts {
        memory_limit: MOST_BYTES,
        ..AllocatorOpts::default()
    };
    let options = LoadOpts {
        temp_allocator: limited(),
        result_allocator: limited(),
        ignore_geometry: true,
        ignore_embedded: true,
        file_format: FileFormat::Fbx,
        target_axes: CoordinateAxes::right_handed_y_up(),
        // Then every node inherits its parent's whole transform, as in the other formats.
        inherit_mode_handling: InheritModeHandling::Compensate,
        ..LoadOpts::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| {
        format!(
            "not FBX that can be read: {} {}",
            &*error.description,
            error.info()
        )
        .trim_end()
        .to_owned()
    })?;

    let mut nodes: Vec<(&Node, Option<usize>)> = vec![(&scene.root_node, None)];
    let mut next = 0;
    while let Some(&(node, _)) = nodes.get(next) {
        nodes.extend(node.children.iter().map(|child| (&**child, Some(next))));
        next += 1;
    }
    let joints = nodes.iter().map(|&(node, parent)| Joint {
        name: node.element.name.to_string(),
        parent,
    });
    let rest = nodes.iter().map(|(node, _)| affine(node.local_transform));
    let mut source = Source::new(joints.collect(), rest, true)?;
    // Exporters leave an empty take beside the real one.
    let moves = |stack: &&Ref<AnimStack>| {
        stack
            .layers
            .iter()
            .any(|layer| !layer.anim_props.is_empty())
    };
    for stack in scene.anim_stacks.iter().filter(moves) {
        let locals = |seconds: f32| {
            let time = stack.time_begin + f64::from(seconds);
            nodes
                .iter()
                .map(move |(node, _)| affine(node.evaluate_transform(&stack.anim, time)))
        };
        source.add_take(
            &stack.element.name,
            (stack.time_end - stack.time_begin) as f32,
            locals,
        )?;
    }
    Ok(source)
}

fn affine(
    Transform {
        translation,
        rotation,
        scale,
    }: Transform,
) -> Affine3A {
    let [translation, scale] =
        [translation, scale].map(|vector| DVec3::new(vector.x, vector.y, vector.z).as_vec3());
    let rotation = DQuat::from_xyzw(rotation.x, rotation.y, rotation.z, rotation.w).as_quat();
    Affine3A::from_scale_rotation_translation(scale, rotation, translation)
}
