"""Imports a glTF file, and writes each mesh's vertices in the world at the given frames as JSON."""

import json
import sys

import bpy
import numpy

# The importer of Blender 3.4 uses a name that later versions of NumPy dropped.
numpy.bool = bool

source, target, frames = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 60
bpy.ops.import_scene.gltf(filepath=source)

shapes = []
for frame in json.loads(frames):
    scene.frame_set(frame)
    posed = [o.evaluated_get(bpy.context.evaluated_depsgraph_get()) for o in scene.objects]
    shapes.append({o.name: [list(o.matrix_world @ v.co) for v in o.data.vertices] for o in posed})

with open(target, "w") as file:
    json.dump(shapes, file)
