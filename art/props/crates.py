"""Crates, each centred on its origin."""

from itertools import product

from shapes import Part, Point, Span, pair

BATTEN = 0.055
WAYS = (-1, 1)


def wooden(body: Part, size: Point) -> None:
    x, y, z = (length / 2 for length in size)
    body.box("wood_dark", (0.02 - x, x - 0.02), (0.015 - y, y - 0.015), (0.02 - z, z - 0.02))
    for ys in _planks(y - BATTEN):
        body.box("pine", (0.012 - x, x - 0.012), ys, (0.012 - z, z - 0.012))
    for xs in _planks(x - BATTEN):
        body.box("pine", xs, (0.008 - y, y - 0.008), (BATTEN - z, z - BATTEN))
    _frame(body, "wood", x, y, z)


def ballast(body: Part) -> None:
    x, y, z = 0.35, 0.25, 0.35
    body.box("trim", (0.012 - x, x - 0.012), (0.012 - y, y - 0.012), (0.012 - z, z - 0.012))
    _frame(body, "yellow", x, y, z)


def _planks(half: float) -> list[Span]:
    count = round(2 * half / 0.13)
    width = 2 * half / count
    return [(i * width - half + 0.002, (i + 1) * width - half - 0.002) for i in range(count)]


def _frame(body: Part, material: str, x: float, y: float, z: float) -> None:
    def edge(way: int, half: float) -> Span:
        return pair(way, half - BATTEN, half)

    for a, b in product(WAYS, WAYS):
        body.box(material, edge(a, x), (-y, y), edge(b, z), 0.005)
        body.box(material, (BATTEN - x, x - BATTEN), edge(a, y), edge(b, z), 0.005)
        body.box(material, edge(a, x), edge(b, y), (BATTEN - z, z - BATTEN), 0.005)
