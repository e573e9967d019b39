"""An open two-seater on a skirt, with a ducted fan."""

import math

import fittings
from hulls import SIDES, collide_box, tub
from shapes import Part, Point, pair

EYES = [(x, 1.48, -0.1) for x in (-0.36, 0.36)]
FAN = (0, 1.5, 1.55)


def _plan(y: float, inset: float) -> list[Point]:
    """The outline from above."""
    points = []
    for i in range(28):
        angle = math.tau * i / 28
        along = math.sin(angle)
        power = 0.75 if along < 0 else 0.4
        x, z = (math.copysign(abs(v) ** power, v) for v in (math.cos(angle), along))
        points.append((x * (1.25 - inset), y, z * (2.25 - inset)))
    return points


def build(body: Part) -> None:
    body.loft("rubber", [_plan(*ring) for ring in ((0, 0.2), (0.1, 0.04), (0.24, 0), (0.38, 0.05), (0.46, 0.16))])
    body.loft("yellow", [_plan(*ring) for ring in ((0.44, 0.1), (0.52, 0.1), (0.6, 0.26))])
    body.loft(
        "cream",
        [
            tub(-1.85, 0.3, 0.5, 0.51, 0.62, tuck=1),
            tub(-1.4, 0.66, 0.5, 0.51, 0.84, tuck=1),
            tub(-0.87, 0.8, 0.5, 0.51, 0.98, tuck=1),
            tub(-0.85, 0.8, 0.5, 0.51, 0.98, 0.63, tuck=1),
            tub(0.45, 0.82, 0.5, 0.51, 0.92, 0.63, tuck=1),
            tub(0.47, 0.82, 0.5, 0.51, 0.92, tuck=1),
            tub(1.2, 0.6, 0.5, 0.51, 0.78, tuck=1),
        ],
    )
    body.box("trim", (-0.7, 0.7), (0.62, 0.645), (-0.85, 0.45))
    foot = [(-0.76, 0.98, -0.6), (-0.6, 1.0, -1.1), (0.6, 1.0, -1.1), (0.76, 0.98, -0.6)]
    fittings.windscreen(body, foot, 0.3)
    for eye in EYES:
        fittings.seat(body, eye, "blue")
    fittings.panel(body, (-0.36, 1.06, -0.76), 0.24)
    fittings.steering_wheel(body, (-0.36, 1.0, -0.58))
    for side in SIDES:
        fittings.lamp(body, (side * 0.45, 0.78, -1.62))
        body.box("blue", pair(side, 0.8, 0.83), (0.72, 0.82), (-0.8, 0.45))
    _fan(body)
    collide_box("skirt", 1.2, (0, 0.6), (-2.2, 2.2))
    collide_box("cockpit", 0.8, (0.6, 0.95), (-1.4, 1.2))
    collide_box("duct", 0.75, (0.6, 2.25), (1.25, 2.1))


def _fan(body: Part) -> None:
    duct = [(-0.3, 0.8), (-0.2, 0.84), (0.25, 0.79), (0.25, 0.75), (-0.22, 0.74)]
    body.lathe("yellow", FAN, (0, 0, 1), duct, 24, closed=True)
    body.lathe("trim", FAN, (0, 0, 1), [(-0.75, 0.08), (-0.55, 0.2), (-0.08, 0.16)], 12)
    body.prism("trim", (-0.07, 0.07), [(0.7, 0.85), (1.2, 0.75), (1.3, 1.4), (1.0, 1.4)], 0.02)
    body.box("trim", (-0.4, 0.4), (0.58, 0.76), (1.3, 1.8), 0.03)
    for side in SIDES:
        body.prism("blue", pair(side, 0.29, 0.32), [(1.78, 0.82), (2.15, 0.95), (2.15, 2.05), (1.78, 2.18)])
    fittings.rotor("Fan", FAN, (0, 0, 1), 5, 0.7, 0.2, tips="red")
