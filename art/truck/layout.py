"""The truck's main dimensions, in metres and Godot's axes: X right, Y up, front at -Z.

The model is the truck as it stands, on Y = 0.
"""

SIDES = ((-1, "l"), (1, "r"))
HALF_WIDTH = 0.92

WHEEL_RADIUS = 0.3
HALF_TRACK = 0.83
AXLES = {"Front": -1.25, "Rear": 1.29}
ARCH_HALF = 0.45
ARCH_TOP = 0.79

SILL = 0.34
DECK = 0.86
BELT = 1.24
CEILING = 1.83
ROOF = 1.93

NOSE = -2.12
DOOR_FRONT = -1.72
DOOR_BACK = -0.68
CAB_BACK = -0.36
RAKE = 0.3

BED_FRONT = -0.17
BED_BACK = 1.83
BED_HALF = 0.85
BED_FLOOR = 0.88
BED_TOP = 1.24
TAIL = 1.9

# Each bay holds a 0.4 x 0.3 x 0.6 m part with a few centimetres to spare.
BAYS = {"f": (-0.70, -0.02), "r": (0.06, 0.74)}
BAY_FLOOR = 0.39
BAY_TOP = 0.77
BAY_BACK = 0.42

EYE = (-0.42, 1.58, -0.76)


def lean(x: float, y: float, z: float) -> tuple[float, float, float]:
    """Tilt the cab's sides inwards above the belt line."""
    return x * (1 - 0.15 * max(0, y - BELT)), y, z
