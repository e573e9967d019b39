"""Seats, dash, screens and the steering wheel."""

import math

from mathutils import Vector

from layout import BELT, CAB_BACK, CEILING, DECK, DOOR_FRONT, EYE, RAKE, SIDES
from shapes import Part, screen

HUB = Vector((EYE[0], 1.16, -1.33))
COLUMN_TILT = math.radians(52)


def build(body: Part) -> None:
    body.box("lining", (-0.83, 0.83), (DECK, BELT), (CAB_BACK - 0.06, CAB_BACK - 0.05))
    body.box("cream", (-0.77, 0.77), (CEILING - 0.02, CEILING), (DOOR_FRONT + RAKE, CAB_BACK - 0.06))
    for side, _ in SIDES:
        _seat(body, side * abs(EYE[0]))
    _dash(body)
    _steering(body)


def _seat(body: Part, x: float) -> None:
    body.box("black", (x - 0.2, x + 0.2), (DECK, 0.94), (-1.02, -0.6))
    body.box("cloth", (x - 0.25, x + 0.25), (0.92, 1.04), (-1.1, -0.58), 0.04)
    body.prism(
        "cloth", (x - 0.25, x + 0.25), [(-0.68, 1.0), (-0.55, 1.0), (-0.46, 1.48), (-0.57, 1.48)], 0.04
    )
    body.prism("cream", (x - 0.07, x + 0.07), [(-0.675, 1.05), (-0.6, 1.05), (-0.52, 1.43), (-0.588, 1.43)])
    body.box("cloth", (x - 0.12, x + 0.12), (1.5, 1.66), (-0.55, -0.45), 0.035)
    body.box("steel", (x - 0.05, x + 0.05), (1.46, 1.52), (-0.51, -0.49))


def _dash(body: Part) -> None:
    outline = [
        (DOOR_FRONT - 0.04, DECK),
        (-1.66, DECK),
        (-1.5, 1.06),
        (-1.5, 1.19),
        (-1.58, BELT),
        (DOOR_FRONT - 0.04, BELT + 0.01),
    ]
    body.prism("trim", (-0.85, 0.85), outline, 0.015)
    body.box("paint", (-0.83, 0.83), (1.09, 1.17), (-1.52, -1.492), 0.006)
    body.box("lining", (-0.11, 0.11), (DECK, 1.0), (-1.6, -0.6), 0.03)
    body.tube("black", [(0, 1.0, -0.85), (0, 1.08, -1.08)], 0.018)
    for x in (-0.72, 0.3, 0.72):
        body.lathe("steel", (x, 1.13, -1.495), (0, 0, 1), [(0, 0.036), (0.012, 0.033)], 14)
        body.lathe("black", (x, 1.13, -1.495), (0, 0, 1), [(0, 0.026), (0.014, 0.026)], 14)
    for x in (-0.08, 0, 0.08):
        body.lathe("cream", (x, 1.13, -1.495), (0, 0, 1), [(0, 0.02), (0.025, 0.016)], 10)
    for x in (-0.52, -0.34):
        body.prism(
            "steel", (x - 0.035, x + 0.035), [(-1.58, 0.88), (-1.56, 0.88), (-1.58, 0.96), (-1.6, 0.96)]
        )
    for name, centre, size in (
        ("ScreenFront", (EYE[0], 1.285, -1.58), (0.52, 0.08)),
        ("Screen_Rear", (0.06, 1.305, -1.53), (0.24, 0.15)),
    ):
        screen(name, centre, size, Vector(EYE) - Vector(centre) + Vector((0, 0, 0.8)), body)


def _steering(body: Part) -> None:
    axis = Vector((0, math.cos(COLUMN_TILT), math.sin(COLUMN_TILT)))
    body.tube("black", [HUB - axis * 0.04, HUB - axis * 0.3], 0.032)
    # Modelled flat and tilted as an object, so that it turns about its own Y axis.
    wheel = Part("Steering_wheel", HUB)
    rim = [(0.016 * math.sin(a), 0.16 + 0.016 * math.cos(a)) for a in (math.tau * i / 8 for i in range(8))]
    wheel.lathe("black", HUB, (0, 1, 0), rim, 28, closed=True)
    wheel.lathe("paint", HUB, (0, 1, 0), [(-0.04, 0.04), (0, 0.052), (0.012, 0.04)], 16)
    for spoke in ((-0.155, 0, 0), (0.155, 0, 0), (0, 0, 0.155)):
        wheel.tube("steel", [HUB - Vector((0, 0.02, 0)), HUB + Vector(spoke)], 0.011)
    wheel.tube("cream", [HUB + Vector((x, 0, -0.16)) for x in (-0.008, 0.008)], 0.018)
    wheel.finish().rotation_euler.x = COLUMN_TILT
