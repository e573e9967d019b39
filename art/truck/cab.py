"""The cab's shell: nose, pillars, roof, glass and lamps."""

from layout import BELT, CAB_BACK, CEILING, DECK, DOOR_BACK, DOOR_FRONT, HALF_WIDTH, NOSE, RAKE, ROOF, SIDES, lean
from shapes import Part, Point, pair

SCREEN_FOOT = DOOR_FRONT - 0.08
SCREEN_HEAD = SCREEN_FOOT + RAKE
FORWARD = (0, 0, -1)


def build(body: Part) -> None:
    _nose(body)
    _greenhouse(body)
    _roof(body)


def _nose(body: Part) -> None:
    outline = [(DOOR_FRONT, 0.6), (NOSE + 0.02, 0.6), (NOSE, 1.1), (NOSE + 0.24, BELT), (DOOR_FRONT, BELT)]

    def ring(x: float, pull: float) -> list[Point]:
        return [(x, y, z + pull * (z < DOOR_FRONT)) for z, y in outline]

    half = HALF_WIDTH
    body.loft(
        "paint",
        [
            ring(-half, 0.1),
            ring(-0.82, 0.02),
            ring(-0.74, 0),
            ring(0.74, 0),
            ring(0.82, 0.02),
            ring(half, 0.1),
        ],
        0.02,
    )
    body.box("trim", (-0.78, 0.78), (0.77, 1.04), (NOSE - 0.02, NOSE + 0.1), 0.05)
    for y in (0.845, 0.905, 0.965):
        body.box("steel", (-0.36, 0.36), (y - 0.012, y + 0.012), (NOSE - 0.035, NOSE), 0.006)
    bumper = [
        (DOOR_FRONT, 0.42),
        (NOSE - 0.04, 0.5),
        (NOSE - 0.09, 0.56),
        (NOSE - 0.09, 0.69),
        (DOOR_FRONT, 0.69),
    ]
    body.prism("trim", (-0.96, 0.96), bumper, 0.03)
    skid = [(-1.85, 0.43), (NOSE - 0.05, 0.48), (NOSE - 0.11, 0.55), (NOSE - 0.11, 0.63), (-1.85, 0.63)]
    body.prism("steel", (-0.4, 0.4), skid, 0.012)
    lamps = Part("Lamp_head")
    for side, _ in SIDES:
        centre = (side * 0.58, 0.905, NOSE - 0.01)
        body.lathe("steel", centre, FORWARD, [(0, 0.118), (0.03, 0.112), (0.035, 0.1)])
        lamps.lathe(
            "lens_white", centre, FORWARD, [(0.02, 0.095), (0.04, 0.092), (0.055, 0.06), (0.06, 0.02)]
        )
        lamps.box("lens_amber", pair(side, 0.62, 0.84), (0.59, 0.645), (NOSE - 0.1, NOSE - 0.05), 0.008)
        body.box("cream", pair(side, 0.9, half + 0.004), (1.04, 1.13), (NOSE + 0.17, DOOR_FRONT - 0.015))
    lamps.finish()


def _greenhouse(body: Part) -> None:
    glass = Part("Glass")
    pane = [
        (SCREEN_FOOT + 0.01, BELT),
        (SCREEN_FOOT + 0.02, BELT),
        (SCREEN_HEAD + 0.02, CEILING),
        (SCREEN_HEAD + 0.01, CEILING),
    ]
    glass.prism("glass", (-0.87, 0.87), pane, warp=lean)
    glass.box("glass", (-0.62, 0.62), (1.36, 1.75), (CAB_BACK - 0.035, CAB_BACK - 0.025), warp=lean)
    glass.finish()
    body.box("black", (-0.85, 0.85), (BELT - 0.01, BELT + 0.018), (SCREEN_FOOT - 0.02, SCREEN_FOOT + 0.04))

    back = (CAB_BACK - 0.05, CAB_BACK - 0.005)
    body.box("paint", (-0.86, 0.86), (DECK, BELT), back)
    body.box("cream", (-0.86, 0.86), (BELT, 1.36), back, warp=lean)
    body.box("cream", (-0.86, 0.86), (1.75, CEILING), back, warp=lean)
    for side, _ in SIDES:
        xs = pair(side, HALF_WIDTH - 0.06, HALF_WIDTH)
        pillar = [
            (SCREEN_FOOT, BELT),
            (DOOR_FRONT, BELT),
            (DOOR_FRONT + RAKE, CEILING),
            (SCREEN_HEAD, CEILING),
        ]
        body.prism("cream", xs, pillar, 0.012, lean)
        post = pair(side, HALF_WIDTH - 0.08, HALF_WIDTH)
        body.box("paint", post, (DECK, BELT), (DOOR_BACK, CAB_BACK), 0.015)
        body.box("cream", post, (BELT, CEILING), (DOOR_BACK, CAB_BACK), 0.015, lean)
        body.box("cream", pair(side, 0.62, 0.86), (1.36, 1.75), back, warp=lean)
        body.box(
            "cream", pair(side, 0.9, HALF_WIDTH + 0.004), (1.04, 1.13), (DOOR_BACK + 0.015, CAB_BACK - 0.015)
        )
        for y in (1.42, 1.5, 1.58):
            body.box(
                "trim",
                pair(side, 0.9, HALF_WIDTH + 0.006),
                (y, y + 0.03),
                (DOOR_BACK + 0.08, CAB_BACK - 0.08),
                warp=lean,
            )
        foot = (side * 0.4 - 0.25, BELT + 0.02, SCREEN_FOOT - 0.02)
        body.tube("black", [foot, (foot[0] + 0.5, BELT + 0.05, SCREEN_FOOT)], 0.008)


def _roof(body: Part) -> None:
    outline = [
        (SCREEN_HEAD - 0.1, CEILING - 0.01),
        (CAB_BACK + 0.02, CEILING - 0.01),
        (CAB_BACK + 0.02, ROOF),
        (SCREEN_HEAD + 0.04, ROOF),
    ]
    body.prism("cream", (-0.94, 0.94), outline, 0.035, lean)
    for x in (-0.45, -0.15, 0.15, 0.45):
        body.box("cream", (x - 0.04, x + 0.04), (ROOF - 0.02, ROOF + 0.015), (-1.15, -0.48), 0.012)
    bar = SCREEN_HEAD + 0.16
    body.tube(
        "trim",
        [(-0.66, ROOF, bar), (-0.6, ROOF + 0.05, bar), (0.6, ROOF + 0.05, bar), (0.66, ROOF, bar)],
        0.018,
    )
    lamps = Part("Lamp_roof")
    for x in (-0.45, -0.15, 0.15, 0.45):
        centre = (x, ROOF + 0.085, bar)
        body.lathe("trim", centre, FORWARD, [(-0.05, 0.03), (-0.02, 0.062), (0.045, 0.07)], 14)
        lamps.lathe("lens_amber", centre, FORWARD, [(0.04, 0.058), (0.055, 0.05), (0.06, 0.02)], 14)
    lamps.finish()
