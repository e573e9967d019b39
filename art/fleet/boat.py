"""A runabout with an outboard motor."""

import fittings
from hulls import SIDES, collide, tub
from shapes import Part, Point, pair

EYES = [(x, 1.36, 0.2) for x in (-0.42, 0.42)]
FLOOR = 0.46
# z, half the beam, keel, chine, gunwale, floor
STATIONS = [
    (-2.7, 0.04, 0.82, 0.86, 1.0, None),
    (-2.25, 0.42, 0.3, 0.52, 0.98, None),
    (-1.5, 0.8, 0.05, 0.28, 0.95, None),
    (-0.62, 0.98, 0, 0.18, 0.9, None),
    (-0.6, 0.98, 0, 0.18, 0.9, FLOOR),
    (0.6, 1.0, 0, 0.15, 0.85, FLOOR),
    (1.78, 0.94, 0, 0.15, 0.8, FLOOR),
    (1.8, 0.94, 0, 0.15, 0.8, None),
    (2.15, 0.9, 0.02, 0.16, 0.79, None),
]


def build(body: Part) -> None:
    body.loft("cream", [tub(*station) for station in STATIONS])
    for side in SIDES:
        body.tube("wood_dark", [(side * half, top - 0.02, z) for z, half, _, _, top, _ in STATIONS], 0.035)
        body.loft("blue", [_band(side, *station) for station in STATIONS])
    body.loft("wood", [_deck(*station) for station in STATIONS[:4]])
    body.box("wood", (-0.72, 0.72), (FLOOR, FLOOR + 0.02), (-0.6, 1.78))
    body.box("red", (-0.72, 0.72), (FLOOR, 0.66), (1.25, 1.72), 0.04)
    body.box("red", (-0.74, 0.74), (0.62, 0.95), (1.66, 1.8), 0.04)
    foot = [(-0.9, 0.9, -0.25), (-0.7, 0.95, -0.85), (0.7, 0.95, -0.85), (0.9, 0.9, -0.25)]
    fittings.windscreen(body, foot, 0.27)
    for eye in EYES:
        fittings.seat(body, eye, "red")
    fittings.panel(body, (-0.42, 0.97, -0.5), 0.24)
    fittings.steering_wheel(body, (-0.42, 0.9, -0.3))
    fittings.lamp(body, (0, 1.13, -2.2), 0.05)
    body.box("black", (-0.2, 0.2), (0.84, 1.26), (2.02, 2.6), 0.08)
    body.box("steel", (-0.205, 0.205), (0.98, 1.03), (2.08, 2.54))
    body.prism("trim", (-0.05, 0.05), [(2.16, 0.86), (2.46, 0.86), (2.42, 0.04), (2.28, 0.04)], 0.02)
    fittings.rotor("Propeller", (0, 0.17, 2.48), (0, 0, 1), 3, 0.16, 0.1, "steel", "steel")
    collide("hull", (-0.8, 0.8), [(-2.5, 0.9), (-1.5, 0), (2.15, 0), (2.15, FLOOR), (-0.6, FLOOR)])
    collide("bow", (-0.8, 0.8), [(-2.5, 0.95), (-0.6, FLOOR), (-0.6, 0.95)])
    for side, name in zip(SIDES, ("left", "right")):
        collide(name, pair(side, 0.8, 1.0), [(-1.0, 0.2), (2.15, 0.2), (2.15, 0.8), (-1.0, 0.9)])


def _band(
    side: int, z: float, half: float, _keel: float, chine: float, top: float, _floor: float | None
) -> list[Point]:
    low, high = (chine + top) / 2, top - 0.07
    return [(side * (half + out), y, z) for out, y in ((-0.02, low), (0.008, low), (0.008, high), (-0.02, high))]


def _deck(z: float, half: float, _keel: float, _chine: float, top: float, _floor: float | None) -> list[Point]:
    inner = max(half - 0.12, half / 2)
    return [(inner * x, top + y, z) for x, y in ((-1, 0.04), (-0.5, 0.08), (0.5, 0.08), (1, 0.04), (0, 0))]
