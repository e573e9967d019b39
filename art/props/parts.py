"""The engine and the battery. Each fills 0.4 x 0.3 x 0.6 m about its origin, and shows its long sides in a bay."""

from shapes import Part, Span, pair


def engine(body: Part) -> None:
    body.box("trim", (-0.2, 0.2), (-0.15, -0.12), (-0.3, 0.3), 0.008)
    _drum(body, "black", (-0.22, 0.22), 0.125)
    for i in range(9):
        z = -0.16 + 0.04 * i
        _drum(body, "steel", (z - 0.011, z + 0.011), 0.148)
    for side in (-1, 1):
        body.box("blue", (-0.18, 0.18), (-0.12, 0.15), pair(side, 0.2, 0.27), 0.03)
        _drum(body, "steel", pair(side, 0.27, 0.3), 0.04)
        body.box("blue", pair(side, 0.15, 0.19), (-0.12, 0.0), (-0.2, 0.2), 0.008)


def battery(body: Part) -> None:
    body.box("green", (-0.19, 0.19), (-0.14, 0.09), (-0.29, 0.29), 0.012)
    for ys in ((-0.15, -0.12), (0.08, 0.12)):
        body.box("trim", (-0.2, 0.2), ys, (-0.3, 0.3), 0.008)
    body.box("screen", (-0.195, 0.195), (-0.085, 0.045), (-0.19, 0.19), 0.003)
    body.box("black", (-0.02, 0.02), (0.12, 0.15), (-0.1, 0.1), 0.008)
    for z, material in ((-0.21, "lens_red"), (0.21, "steel")):
        body.lathe(material, (0, 0.12, z), (0, 1, 0), [(0, 0.03), (0.03, 0.026)], 12)


def _drum(body: Part, material: str, zs: Span, radius: float) -> None:
    body.lathe(material, (0, 0, 0), (0, 0, 1), [(z, radius) for z in sorted(zs)])
