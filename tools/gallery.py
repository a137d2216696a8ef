#!/usr/bin/env python3
"""Makes docs/gallery.md, its animations, the figures of docs/effects.md and the README's picture: `./dev gallery`."""

import plistlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EFFECTS = ROOT / "effects"
IMAGES = ROOT / "docs" / "images"
BACKGROUND = "#0d0f16"
MOST_BYTES = 5_000_000

# An effect that is in none of these is shown under "Others".
GROUPS = {
    "Fire and smoke": "campfire spirit_flame flamethrower fireball volcano chimney thruster sparks",
    "Combat": "blast muzzle_flash hit slash lightning ice_shatter poison dust",
    "Magic and space": "portal heal summon charge wand plasma_orb black_hole warp",
    "Rewards": "rocket confetti coins level_up star_award hearts poof logo",
    "Weather and nature": "downpour snowfall leaves petals fireflies butterflies bubbles fountain aurora sunbeam",
    "Pixel art": "pixel_fire pixel_blast pixel_splash pixel_sparkle",
    "cocos2d's classics": "fire fireworks sun galaxy flower meteor spiral explosion smoke snow rain",
    "Scenes from The Nature of Code, by Daniel Shiffman": "book_particle book_square book_repeller book_attractors"
    " book_mutual",
}

# These are over in a moment, so they get more frames and then a rest.
QUICK = "muzzle_flash hit slash lightning poof dust pixel_blast pixel_splash ice_shatter".split()

# These are meant to run off the screen.
VIEWS = {
    **dict.fromkeys(["book_particle", "book_square", "book_mutual"], "-120,-200,240,240"),
    **dict.fromkeys(["book_repeller", "book_attractors"], "-180,-300,360,360"),
    **dict.fromkeys(["snow", "rain"], "-90,-200,180,180"),
    **dict.fromkeys(["snowfall", "leaves"], "-140,-300,280,280"),
    "downpour": "-130,-30,260,260",
    "sparks": "-50,-200,320,320",
}

# Each cell of a figure is DOTS with these settings.
DOTS = (
    "maxParticles=90 particleLifespan=1 duration=-1 angle=90 startParticleSize=14 finishParticleSize=-1 "
    "textureFileName=disc.png blendFuncSource=1 blendFuncDestination=771 "
    + " ".join(f"{end}Color{channel}=1" for end in ("start", "finish") for channel in ("Red", "Green", "Blue", "Alpha"))
)
JET = "maxParticles=60 speed=150 angleVariance=22 sourcePositionVariancex=4 offsety=-75 "
STAMP = "maxParticles=700 startParticleSize=3 "
RAYS = "maxParticles=40 speed=85 angleVariance=180 textureFileName=streak.png startParticleSize=7 aspectRatio=2 "
CARDS = "emissionRate=4 speed=180 angle=0 offsetx=-103 startParticleSize=42 "
ARCS = "emissionRate=5 speed=260 angleVariance=24 gravityy=-260 offsety=-70 startParticleSize=8 particleLifespan=1.4 "


def entries(key: str, fields: str, *rows: tuple[float, ...]) -> str:
    return " ".join(f"{key}[{i}].{f}={v}" for i, row in enumerate(rows) for f, v in zip(fields.split(), row)) + " "


def curve(key: str, *rows: tuple[float, float]) -> str:
    return entries(key, "time value", *rows)


