"""A single-seater with a high wing and a nose wheel."""

import fittings
from hulls import SIDES, arch, collide, collide_box, foil, oval, tub
from shapes import Part, Point, pair

EYE = (0, 1.78, -0.35)
WING_Y = 2.2
TYRE = 0.26
# z, half the width, sill, roof
CANOPY = [(-1.4, 0.44, 1.38, 1.48), (-0.8, 0.5, 1.38, 2.16), (0.45, 0.5, 1.38, 2.16), (1.3, 0.36, 1.4, 1.5)]


def build(body: Part) -> None:
    body.loft(
        "blue",
        [
            tub(-1.9, 0.46, 0.68, 0.78, 1.34),
            tub(-1.17, 0.52, 0.6, 0.7, 1.4),
            tub(-1.15, 0.52, 0.6, 0.7, 1.4, 0.9, 0.06),
            tub(0.3, 0.52, 0.6, 0.7, 1.4, 0.9, 0.06),
            tub(0.32, 0.52, 0.6, 0.7, 1.4),
            tub(1.3, 0.4, 0.76, 0.84, 1.42),
            tub(3.7, 0.08, 1.26, 1.28, 1.46),
        ],
    )
    body.loft("cream", [oval(-2.5, 0.24, 0.88, 1.28), oval(-2.35, 0.42, 0.74, 1.38), oval(-1.85, 0.5, 0.66, 1.44)])
    body.loft("tinted", [arch(*station) for station in CANOPY])
    for station in CANOPY[1:3]:
        body.tube("cream", arch(*station), 0.018)
    fittings.seat(body, EYE, "wood_dark")
    fittings.panel(body, (0, 1.42, -1.04), 0.32, 4)
    body.tube("black", [(0, 0.9, -0.85), (0, 1.25, -0.8)], 0.016)
    fittings.lamp(body, (0, 0.82, -2.42), 0.05)
    fittings.rotor("Propeller", (0, 1.1, -2.56), (0, 0, -1), 2, 0.85, 0.17)
    _surfaces(body)
    _undercarriage(body)
    outline = [(-2.5, 0.8), (-1.8, 0.6), (0.5, 0.6), (3.7, 1.26), (3.7, 1.5), (0.4, 2.2), (-0.8, 2.2), (-2.5, 1.35)]
    collide("fuselage", (-0.5, 0.5), outline)
    collide_box("wing", 4.2, (WING_Y - 0.05, WING_Y + 0.2), (-0.8, 0.6))


def _surfaces(body: Part) -> None:
    for side in SIDES:
        inner = foil(side * 3.4, WING_Y + 0.1, -0.8, 0.6, 0.15)
        body.loft("cream", [foil(0, WING_Y - 0.02, -0.85, 0.7, 0.18), inner])
        tip = [foil(side * 4.0, WING_Y + 0.12, -0.74, 0.52, 0.12), foil(side * 4.25, WING_Y + 0.15, -0.45, 0.3, 0.04)]
        body.loft("paint", [inner, *tip])
        for z in (-0.5, 0.3):
            body.tube("steel", [(side * 0.48, 0.85, 0.1), (side * 2.3, WING_Y + 0.05, z)], 0.022)
        body.loft("cream", [foil(0, 1.45, 2.8, 3.75, 0.07), foil(side * 1.45, 1.45, 3.2, 3.75, 0.04)])
        line = [(0.522, -1.17), (0.522, 0.32), (0.402, 1.3), (0.135, 3.3)]
        body.tube("paint", [(side * (x - 0.012), 1.33 if z > 2 else 1.22, z) for x, z in line], 0.035)
    body.prism("paint", (-0.035, 0.035), [(2.4, 1.45), (3.8, 1.4), (3.95, 2.6), (3.45, 2.6), (2.95, 1.7)], 0.02)


def _undercarriage(body: Part) -> None:
    _wheel("Front_wheel", (0, TYRE, -1.75))
    for side, letter in zip(SIDES, "lr"):
        _wheel(f"Rear_{letter}_wheel", (side * 1.1, TYRE, 0.55))
        body.tube("trim", [(side * 0.3, 0.72, 0.3), (side * 0.95, TYRE + 0.06, 0.55), (side * 1.1, TYRE, 0.55)], 0.035)
        body.prism("trim", pair(side, 0.1, 0.125), [(-1.8, 0.22), (-1.7, 0.22), (-1.58, 0.75), (-1.72, 0.75)])


def _wheel(name: str, hub: Point) -> None:
    wheel = Part(name, hub)
    tyre = [(-0.07, 0.12), (-0.09, 0.2), (-0.05, TYRE), (0.05, TYRE), (0.09, 0.2), (0.07, 0.12)]
    wheel.lathe("rubber", hub, (1, 0, 0), tyre, 20, closed=True)
    wheel.lathe("cream", hub, (1, 0, 0), [(-0.085, 0.05), (-0.06, 0.13), (0.06, 0.13), (0.085, 0.05)], 12)
    wheel.finish()
