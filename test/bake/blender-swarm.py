"""Writes, for each file, the places of the meshes that Blender shows on each frame."""
import json
import sys

import bpy
import numpy

# Blender 3.4's importers use names that later versions of NumPy dropped.
numpy.bool = bool

output, frame_count, *files = sys.argv[sys.argv.index("--") + 1 :]
shown = []
for file in files:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = 60
    if file.endswith(".fbx"):
        bpy.ops.import_scene.fbx(filepath=file, anim_offset=0)
    else:
        bpy.ops.import_scene.gltf(filepath=file)
    frames = []
    for frame in range(int(frame_count)):
        scene.frame_set(frame)
        meshes = [each for each in scene.objects if each.type == "MESH" and each.visible_get()]
        matrices = [each.matrix_world for each in meshes]
        frames.append([list(each.translation) for each in matrices if each.to_scale()[0] > 1e-5])
    shown.append(frames)
with open(output, "w") as stream:
    json.dump(shown, stream)
