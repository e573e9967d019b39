"""The four road wheels, each with its origin on the axle."""

import math

from mathutils import Vector

from layout import AXLES, HALF_TRACK, SIDES, WHEEL_RADIUS
from shapes import Part

LUGS = 16


def build() -> None:
    for axle, z in AXLES.items():
        for side, letter in SIDES:
            road_wheel(f"{axle}_{letter}_wheel", Vector((side * HALF_TRACK, WHEEL_RADIUS, z)), side)


def road_wheel(name: str, hub: Vector, side: int) -> None:
    wheel = Part(name, hub)
    out = (side, 0, 0)
    carcass = WHEEL_RADIUS - 0.016
    tyre = [(-0.12, 0.17), (-0.14, 0.24), (-0.11, carcass), (0.11, carcass), (0.14, 0.24), (0.12, 0.17)]
    wheel.lathe("rubber", hub, out, tyre, 24, closed=True)
    wheel.lathe(
        "cream", hub, out, [(-0.1, 0.175), (0.13, 0.18), (0.13, 0.16), (0.08, 0.145), (0.095, 0.07)], 24
    )
    wheel.lathe("trim", hub, out, [(0.09, 0.058), (0.135, 0.05), (0.14, 0.035)], 12)

    def at(x: float, radius: float, angle: float) -> Vector:
        return hub + Vector((x, radius * math.cos(angle), radius * math.sin(angle)))

    for i in range(6):
        wheel.lathe("black", at(0, 0.11, math.tau * i / 6), out, [(0.07, 0.022), (0.094, 0.022)], 8)
    for i in range(2 * LUGS):
        way = 1 if i % 2 else -1
        lug = [
            (0.01, carcass - 0.01),
            (0.01, WHEEL_RADIUS),
            (0.12, WHEEL_RADIUS),
            (0.146, 0.25),
            (0.12, 0.25),
        ]
        middle = math.pi * i / LUGS
        wheel.loft("rubber", [[at(way * x, r, middle + turn) for x, r in lug] for turn in (-0.12, 0.12)])
    wheel.finish()
