"""A two-seater on skids, under a bubble."""

import fittings
from hulls import SIDES, arch, collide, collide_box, foil, oval, tub
from shapes import Part

EYES = [(x, 1.55, -0.55) for x in (-0.33, 0.33)]
# z, half the width, sill, roof
CANOPY = [(-2.0, 0.3, 0.9, 1.05), (-1.75, 0.58, 0.92, 1.5), (-1.2, 0.76, 0.98, 1.92), (0.0, 0.8, 1.05, 2.05)]


def build(body: Part) -> None:
    body.loft(
        "red",
        [
            tub(-2.08, 0.24, 0.72, 0.75, 0.88),
            tub(-1.77, 0.58, 0.52, 0.6, 0.92),
            tub(-1.75, 0.58, 0.52, 0.6, 0.92, 0.7, 0.06),
            tub(-1.2, 0.76, 0.42, 0.52, 0.98, 0.66, 0.06),
            tub(0.0, 0.8, 0.42, 0.52, 1.05, 0.66, 0.06),
        ],
    )
    body.loft("tinted", [arch(*station) for station in CANOPY])
    for station in CANOPY[2:]:
        body.tube("cream", arch(*station), 0.018)
    body.tube("cream", [(0, top, z) for z, _, _, top in CANOPY[2:]], 0.018)
    body.box("trim", (-0.55, 0.55), (0.65, 0.68), (-1.3, 0))
    body.loft("red", [oval(-0.04, 0.82, 0.42, 2.07), oval(0.7, 0.76, 0.5, 2.05), oval(1.55, 0.3, 1.2, 1.85)])
    body.loft("cream", [oval(1.5, 0.27, 1.25, 1.82), oval(3.6, 0.15, 1.5, 1.8)])
    body.loft("red", [oval(3.6, 0.15, 1.5, 1.8), oval(4.7, 0.09, 1.6, 1.8)])
    body.loft("cream", [oval(-0.35, 0.2, 1.98, 2.12), oval(0, 0.36, 1.9, 2.34), oval(1.1, 0.28, 1.8, 2.22)])
    body.lathe("black", (0, 2.08, 1.05), (0, 0.2, 1), [(0, 0.1), (0.35, 0.12)], 10)
    body.tube("steel", [(0, 2.3, 0.1), (0, 2.7, 0.1)], 0.05)
    fin = [(4.25, 1.7), (4.6, 1.1), (4.78, 1.1), (4.7, 1.7), (5.0, 2.6), (4.75, 2.6)]
    body.prism("red", (-0.03, 0.03), fin, 0.015)
    body.loft("red", [foil(x, 1.66, 3.3, 3.7, 0.04) for x in (-0.75, 0.75)])
    for eye in EYES:
        fittings.seat(body, eye, "trim")
        body.tube("black", [(eye[0], 0.68, -1.1), (eye[0], 1.0, -1.05)], 0.016)
    body.box("trim", (-0.08, 0.08), (0.68, 1.0), (-1.52, -1.4))
    fittings.panel(body, (0, 1.06, -1.36), 0.3, 4)
    fittings.lamp(body, (0, 0.8, -2.08), 0.06)
    for side in SIDES:
        x = side * 0.95
        body.tube("trim", [(x, 0.24, -1.85), (x, 0.045, -1.5), (x, 0.045, 1.1)], 0.045)
        for z in (-1.0, 0.5):
            body.tube("trim", [(x, 0.05, z), (side * 0.85, 0.4, z), (side * 0.45, 0.58, z)], 0.035)
    fittings.rotor("Rotor", (0, 2.7, 0.1), (0, 1, 0), 4, 3.9, 0.24)
    body.tube("steel", [(0, 1.72, 4.55), (-0.18, 1.72, 4.55)], 0.03)
    fittings.rotor("Tail_rotor", (-0.18, 1.72, 4.55), (-1, 0, 0), 2, 0.58, 0.11)
    collide_box("skids", 1.0, (0, 0.45), (-1.6, 1.1))
    collide("cabin", (-0.8, 0.8), [(-2.05, 0.8), (-1.6, 0.45), (0.8, 0.45), (1.5, 1.3), (1.1, 2.3), (-1.1, 2.0)])
    collide_box("boom", 0.15, (1.4, 1.85), (1.4, 4.8))
