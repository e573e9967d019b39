"""Convex collision pieces. They leave the bed and the four bays hollow."""

from layout import (
    ARCH_HALF,
    ARCH_TOP,
    AXLES,
    BAY_BACK,
    BAY_FLOOR,
    BED_BACK,
    BED_FLOOR,
    BED_FRONT,
    BED_HALF,
    BED_TOP,
    CAB_BACK,
    DOOR_FRONT,
    HALF_WIDTH,
    NOSE,
    RAKE,
    ROOF,
    SILL,
    TAIL,
)
from shapes import Outline, Part, Span, pair

FULL = (-HALF_WIDTH, HALF_WIDTH)


def build() -> None:
    low = ARCH_TOP
    _prism(
        "cab",
        FULL,
        [(NOSE, low), (CAB_BACK, low), (CAB_BACK, ROOF), (DOOR_FRONT + RAKE - 0.1, ROOF), (NOSE, 1.1)],
    )
    _prism("nose", FULL, [(NOSE - 0.09, 0.54), (DOOR_FRONT, 0.42), (DOOR_FRONT, low), (NOSE - 0.09, low)])
    _box("spine", (-BAY_BACK, BAY_BACK), (SILL + 0.02, low), (DOOR_FRONT, 1.75))
    _box("sill", FULL, (SILL, BAY_FLOOR), (AXLES["Front"] + ARCH_HALF, AXLES["Rear"] - ARCH_HALF))
    _box("tail", FULL, (0.48, low), (1.75, TAIL + 0.1))
    _box("bed_floor", FULL, (low, BED_FLOOR), (CAB_BACK, TAIL))
    wall = (BED_FLOOR, BED_TOP)
    _box("bed_front", FULL, wall, (CAB_BACK, BED_FRONT))
    _box("bed_rear", FULL, wall, (BED_BACK, TAIL))
    for side, name in ((-1, "left"), (1, "right")):
        _box(f"bed_{name}", pair(side, BED_HALF, HALF_WIDTH), wall, (BED_FRONT, BED_BACK))


def _prism(name: str, xs: Span, outline: Outline) -> None:
    piece = Part(f"col_{name}")
    piece.prism(None, xs, outline)
    piece.finish()


def _box(name: str, xs: Span, ys: Span, zs: Span) -> None:
    piece = Part(f"col_{name}")
    piece.box(None, xs, ys, zs)
    piece.finish()
