"""Model the demo's crates, parts and depot, a .glb each. Made for Blender 3.4; the demo runs without it.

blender --background --factory-startup --python-exit-code 1 --python art/props/build.py
"""

import sys
from functools import partial
from pathlib import Path

import bpy

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path[:0] = [str(HERE), str(HERE.parent / "truck")]

import crates
import depot
import parts
from shapes import Part

MODELS = {
    "depot/models/crate_small": partial(crates.wooden, size=(0.4, 0.4, 0.4)),
    "depot/models/crate_medium": partial(crates.wooden, size=(0.6, 0.6, 0.6)),
    "depot/models/crate_long": partial(crates.wooden, size=(0.5, 0.4, 1.2)),
    "depot/models/crate_large": partial(crates.wooden, size=(0.8, 0.8, 0.8)),
    "depot/models/crate_ballast": crates.ballast,
    "depot/models/container": depot.container,
    "depot/models/bench": depot.bench,
    "depot/models/charger": depot.charger,
    "truck/parts/engine": parts.engine,
    "truck/parts/battery": parts.battery,
}

for path, build in MODELS.items():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    body = Part("Body")
    build(body)
    body.finish()
    bpy.ops.export_scene.gltf(
        filepath=str(HERE.parents[1] / "demo_project" / f"{path}.glb"),
        export_format="GLB",
        export_apply=True,
        export_texcoords=False,
    )
