"""A bar chart of mote beside LÖVE, as SVG."""

from report import nanoseconds, size_label
from results import Timing

SIZES = ["1x10000", "10x1000", "100x100", "1000x10"]
WIDTH, LEFT, LONGEST, BAR, GROUP, TOP = 720, 150, 490, 18, 54, 76
INK, MOTE, LOVE = "#24292f", "#e8641b", "#8c99a8"


def text(x: float, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}" {style}>{words}</text>'


def box(x: int, y: int, width: float, height: int, color: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{height}" rx="2" fill="{color}"/>'


def svg(results: dict[str, Timing], love_version: str, love: dict[str, float]) -> str:
    scenes = {size: f"classic/accel_spin/{size}" for size in SIZES}
    sides = [("mote: update and DrawList", MOTE, {name: results[name].per_particle for name in scenes.values()})]
    if love:
        sides.append((f"LÖVE {love_version}: update alone", LOVE, love))
    slowest = max(times[name] for _, _, times in sides for name in scenes.values())

    height = TOP + GROUP * len(SIZES)
    parts = [
        box(0, 0, WIDTH, height, "white"),
        text(20, 28, "Nanoseconds a particle in each frame, on one core (less is better)", 'font-weight="bold"'),
    ]
    for side, (label, color, times) in enumerate(sides):
        parts += [box(LEFT + 240 * side, 44, 12, 12, color), text(LEFT + 240 * side + 18, 55, label)]
        for group, name in enumerate(scenes.values()):
            y, length = TOP + GROUP * group + (BAR + 2) * side, LONGEST * times[name] / slowest
            parts += [box(LEFT, y, length, BAR, color), text(LEFT + length + 6, y + 14, nanoseconds(times[name]))]
    for group, size in enumerate(SIZES):
        parts.append(text(LEFT - 12, TOP + GROUP * group + BAR + 6, size_label(size), 'text-anchor="end"'))
    style = f'font-family="sans-serif" font-size="14" fill="{INK}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" {style}>'
    return "\n".join([opening, *parts, "</svg>\n"])
