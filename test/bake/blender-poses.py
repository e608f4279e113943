"""Imports a glTF file, and writes each object's world matrix at the given frames as JSON."""

import json
import sys

import bpy
import numpy

# The importer of Blender 3.4 uses a name that later versions of NumPy dropped.
numpy.bool = bool

source, target, fps, frames = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = int(fps)
bpy.ops.import_scene.gltf(filepath=source)

matrices = []
for frame in json.loads(frames):
    scene.frame_set(frame)
    matrices.append({o.name: [list(row) for row in o.matrix_world] for o in scene.objects})

with open(target, "w") as file:
    json.dump(matrices, file)
