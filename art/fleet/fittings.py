"""What the vehicles have in common: seats, dials, a steering wheel, lamps and blades."""

import math
from collections.abc import Sequence

from mathutils import Matrix, Vector

from shapes import Part, Point


def seat(body: Part, eye: Point, paint: str = "cloth") -> None:
    """Under an occupant whose eye is at `eye`."""
    x, y, z = eye
    xs = (x - 0.23, x + 0.23)
    body.box(paint, xs, (y - 0.82, y - 0.66), (z - 0.36, z + 0.16), 0.04)
    back = [(z + 0.1, y - 0.7), (z + 0.22, y - 0.7), (z + 0.32, y - 0.2), (z + 0.22, y - 0.2)]
    body.prism(paint, xs, back, 0.04)


def panel(body: Part, centre: Point, half: float, dials: int = 3) -> None:
    """An instrument panel whose face is at `centre`."""
    x, y, z = centre
    body.box("trim", (x - half, x + half), (y - 0.09, y + 0.08), (z - 0.14, z), 0.02)
    for i in range(dials):
        at = Vector((x + (i - (dials - 1) / 2) * 0.13, y, z))
        body.lathe("steel", at, (0, 0, 1), [(0, 0.052), (0.008, 0.05)], 14)
        body.lathe("screen", at, (0, 0, 1), [(0, 0.043), (0.01, 0.043)], 14)
        at.z += 0.012
        body.tube("lens_amber", [at, at + Vector((math.cos(2.4 - i), math.sin(2.4 - i), 0)) * 0.034], 0.003)


def steering_wheel(body: Part, hub: Point, tilt: float = math.radians(65)) -> None:
    """Modelled flat and tilted as an object, so that it turns about its own Y axis."""
    hub = Vector(hub)
    body.tube("black", [hub, hub - Vector((0, math.cos(tilt), math.sin(tilt))) * 0.25], 0.022)
    wheel = Part("Steering_wheel", hub)
    rim = [(0.015 * math.sin(a), 0.14 + 0.015 * math.cos(a)) for a in (math.tau * i / 6 for i in range(6))]
    wheel.lathe("black", hub, (0, 1, 0), rim, 20, closed=True)
    for spoke in ((-0.135, 0, 0), (0.135, 0, 0), (0, 0, 0.135)):
        wheel.tube("steel", [hub, hub + Vector(spoke)], 0.011)
    wheel.finish().rotation_euler.x = tilt


def lamp(body: Part, at: Point, radius: float = 0.08) -> None:
    body.lathe("trim", at, (0, 0, -1), [(-0.1, radius * 0.6), (0, radius * 1.2), (0.02, radius * 1.2)], 12)
    body.lathe("lens_white", at, (0, 0, -1), [(0, radius), (0.04, radius * 0.7)], 12)


def rotor(
    name: str,
    hub: Point,
    axis: Point,
    blades: int,
    radius: float,
    chord: float,
    paint: str = "black",
    tips: str = "yellow",
) -> None:
    """An object of its own, with its origin on the shaft."""
    part = Part(name, hub)
    turn = Vector(axis).to_track_quat("Z", "Y").to_matrix()
    part.lathe("steel", hub, axis, [(-0.4 * chord, 0.6 * chord), (0.3 * chord, 0.55 * chord), (chord, 0.02)], 10)
    section = [(-0.5, -0.12), (0, -0.08), (0.5, 0.12), (0, 0.08)]
    for i in range(blades):
        frame = turn @ Matrix.Rotation(math.tau * (i + 0.25) / blades, 3, "Z")

        def ring(out: float, width: float) -> list[Point]:
            return [Vector(hub) + frame @ Vector((out * radius, y * width, z * width)) for y, z in section]

        part.loft(paint, [ring(0, chord * 0.4), ring(0.25, chord), ring(0.86, chord)])
        part.loft(tips, [ring(0.86, chord), ring(1, chord * 0.7)])
    part.finish()


def windscreen(body: Part, foot: Sequence[Point], height: float) -> None:
    """Framed panes that lean back and in from the line `foot`."""
    head = [(x * 0.92, y + height, z + height * 0.6) for x, y, z in foot]
    for i in range(len(foot) - 1):
        pane = [foot[i], foot[i + 1], head[i + 1], head[i]]
        body.loft("tinted", [pane, [(x * 0.99, y, z + 0.006) for x, y, z in pane]])
    body.tube("steel", [foot[0], *head, foot[-1]], 0.012)