FIGURES = {
    "curves": {
        "plain": JET,
        "sizeCurve": JET + curve("sizeCurve", (0, 0), (0.5, 1.5), (1, 0)),
        "alphaCurve": JET + curve("alphaCurve", (0, 0), (0.3, 1), (1, 0)),
        "speedCurve": JET + curve("speedCurve", (0, 2.8), (0.7, 0)),
    },
    "colours": {
        "colorGradient": JET
        + entries("colorGradient", "time red green blue", (0, 1, 1, 0.6), (0.5, 1, 0.4, 0.1), (1, 0.4, 0.1, 0.6)),
        "palette": JET + entries("palette", "red green blue", (1, 0.3, 0.4), (1, 0.8, 0.2), (0.2, 0.7, 1)),
        "hueVariance": JET
        + "startColorRed=0.1 finishColorRed=0.1 startColorGreen=0.6 finishColorGreen=0.6 hueVariance=60",
    },
    "shapes": {
        "line": STAMP + "emissionShape=line shapeWidth=160 shapeRotation=-30 maxParticles=90",
        "box": STAMP + "emissionShape=box shapeWidth=140 shapeHeight=100",
        "circle, edge": STAMP + "emissionShape=circle shapeRadius=70 shapeEdge=true",
        "ring": STAMP + "emissionShape=ring shapeRadius=75 shapeInnerRadius=45",
        "arc": STAMP + "emissionShape=arc shapeRadius=75 shapeInnerRadius=45 shapeArcSweep=220",
        "polygon": STAMP + "emissionShape=polygon "
        + entries("shapePoints", "x y", (0, 75), (70, -65), (0, -20), (-70, -65)),
        "mask": STAMP + "emissionShape=mask shapeWidth=180 shapeHeight=60 shapeMaskFileName=wordmark.png",
        "launchOutward": RAYS
        + "alignToVelocity=true emissionShape=box shapeWidth=70 shapeHeight=70 shapeEdge=true launchOutward=true "
        "angle=0 angleVariance=0 speed=45 maxParticles=90",
    },
    "timing": {
        "rateCurve": JET + "startParticleSize=5 maxParticles=900 duration=1 loop=true "
        + curve("rateCurve", (0, 0), (0.5, 1), (0.55, 0)),
        "bursts": JET + "startParticleSize=5 continuousEmission=false maxParticles=900 "
        + entries("bursts", "count repeats interval", (20, 99, 0.25)),
        "loop": JET + "startParticleSize=5 maxParticles=900 duration=0.2 loop=true loopDelay=0.2",
        "emissionPerDistance": "startParticleSize=5 continuousEmission=false emissionPerDistance=0.12 "
        "particleLifespan=3 maxParticles=200",
    },
    "sprites": {
        "flipbook": CARDS + "textureFileName=coin.png flipbookColumns=4 flipbookRows=3",
        "region": CARDS + "textureFileName=symbols.png textureRegionx=64 textureRegionHeight=64",
        "nearest": CARDS + "textureFileName=pixel_puff.png flipbookColumns=8 textureFilter=nearest",
        "newest beneath": CARDS + "textureFileName=ball.png emissionRate=7 newestOnTop=false",
        "aspectRatio": RAYS,
        "alignToVelocity": RAYS + "alignToVelocity=true",
        "stretchBySpeed": RAYS + "alignToVelocity=true stretchBySpeed=0.35",
        "random frame": CARDS + "textureFileName=snowflake.png flipbookColumns=2 flipbookRows=2 flipbookMode=random",
    },
    "trails": {
        "trailLength": ARCS + "trailLength=0.5",
        "trailWidthCurve": ARCS + "trailLength=0.5 " + curve("trailWidthCurve", (0, 1), (1, 0)),
        "trailGradient": ARCS + "trailLength=0.5 "
        + entries("trailGradient", "time red green alpha", (0, 1, 1, 1), (0.4, 1, 0.3, 1), (1, 0.2, 0.3, 0)),
    },
}

# The README's picture: (effect, x, y, seconds into it).
HERO = [
    ("aurora", -170, 150, 6), ("aurora", 190, 135, 7), ("rocket", -470, -130, 2.25), ("rocket", 490, -110, 3.7),
    ("fireflies", 0, -230, 5), ("campfire", -470, -215, 4), ("spirit_flame", -300, -215, 4), ("heal", 290, -210, 5),
    ("portal", 490, -125, 4), ("logo", 0, -10, 7),
]
HERO_TIME = 7


