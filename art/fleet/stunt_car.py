"""A light buggy. Its wheels, bumpers and spoiler are objects of their own, so that they can come off."""

from mathutils import Vector

import fittings
from hulls import SIDES, collide, collide_box, foil, tub
from shapes import Part, pair
from wheels import road_wheel

EYE = (0, 1.2, 0.2)
AXLES = {"Front": -1.12, "Rear": 1.08}
HALF_TRACK = 0.82


def build(body: Part) -> None:
    body.loft(
        "lime",
        [
            tub(-1.6, 0.34, 0.36, 0.37, 0.5),
            tub(-1.15, 0.5, 0.27, 0.28, 0.64),
            tub(-0.52, 0.6, 0.26, 0.27, 0.76),
            tub(-0.5, 0.6, 0.26, 0.27, 0.76, 0.36),
            tub(0.0, 0.64, 0.26, 0.27, 0.68, 0.36),
            tub(0.6, 0.62, 0.26, 0.27, 0.78, 0.36),
            tub(0.62, 0.62, 0.26, 0.27, 0.78),
            tub(1.45, 0.48, 0.34, 0.35, 0.72),
        ],
    )
    stripe = [(-1.6, 0.575), (-1.15, 0.715), (-0.52, 0.835), (-0.52, 0.8), (-1.15, 0.68), (-1.6, 0.54)]
    for side in SIDES:
        body.prism("black", pair(side, 0.03, 0.13), stripe)
    body.box("trim", (-0.46, 0.46), (0.35, 0.38), (-0.5, 0.6))
    fittings.seat(body, EYE, "red")
    fittings.panel(body, (0, 0.83, -0.44), 0.24)
    fittings.steering_wheel(body, (0, 0.76, -0.26))
    _engine(body)
    _cage(body)
    for side, letter in zip(SIDES, "lr"):
        fittings.lamp(body, (side * 0.36, 0.69, -1.32))
        body.box("lens_red", pair(side, 0.26, 0.42), (0.56, 0.65), (1.44, 1.47), 0.008)
        body.box("trim", pair(side, 0.58, 0.8), (0.28, 0.46), (-0.62, 0.6), 0.05)
        for axle, z in AXLES.items():
            road_wheel(f"{axle}_{letter}_wheel", Vector((side * HALF_TRACK, 0.3, z)), side)
            hub = (side * 0.7, 0.32, z)
            body.tube("black", [(side * 0.4, 0.32, z - 0.2), hub, (side * 0.4, 0.32, z + 0.2)], 0.022)
            body.tube("red", [hub, (side * 0.46, 0.64, z)], 0.035)
    _bumper("Bumper_front", -1.74, -1)
    _bumper("Bumper_rear", 1.62, 1)
    _spoiler()
    outline = [(-1.8, 0.36), (-1.2, 0.26), (1.2, 0.26), (1.68, 0.36), (1.68, 0.76), (-0.5, 0.76), (-1.8, 0.52)]
    collide("body", (-0.85, 0.85), outline)
    collide_box("cage", 0.45, (0.76, 1.5), (-0.2, 0.66))


def _engine(body: Part) -> None:
    body.box("trim", (-0.26, 0.26), (0.8, 0.98), (0.74, 1.25), 0.03)
    for z in (0.85, 1.0, 1.15):
        for side in SIDES:
            body.lathe("steel", (side * 0.12, 0.98, z), (0, 1, 0), [(0, 0.035), (0.08, 0.05)], 10)


def _cage(body: Part) -> None:
    for side in SIDES:
        front, back = (side * 0.42, 1.48, -0.2), (side * 0.42, 1.48, 0.62)
        body.tube("black", [(side * 0.55, 0.74, -0.56), front, back, (side * 0.42, 0.74, 1.36)], 0.018)
        body.tube("black", [back, (side * 0.56, 0.76, 0.62)], 0.018)
    for z in (-0.2, 0.62):
        body.tube("black", [(-0.42, 1.48, z), (0.42, 1.48, z)], 0.018)
    body.box("lime", (-0.42, 0.42), (1.49, 1.52), (-0.18, 0.6), 0.01)


def _bumper(name: str, z: float, way: int) -> None:
    bumper = Part(name, (0, 0.42, z))
    bar = [(-0.84, 0.42, z - way * 0.14), (-0.55, 0.42, z), (0.55, 0.42, z), (0.84, 0.42, z - way * 0.14)]
    bumper.tube("steel", bar, 0.055)
    for side in SIDES:
        bumper.box("black", pair(side, 0.2, 0.28), (0.34, 0.52), (z - way * 0.24, z + way * 0.07), 0.02)
    bumper.finish()


def _spoiler() -> None:
    wing = Part("Spoiler", (0, 1.15, 1.5))
    wing.loft("lime", [foil(x, 1.15, 1.3, 1.7, 0.04) for x in (-0.72, 0.72)])
    for side in SIDES:
        wing.prism("black", pair(side, 0.72, 0.74), [(1.26, 1.08), (1.72, 1.08), (1.76, 1.28), (1.4, 1.22)])
        wing.prism("black", pair(side, 0.3, 0.33), [(1.3, 0.74), (1.42, 0.74), (1.56, 1.15), (1.44, 1.15)])
    wing.finish()
