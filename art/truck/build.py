"""Model the demo's truck and write demo_project/truck/truck.glb. Made for Blender 3.4; the demo runs without it.

blender --background --factory-startup --python-exit-code 1 --python art/truck/build.py
"""

import sys
from pathlib import Path

import bpy

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE))

import cab
import chassis
import collision
import doors
import interior
import wheels
from shapes import Part

bpy.ops.wm.read_factory_settings(use_empty=True)

body = Part("Body")
for module in (chassis, cab, interior):
    module.build(body)
body.finish()
for module in (doors, wheels, collision):
    module.build()

bpy.context.scene.frame_set(0)
bpy.ops.export_scene.gltf(
    filepath=str(HERE.parents[1] / "demo_project" / "truck" / "truck.glb"),
    export_format="GLB",
    export_apply=True,
    export_force_sampling=False,
)
