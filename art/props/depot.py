"""The depot's fixtures. Each stands on Y = 0 and is used from +Z."""

from shapes import Part, pair

SIDES = (-1, 1)


def container(body: Part) -> None:
    x, top, z = 1.3, 2.6, 2.5
    body.box("wood", (-x, x), (0, 0.04), (-z, z))
    body.box("blue", (-x, x), (top - 0.1, top - 0.02), (-z, z))
    body.box("blue", (-x, x), (0.04, top - 0.1), (-z + 0.02, -z + 0.08))
    for i in range(8):
        body.box("blue", (-1.12 + 0.3 * i, -0.98 + 0.3 * i), (0.04, top - 0.1), (-z, -z + 0.1), 0.018)
    for side in SIDES:
        body.box("blue", pair(side, x - 0.08, x - 0.02), (0.04, top - 0.1), (-z, z))
        for i in range(16):
            body.box("blue", pair(side, x - 0.1, x), (0.04, top - 0.1), (-2.32 + 0.3 * i, -2.18 + 0.3 * i), 0.018)
        for ys in ((0, 0.14), (top - 0.14, top)):
            body.box("trim", pair(side, x - 0.11, x + 0.01), ys, (-z, z))
        for end in SIDES:
            body.box("trim", pair(side, x - 0.12, x + 0.02), (0, top + 0.01), pair(end, z - 0.12, z + 0.02), 0.01)
        body.box("trim", (-x, x), (top - 0.34, top + 0.005), pair(side, z - 0.11, z + 0.01))
    body.box("yellow", (0.12 - x, x - 0.12), (0, 0.044), (z - 0.12, z + 0.01))


def bench(body: Part) -> None:
    _table(body, 1.6, "wood")


def charger(body: Part) -> None:
    _table(body, 0.9, "trim")
    body.box("green", (-0.84, 0.84), (0.7, 0.702), (-0.39, 0.39))
    body.box("black", (-0.8, 0.8), (0.7, 0.704), (-0.35, 0.35))
    bolt = [(0.1, -0.26), (-0.12, 0.02), (0.12, -0.02), (-0.1, 0.26)]
    for start, end in zip(bolt, bolt[1:]):
        body.tube("yellow", [(x, 0.69, z) for x, z in (start, end)], 0.022)
    body.box("lining", (-0.9, 0.9), (0, 1.9), (-0.7, -0.45), 0.03)
    body.box("green", (-0.91, 0.91), (1.8, 1.92), (-0.71, -0.44), 0.02)
    body.box("screen", (-0.8, 0.8), (1.1, 1.72), (-0.46, -0.44), 0.005)


def _table(body: Part, half: float, material: str) -> None:
    body.box(material, (-half, half), (0.63, 0.7), (-0.45, 0.45), 0.01)
    body.box("trim", (0.08 - half, half - 0.08), (0.16, 0.2), (-0.38, 0.38))
    for side in SIDES:
        for end in SIDES:
            body.box("steel", pair(side, half - 0.12, half - 0.05), (0, 0.63), pair(end, 0.33, 0.4))
