"""Cross-sections to loft along Z, and convex collision. Every model stands on Y = 0 and faces -Z."""

import math

from shapes import Outline, Part, Point, Span

SIDES = (-1, 1)


def tub(
    z: float,
    half: float,
    keel: float,
    chine: float,
    top: float,
    floor: float | None = None,
    wall: float = 0.12,
    tuck: float = 0.8,
) -> list[Point]:
    """A hull's section, open down to `floor`, or with none decked over."""
    inner = max(half - wall, half / 2)
    if floor is None:
        inside = [(inner, top + 0.03), (inner * 0.5, top + 0.07)]
    else:
        inside = [(inner, top + 0.03), (min(inner, half * tuck - 0.04), floor)]
    right = [(half * tuck, chine), (half, (chine + top) / 2), (half, top - 0.04), *inside]
    return [(0, keel, z)] + [(x, y, z) for x, y in right] + [(-x, y, z) for x, y in reversed(right)]


def oval(z: float, half: float, bottom: float, top: float, sides: int = 12) -> list[Point]:
    """A rounded section, a little squarer than an ellipse."""
    points = []
    for i in range(sides):
        angle = math.tau * (i + 0.5) / sides
        x, y = (math.copysign(abs(v) ** 0.75, v) for v in (math.cos(angle), math.sin(angle)))
        points.append((half * x, (bottom + top) / 2 + (top - bottom) / 2 * y, z))
    return points


def arch(z: float, half: float, bottom: float, top: float, steps: int = 6) -> list[Point]:
    """The upper half of an ellipse: a canopy's section, or its frame."""
    angles = [math.pi * i / steps for i in range(steps + 1)]
    return [(half * math.cos(a), bottom + (top - bottom) * abs(math.sin(a)) ** 0.7, z) for a in angles]


def foil(x: float, y: float, front: float, back: float, thickness: float) -> list[Point]:
    """A wing's section, to loft along X."""
    outline = [(0, 0), (0.08, 0.6), (0.3, 1), (1, 0.05), (1, -0.05), (0.1, -0.3)]
    return [(x, y + up * thickness, front + along * (back - front)) for along, up in outline]


def collide(name: str, xs: Span, outline: Outline) -> None:
    """A convex piece of collision, from a side outline of (z, y) points."""
    piece = Part(f"col_{name}")
    piece.prism(None, xs, outline)
    piece.finish()


def collide_box(name: str, half: float, ys: Span, zs: Span) -> None:
    collide(name, (-half, half), [(zs[0], ys[0]), (zs[1], ys[0]), (zs[1], ys[1]), (zs[0], ys[1])])