def mote(*arguments: str | float | Path) -> None:
    subprocess.run([sys.argv[1], *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def gallery_cell(name: str) -> str:
    picture = f"images/gallery/{name}.webp"
    view = [f"--view={VIEWS[name]}"] if name in VIEWS else []
    pace = ["--fps", "30", "--time", "1.6"] if name in QUICK else ["--fps", "16"]
    mote("render", EFFECTS / f"{name}.plist", "-o", IMAGES.parent / picture, "--size", "180x180", *pace,
         "--quality", 45, "--seamless", "--background", BACKGROUND, *view)
    about = re.search(r"<!-- (.*?) -->", (EFFECTS / f"{name}.plist").read_text(encoding="utf-8"))
    if not about:
        sys.exit(f"effects/{name}.plist needs a one-line comment that says what it is")
    return f"![{name}]({picture})<br>[`{name}`](../effects/{name}.plist)<br>{about[1]}"


def make_gallery() -> None:
    shutil.rmtree(IMAGES / "gallery", ignore_errors=True)
    (IMAGES / "gallery").mkdir(parents=True)
    groups = {title: names.split() for title, names in GROUPS.items()}
    if others := {file.stem for file in EFFECTS.glob("*.plist")}.difference(*groups.values()):
        groups["Others"] = sorted(others)
    lines = [
        "# Gallery",
        "",
        "The effects in `effects/`, which the program also knows by name: `mote play campfire`. To use one in a game,",
        "copy its file and the pictures that it names. They and their textures are under the project's licence.",
        "",
        "`./dev gallery` makes this page. The animations are small and lossy, so play an effect to judge it.",
    ]
    for title, names in groups.items():
        cells = [gallery_cell(name) for name in names] + [""] * (-len(names) % 4)
        lines += ["", f"## {title}", "", "| | | | |", "|:-:|:-:|:-:|:-:|"]
        lines += ["| " + " | ".join(cells[i:i + 4]) + " |" for i in range(0, len(cells), 4)]
    (IMAGES.parent / "gallery.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def make_figures(scratch: Path) -> None:
    for figure, cells in FIGURES.items():
        files = [scratch / f"{label}.plist" for label in cells]
        for file, settings in zip(files, cells.values()):
            file.write_bytes(plistlib.dumps({"maxParticles": 1, "particleLifespan": 1}))
            mote("set", file, *f"{DOTS} {settings}".split())
        view = [] if figure == "timing" else ["--view=-100,-100,200,200"]
        mote("render", *files, "-o", IMAGES / f"effects_{figure}.webp", "--size", "190x190", "--time", 3.95,
             "--quality", 85, *view)


def make_hero(scratch: Path) -> None:
    """Joins several effects into one."""
    emitters = []
    for number, (name, x, y, seconds) in enumerate(HERO):
        first = plistlib.loads((EFFECTS / f"{name}.plist").read_bytes())
        group = [first, *first.pop("extraEmitters", [])]
        triggers = [trigger for emitter in group for trigger in emitter.get("subEmitters", [])]
        for emitter in group:
            for key in ("prewarm", "moteVersion", "yCoordFlipped"):
                emitter.pop(key, None)
            if all(trigger["emitter"] != emitter["emitterName"] for trigger in triggers):
                for key, more in (("offsetx", x), ("offsety", y), ("delay", HERO_TIME - seconds)):
                    emitter[key] = emitter.get(key, 0) + more
            emitter["emitterName"] += str(number)
        for trigger in triggers:
            trigger["emitter"] += str(number)
        emitters += group
    scene = scratch / "hero.plist"
    scene.write_bytes(plistlib.dumps({**emitters[0], "moteVersion": 1, "extraEmitters": emitters[1:]}))
    mote("render", scene, "-o", IMAGES / "hero.webp", "--sheet", "1x1", "--start", HERO_TIME, "--size", "1920x780",
         "--view=-640,-260,1280,520", "--quality", 88, "--background", BACKGROUND)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(shutil.copytree(EFFECTS, Path(folder) / "effects"))
        make_hero(scratch)
        make_figures(scratch)
    make_gallery()
    total = sum(file.stat().st_size for file in IMAGES.rglob("*.*"))
    print(f"docs/images holds {total:,} bytes")
    if total > MOST_BYTES:
        sys.exit(f"that is over {MOST_BYTES:,}; lower the quality or the frame rate")


if __name__ == "__main__":
    main()
