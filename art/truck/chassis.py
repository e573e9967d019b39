"""Everything under the deck, and the bed."""

from layout import (
    ARCH_HALF,
    ARCH_TOP,
    AXLES,
    BAYS,
    BAY_BACK,
    BAY_FLOOR,
    BAY_TOP,
    BED_BACK,
    BED_FLOOR,
    BED_FRONT,
    BED_HALF,
    BED_TOP,
    DECK,
    DOOR_FRONT,
    HALF_WIDTH,
    SIDES,
    SILL,
    TAIL,
)
from shapes import Part, pair


def build(body: Part) -> None:
    body.box("black", (-BAY_BACK, BAY_BACK), (SILL + 0.02, DECK - 0.05), (-1.8, 1.75))
    body.box("trim", (-HALF_WIDTH, HALF_WIDTH), (ARCH_TOP, DECK), (DOOR_FRONT, TAIL), 0.008)
    for z in AXLES.values():
        body.tube("black", [(-0.7, 0.38, z), (0.7, 0.38, z)], 0.045)
    for side, _ in SIDES:
        _bays(body, side)
        for z in AXLES.values():
            _flare(body, side, z)
    _bed(body)
    _tail(body)


def _bays(body: Part, side: int) -> None:
    xs = pair(side, BAY_BACK, HALF_WIDTH - 0.02)
    start, end = AXLES["Front"] + ARCH_HALF, AXLES["Rear"] - ARCH_HALF
    body.box("trim", pair(side, BAY_BACK, HALF_WIDTH), (SILL, BAY_FLOOR), (start, end), 0.01)
    body.box("trim", xs, (BAY_TOP, ARCH_TOP), (start, end))
    for zs in ((start, BAYS["f"][0]), (BAYS["f"][1], BAYS["r"][0]), (BAYS["r"][1], end)):
        body.box("trim", xs, (BAY_FLOOR, BAY_TOP), zs)
    for front, back in BAYS.values():
        body.box("lining", pair(side, BAY_BACK, BAY_BACK + 0.01), (BAY_FLOOR, BAY_TOP), (front, back))
        for z in (front + 0.14, back - 0.14):
            body.box("steel", xs, (BAY_FLOOR, BAY_FLOOR + 0.01), (z - 0.02, z + 0.02))
            body.lathe("lens_amber", (side * BAY_BACK, 0.6, z), (side, 0, 0), [(0, 0.04), (0.025, 0.035)], 10)


def _flare(body: Part, side: int, axle: float) -> None:
    def arch(grow: float) -> list[tuple[float, float]]:
        half, top, foot = ARCH_HALF + grow, ARCH_TOP + grow, SILL + 0.06
        near = [(-half, foot), (-half + 0.04, top - 0.18), (-half + 0.2, top)]
        return [(axle + z, y) for z, y in near + [(-z, y) for z, y in reversed(near)]]

    body.prism("trim", pair(side, 0.66, 1.0), arch(0.055) + arch(-0.005)[::-1], 0.012)
    for way in (-1, 1):
        edge = axle + way * ARCH_HALF
        gusset = [(edge, ARCH_TOP), (edge - way * 0.2, ARCH_TOP), (edge, ARCH_TOP - 0.22)]
        body.prism("trim", pair(side, 0.66, HALF_WIDTH - 0.02), gusset)


def _bed(body: Part) -> None:
    planks = 9
    width = 2 * BED_HALF / planks
    for i in range(planks):
        x = -BED_HALF + i * width
        body.box("wood", (x + 0.006, x + width - 0.006), (DECK - 0.02, BED_FLOOR), (BED_FRONT, BED_BACK))
    wall, front = (DECK, BED_TOP - 0.02), BED_FRONT - 0.1
    rail = (BED_TOP - 0.04, BED_TOP)
    body.box("paint", (-BED_HALF, BED_HALF), (DECK, BED_TOP), (front, BED_FRONT), 0.01)
    body.box("paint", (-BED_HALF, BED_HALF), wall, (BED_BACK, TAIL), 0.015)
    body.box("trim", (-BED_HALF, BED_HALF), rail, (BED_BACK, TAIL + 0.015), 0.012)
    body.box("cream", (-0.7, 0.7), (1.04, 1.13), (TAIL - 0.01, TAIL + 0.006))
    body.box("trim", (-0.12, 0.12), (1.065, 1.105), (TAIL, TAIL + 0.025), 0.008)
    for side, _ in SIDES:
        body.box("paint", pair(side, BED_HALF, HALF_WIDTH), wall, (front, TAIL), 0.015)
        body.box("trim", pair(side, BED_HALF, HALF_WIDTH + 0.015), rail, (front, TAIL + 0.015), 0.012)
        body.box("cream", pair(side, 0.9, HALF_WIDTH + 0.004), (1.04, 1.13), (front + 0.03, TAIL - 0.03))
        for z in (front + 0.05, 0.47, 1.16, TAIL - 0.05):
            body.box(
                "paint", pair(side, 0.9, HALF_WIDTH + 0.02), (DECK, rail[0]), (z - 0.035, z + 0.035), 0.012
            )
        hoop = [(side * 0.885, BED_TOP, -0.22), (side * 0.82, 1.76, -0.22), (side * 0.7, 1.88, -0.22)]
        body.tube("trim", hoop + [(0, 1.88, -0.22)], 0.032)
        body.tube("trim", [hoop[1], (side * 0.885, BED_TOP, 0.42)], 0.028)


def _tail(body: Part) -> None:
    body.box("trim", (-0.9, 0.9), (0.56, ARCH_TOP), (AXLES["Rear"] + ARCH_HALF, TAIL), 0.01)
    body.box("steel", (-0.94, 0.94), (0.48, 0.59), (1.8, TAIL + 0.1), 0.03)
    body.box("cream", (-0.24, 0.24), (0.65, 0.77), (TAIL - 0.01, TAIL + 0.01), 0.005)
    lamps = Part("Lamp_tail")
    for side, _ in SIDES:
        body.box("black", pair(side, 0.5, 0.89), (0.64, 0.8), (TAIL - 0.02, TAIL + 0.015), 0.01)
        lamps.box("lens_red", pair(side, 0.64, 0.87), (0.66, 0.78), (TAIL, TAIL + 0.03), 0.01)
        lamps.box("lens_amber", pair(side, 0.52, 0.625), (0.66, 0.78), (TAIL, TAIL + 0.03), 0.01)
    lamps.finish()
