"""Imports glTF files, and writes their meshes' vertices in the world at some frames as JSON."""

import json
import os
import sys

import bpy
import numpy

# The importer of Blender 3.4 uses a name that later versions of NumPy dropped.
numpy.bool = bool


def vertices_of(thing):
    """With Y up."""
    posed = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    local = numpy.empty(3 * len(posed.data.vertices), numpy.float32)
    posed.data.vertices.foreach_get("co", local)
    matrix = numpy.array(posed.matrix_world)
    x, y, z = (local.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3]).T
    return numpy.column_stack([x, z, -y]).ravel().tolist()


def play(job):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = job["fps"]
    bpy.ops.import_scene.gltf(filepath=job["file"])
    for name, file in job.get("caches", {}).items():
        modifier = scene.objects[name].modifiers.new("cache", "MESH_CACHE")
        modifier.cache_format = "PC2"
        modifier.filepath = os.path.abspath(file)
    shapes = []
    for frame in job["frames"]:
        scene.frame_set(frame)
        shapes.append({o.name: vertices_of(o) for o in scene.objects if o.type == "MESH"})
    return shapes


jobs, target = sys.argv[sys.argv.index("--") + 1 :]
with open(target, "w") as file:
    json.dump([play(job) for job in json.loads(jobs)], file)
