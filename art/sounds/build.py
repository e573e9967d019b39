"""Synthesise the addon's default sounds into addons/vehicle/sounds. It needs only Python.

python3 art/sounds/build.py
"""

import math
import random
import struct
from pathlib import Path

RATE = 22050
FOLDER = Path(__file__).resolve().parents[2] / "addons/vehicle/sounds"

Wave = list[float]


def tone(seconds: float, hz: float, to_hz: float | None = None, partials: tuple[float, ...] = (1.0,)) -> Wave:
    """A note that glides from `hz` to `to_hz`, with these strengths of its harmonics."""
    glide = ((to_hz or hz) - hz) / seconds
    phases = (math.tau * (hz * t + glide * t * t / 2) for t in times(seconds))
    return [sum(level * math.sin(phase * (n + 1)) for n, level in enumerate(partials)) for phase in phases]


def noise(seconds: float, hz: float, q: float = 0.8) -> Wave:
    """Noise in a band around `hz`, narrower with a higher `q`. Its end leads into its start."""
    dice = random.Random(int(hz))
    white = [dice.uniform(-1, 1) for _ in times(seconds)]
    step, low, band, out = 2 * math.sin(math.pi * hz / RATE), 0.0, 0.0, []
    for sample in white + white:
        low += step * band
        band += step * (sample - low - band / q)
        out.append(band)
    return scaled(out[len(white) :], 1.0)


def struck(wave: Wave, decay_s: float) -> Wave:
    """It starts at once and dies away."""
    return [x * min(1, i / 20) * math.exp(-i / RATE / decay_s) for i, x in enumerate(wave)]


def swelled(wave: Wave, rise_s: float, fall_s: float) -> Wave:
    return [x * min(1, i / RATE / rise_s, (len(wave) - 1 - i) / RATE / fall_s) for i, x in enumerate(wave)]


def mix(*layers: tuple[float, float, Wave]) -> Wave:
    """Each layer is its start in seconds, its level, and its wave."""
    out = [0.0] * max(round(start * RATE) + len(wave) for start, _, wave in layers)
    for start, level, wave in layers:
        for i, x in enumerate(wave, round(start * RATE)):
            out[i] += level * x
    return out


def times(seconds: float) -> list[float]:
    return [i / RATE for i in range(round(seconds * RATE))]


def scaled(wave: Wave, peak: float) -> Wave:
    loudest = max(map(abs, wave))
    return [x * peak / loudest for x in wave]


def click(hz: float, decay_s: float = 0.008) -> Wave:
    return struck(mix((0, 1, noise(0.08, hz, 3)), (0, 0.4, tone(0.08, hz * 0.7))), decay_s)


def thud(hz: float, decay_s: float) -> Wave:
    return struck(mix((0, 1, tone(0.4, hz, hz * 0.6)), (0, 0.7, noise(0.4, hz * 3))), decay_s)


def chord(seconds: float, *notes: float) -> Wave:
    reed = (1, 0.8, 0.65, 0.5, 0.3, 0.25, 0.12, 0.08)
    return mix(*((0, 1, tone(seconds, hz, None, reed)) for hz in notes))


MOTOR = (1, 0.55, 0.3, 0.2, 0.05, 0.1)

# A loop's notes fit it a whole number of times, so that it has no seam.
LOOPS: dict[str, tuple[float, Wave]] = {
    "engine_idle": (
        0.16,
        mix(
            (0, 1, tone(2, 70, None, MOTOR)),
            (0, 0.3, tone(2, 141.5)),
            (0, 0.1, tone(2, 630)),
            (0, 0.4, noise(2, 320)),
        ),
    ),
    "horn": (0.5, chord(0.5, 350, 440)),
    "wheel_roll": (0.22, mix((0, 1, noise(2, 130)), (0, 0.35, noise(2, 600)))),
    "wheel_scrub": (0.6, mix((0, 1, noise(1.5, 920, 40)), (0, 0.6, noise(1.5, 1390, 30)), (0, 0.3, noise(1.5, 700)))),
}

SHOTS: dict[str, tuple[float, Wave]] = {
    "door_open": (0.4, mix((0, 1, click(1900)), (0.07, 0.8, click(1100, 0.015)), (0.08, 0.5, thud(150, 0.04)))),
    "door_close": (0.7, mix((0, 1, thud(85, 0.07)), (0.012, 0.6, click(1500, 0.014)), (0.05, 0.3, click(900)))),
    "engine_start": (0.3, mix((0, 1.6, click(1300)), (0.08, 0.6, swelled(tone(0.7, 25, 70, MOTOR), 0.4, 0.01)))),
    "engine_stop": (0.25, mix((0, 1.2, click(1000)), (0, 0.6, swelled(tone(0.9, 70, 20, MOTOR), 0.01, 0.85)))),
    "lights_on": (0.3, mix((0, 1, click(2600, 0.004)), (0.035, 0.7, click(3000, 0.005)))),
    "lights_off": (0.3, mix((0, 1, click(2200, 0.004)), (0.035, 0.7, click(1700, 0.005)))),
    "handbrake_on": (0.4, mix(*((0.036 * i, 0.6 + 0.06 * i, click(1500 + 70 * i, 0.006)) for i in range(7)))),
    "handbrake_off": (0.4, mix((0, 1, click(1800)), (0.05, 0.3, struck(noise(0.3, 2800), 0.07)), (0.14, 0.8, thud(170, 0.03)))),
    "horn_special": (
        0.5,
        mix(
            *((0.16 * i, 1, swelled(chord(0.15, hz, hz * 1.5), 0.01, 0.03)) for i, hz in enumerate((262, 330, 294))),
            (0.48, 1, swelled(chord(0.5, 392, 588), 0.01, 0.12)),
        ),
    ),
    "suspension": (0.25, mix((0, 1, thud(70, 0.06)), (0.02, 0.2, click(800, 0.02)))),
    "door_alarm": (0.7, swelled(tone(0.09, 1175, None, (1, 0.2)), 0.005, 0.05)),
}


def write(name: str, wave: Wave, loops: bool) -> None:
    """Write a 16-bit WAV file. Godot reads the loop from its `smpl` chunk, which `wave` cannot write."""
    # The loop ends on a copy of its first sample, which the player interpolates toward.
    samples = wave + wave[:1] if loops else swelled(wave, 1e-6, 0.005)
    chunks = {
        b"fmt ": struct.pack("<HHIIHH", 1, 1, RATE, 2 * RATE, 2, 16),
        b"data": struct.pack(f"<{len(samples)}h", *(round(x * 32767) for x in samples)),
    }
    if loops:
        chunks[b"smpl"] = struct.pack("<15I", 0, 0, 10**9 // RATE, 60, 0, 0, 0, 1, 0, 0, 0, 0, len(wave), 0, 0)
    body = b"WAVE" + b"".join(key + struct.pack("<I", len(data)) + data for key, data in chunks.items())
    (FOLDER / f"{name}.wav").write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, (peak, wave) in (LOOPS | SHOTS).items():
        write(name, scaled(wave, peak), name in LOOPS)


if __name__ == "__main__":
    main()
