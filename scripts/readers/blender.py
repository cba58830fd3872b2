#!/usr/bin/env python3
"""Imports people into Blender, checks what it made of them, and renders them.

The arguments are the folder that scripts/clients exported to, and one for the picture.
"""

import sys
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import-not-found]

failures: list[str] = []


def expect(holds: bool, claim: str) -> None:
    print("ok" if holds else "FAILED", claim)
    if not holds:
        failures.append(claim)


def add(file: Path, x: float, clip: str) -> list[Any]:
    """Imports a person, who plays `clip`, and gives their meshes."""
    old_objects, old_actions = set(bpy.data.objects), set(bpy.data.actions)
    bpy.ops.import_scene.gltf(filepath=str(file), loglevel=30, disable_bone_shape=True)
    objects = set(bpy.data.objects) - old_objects
    actions = {action.name.split(".")[0]: action for action in set(bpy.data.actions) - old_actions}
    expect({"idle", "walk", "run", clip} <= set(actions), f"{file.name} has its clips")
    meshes = [part for part in objects if part.type == "MESH"]
    for owner in [*objects, *(mesh.data.shape_keys for mesh in meshes)]:
        animation = owner and owner.animation_data
        strips = [strip for track in animation.nla_tracks for strip in track.strips] if animation else []
        for strip in strips:
            if strip.action == actions[clip]:
                animation.action, animation.action_slot = strip.action, strip.action_slot
    for top in objects:
        if top.parent is None:
            top.delta_location.x = x
            top.delta_rotation_quaternion = (0.98, 0.0, 0.0, 0.2)
    bpy.context.scene.frame_set(14)

    graph = bpy.context.evaluated_depsgraph_get()
    posed = [mesh.evaluated_get(graph) for mesh in meshes]
    heights = [(mesh.matrix_world @ vertex.co).z for mesh in posed for vertex in mesh.data.vertices]
    low, high = min(heights), max(heights)
    expect(abs(low) < 0.02 and 1.3 < high < 2.3, f"{file.name} stands from {low:.3f} to {high:.2f} m")
    materials = {material for mesh in meshes for material in mesh.data.materials}
    expect(len(materials) <= 4, f"{file.name} has {len(materials)} materials")
    return meshes


def shape_weights(meshes: list[Any], shape: str) -> list[float]:
    keys = [mesh.data.shape_keys.key_blocks for mesh in meshes if mesh.data.shape_keys]
    return [blocks[shape].value for blocks in keys if shape in blocks]


def render(file: Path) -> None:
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("sky")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.45, 0.5, 0.56, 1.0)
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0.0, -0.5))
    bpy.context.object.data.energy = 3.0
    bpy.ops.object.camera_add(location=(0.0, -5.2, 0.93), rotation=(1.571, 0.0, 0.0))
    scene.camera = bpy.context.object
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 12
    scene.view_settings.view_transform = "Khronos PBR Neutral"
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720
    scene.render.filepath = str(file)
    bpy.ops.render.render(write_still=True)


def main(files: Path, pictures: Path) -> int:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add(files / "plain.glb", -1.3, "walk")
    smiles = shape_weights(add(files / "plain.glb", -0.45, "laugh"), "mouthSmileLeft")
    expect(len(smiles) == 2 and min(smiles) > 0.2, "a laugh acts with the body's shapes and the face's")
    add(files / "talking.glb", 0.45, "walk")
    expect(len(add(files / "extra.glb", 1.3, "walk")) == 1, "an extra is one mesh")
    render(pictures / "blender.png")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
