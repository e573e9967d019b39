"""The two cab doors with their mirrors and clips, and the four hatches."""

import math

import bpy
from mathutils import Vector

from layout import (
    BAYS,
    BAY_FLOOR,
    BAY_TOP,
    BELT,
    CEILING,
    DECK,
    DOOR_BACK,
    DOOR_FRONT,
    EYE,
    HALF_WIDTH,
    RAKE,
    SIDES,
    lean,
)
from shapes import Part, Span, pair, screen

OPEN = math.radians(65)
CLIP_FRAMES = 12
GAP = 0.006


def build() -> None:
    for side, letter in SIDES:
        _clips(_door(side, letter), side * OPEN)
        for row, zs in BAYS.items():
            _hatch(side, f"hatch_{row}{letter}", zs)


def _door(side: int, letter: str) -> bpy.types.Object:
    front, back, top = DOOR_FRONT + GAP, DOOR_BACK - GAP, CEILING - 0.012
    door = Part(f"Front_{letter}_door", (side * HALF_WIDTH, DECK, DOOR_FRONT))
    door.box("paint", pair(side, 0.87, HALF_WIDTH), (DECK + GAP, BELT), (front, back), 0.012)
    door.box("cream", pair(side, 0.9, HALF_WIDTH + 0.004), (1.04, 1.13), (front + 0.012, back - 0.012))
    door.box("lining", pair(side, 0.855, 0.875), (DECK + 0.03, BELT - 0.015), (front + 0.03, back - 0.03))
    door.box("trim", pair(side, 0.8, 0.86), (1.04, 1.08), (-1.2, -0.8), 0.012)
    door.box("steel", pair(side, 0.83, 0.86), (1.16, 1.19), (-1.38, -1.22), 0.008)
    door.box("black", pair(side, 0.91, 0.95), (1.16, 1.2), (-0.94, -0.76), 0.01)

    outer = [(front, BELT), (back, BELT), (back, top), (front + RAKE - 0.006, top)]
    inner = [
        (front + 0.05, BELT + 0.025),
        (back - 0.035, BELT + 0.025),
        (back - 0.035, top - 0.03),
        (front + RAKE + 0.015, top - 0.03),
    ]
    door.frame("trim", pair(side, 0.88, HALF_WIDTH - 0.004), outer, inner, lean)
    door.prism("glass", pair(side, 0.895, 0.9), inner, warp=lean)

    centre = Vector((side * 1.09, 1.45, -1.56))
    door.tube(
        "black", [(side * 0.91, 1.2, -1.62), (side * 1.09, 1.26, -1.6), (side * 1.09, 1.36, -1.595)], 0.013
    )
    facing = (Vector(EYE) - centre).normalized() + Vector((0, 0, 1))
    face = screen(f"Screen{letter.upper()}_Retro", centre, (0.15, 0.24), facing, door)
    made = door.finish()
    face.parent = made
    face.location -= made.location
    return made


def _clips(door: bpy.types.Object, angle: float) -> None:
    animation = door.animation_data_create()
    for suffix, start, end in (("open", 0, angle), ("close", angle, 0)):
        name = f"{door.name}_{suffix}"
        animation.action = bpy.data.actions.new(name)
        for frame in range(CLIP_FRAMES + 1):
            t = frame / CLIP_FRAMES
            door.rotation_euler.z = start + (end - start) * t * t * (3 - 2 * t)
            door.keyframe_insert("rotation_euler", frame=frame)
        for curve in animation.action.fcurves:
            for key in curve.keyframe_points:
                key.interpolation = "LINEAR"
        track = animation.nla_tracks.new()
        track.name = name
        # Clear of frame 0, so that the door is exported shut.
        track.strips.new(name, 10, animation.action).extrapolation = "NOTHING"
    animation.action = None
    door.rotation_euler.z = 0


def _hatch(side: int, name: str, zs: Span) -> None:
    """Hinged along its lower edge: it folds down into a shelf and leaves the bay in view."""
    middle = sum(zs) / 2
    hatch = Part(name, (side * HALF_WIDTH, BAY_FLOOR, middle))
    hatch.box(
        "paint", pair(side, 0.9, 0.93), (BAY_FLOOR, BAY_TOP + 0.01), (zs[0] - 0.01, zs[1] + 0.01), 0.012
    )
    hatch.box("steel", pair(side, 0.92, 0.95), (0.7, 0.735), (middle - 0.08, middle + 0.08), 0.008)
    for y in (0.47, 0.53, 0.59):
        hatch.box("trim", pair(side, 0.92, 0.934), (y, y + 0.022), (middle - 0.22, middle + 0.22))
    hatch.finish()
