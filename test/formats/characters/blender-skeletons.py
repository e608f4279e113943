"""Reads lists of character files, a line each, and prints their bones and where these are, as JSON."""

import builtins
import json
import sys

import bpy
import numpy

# The importers of Blender 3.4 use a name and a file mode that NumPy and Python have since dropped.
numpy.bool = bool
plain_open = builtins.open
builtins.open = lambda file, mode="r", *rest, **named: plain_open(
    file, mode.replace("U", ""), *rest, **named
)


def load(path):
    if path.endswith(".bvh"):
        bpy.ops.import_anim.bvh(filepath=path)
    elif path.endswith(".fbx"):
        bpy.ops.import_scene.fbx(filepath=path, anim_offset=0)
    else:
        bpy.ops.import_scene.gltf(filepath=path)


def y_up(point):
    return [point.x, point.z, -point.y]


def describe(job):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = round(job["fps"])
    load(job["path"])
    bones = [(o, bone) for o in scene.objects if o.type == "ARMATURE" for bone in o.pose.bones]
    positions = []
    for frame in job["frames"]:
        # The BVH importer starts no earlier than frame 1.
        scene.frame_set(frame + job["path"].endswith(".bvh"))
        places = {o.name: y_up(o.matrix_world.translation) for o in scene.objects}
        places.update({bone.name: y_up(o.matrix_world @ bone.head) for o, bone in bones})
        positions.append(places)
    return {
        "parents": {bone.name: bone.parent and bone.parent.name for _, bone in bones},
        "meshes": {o.name: len(o.data.vertices) for o in scene.objects if o.type == "MESH"},
        "actions": [action.name for action in bpy.data.actions],
        "positions": positions,
    }


for line in sys.stdin:
    print("\naplomb:", json.dumps([describe(job) for job in json.loads(line)]), flush=True)
