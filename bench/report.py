"""The benchmark's results as Markdown. A benchmark is named group/scene or group/scene/EFFECTSxPARTICLES."""

import platform
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from results import Timing

PLAIN = "classic/gravity_spin"
SIZES = ["1x10000", "1000x100", "10000x10", "1x1000000"]

# Scenes that are judged by how many times another scene they cost.
BASELINES = {
    "level/whole": "level/visible_alone",
    "level/camera_jump": "level/visible_alone",
    "level/camera_jump_early": "level/visible_alone",
    "campfires/set_speed": "campfires/unchanged",
}


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def nanoseconds(seconds: float) -> str:
    return figure(seconds * 1e9)


def duration(seconds: float) -> str:
    unit, per_second = ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6) if seconds >= 1e-6 else ("ns", 1e9)
    return f"{figure(seconds * per_second)} {unit}"


def size_label(size: str) -> str:
    return " × ".join(f"{int(count):,}" for count in size.split("x"))


def table(title: str, note: str, heading: list[str], rows: list[list[str]]) -> str:
    if not rows:
        return ""
    lines = [heading, ["---"] + ["---:"] * (len(heading) - 1), *rows]
    return f"### {title}\n\n{note}\n\n" + "".join("| " + " | ".join(line) + " |\n" for line in lines) + "\n"


def relative_costs(columns: dict[str, dict[str, Timing]]) -> str:
    """Each column has a heading and a set of results."""
    rows = [
        [f"`{scene}` over `{baseline}`"]
        + [f"{results[scene].seconds / results[baseline].seconds:.2f}×" for results in columns.values()]
        for scene, baseline in BASELINES.items()
        if all(scene in results and baseline in results for results in columns.values())
    ]
    return table("Relative costs", "One scene's median frame over another's.", ["scenes", *columns], rows)


class Report:
    """Each table takes the results that it shows, and the last shows those that are left."""

    def __init__(self, results: dict[str, Timing], love: dict[str, float]) -> None:
        self.results, self.love, self.left = results, love, dict(results)

    def take(self, pattern: str) -> dict[str, Timing]:
        return {name: self.left.pop(name) for name in list(self.left) if re.fullmatch(pattern, name)}

    def grid(self, title: str, note: str, groups: str, sizes: list[str], cell: Callable[[str], str]) -> str:
        taken = self.take(f"({groups})/\\w+/({'|'.join(sizes)})")
        rows = [
            [f"`{scene}`", *(cell(f"{scene}/{size}") if f"{scene}/{size}" in taken else "" for size in sizes)]
            for scene in dict.fromkeys(name.rpartition("/")[0] for name in taken)
        ]
        return table(title, note, ["scene", *map(size_label, sizes)], rows)

    def time(self, name: str) -> float:
        return self.results[name].per_particle

    def beside_love(self, name: str) -> str:
        return nanoseconds(self.time(name)) + (f" ({nanoseconds(self.love[name])})" if name in self.love else "")

    def beside_plain(self, name: str) -> str:
        plain = f"{PLAIN}/{name.rpartition('/')[2]}"
        ratio = f" ({self.time(name) / self.time(plain):.1f}×)" if plain in self.results else ""
        return nanoseconds(self.time(name)) + ratio

    def sizes(self) -> str:
        scenes = {name: row for name, row in self.results.items() if name.startswith("classic/accel_spin/")}
        self.take("classic/accel_spin/.*")
        rows = []
        for name, row in sorted(scenes.items(), key=lambda item: item[1].particles):
            size = name.rpartition("/")[2]
            effects, each = map(int, size.split("x"))
            memory = figure(row.memory_bytes / (effects * each))
            rows.append([size_label(size), duration(row.seconds), self.beside_love(name), memory])
        note = (
            "`classic/accel_spin`, with LÖVE's time in brackets."
            " Memory is `World::memory_bytes` over the pools' size, and includes the DrawList."
        )
        return table("Size and memory", note, ["size", "a frame", "ns a particle", "bytes a particle"], rows)

    def threads(self) -> str:
        rows = []
        for size in [name.rpartition("/")[2] for name in self.left if name.startswith("threads/1/")]:
            if f"threads/2/{size}" in self.left:
                one, two = (row.per_particle for row in self.take(f"threads/[12]/{size}").values())
                rows.append([size_label(size), nanoseconds(one), nanoseconds(two), f"{one / two:.2f}×"])
        note = "`classic/accel_spin` in nanoseconds a particle, by the wall clock."
        return table("Threads", note, ["size", "one thread", "two threads", "gain"], rows)

    def whole_frames(self, driver: str) -> str:
        rows = [
            [f"`{name}`", duration(row.seconds), f"{row.particles:,.0f}", f"{row.gain:.2f}×"]
            for name, row in self.take("whole_frame/.*").items()
        ]
        note = f"At 1920 × 1080, by the wall clock, drawn by {driver}."
        return table("Whole frames", note, ["benchmark", "time", "particles", "gain from trimming"], rows)

    def times(self, title: str, note: str, pattern: str) -> str:
        rows = [
            [f"`{name}`", duration(row.seconds)]
            + ([f"{row.particles:,.0f}", nanoseconds(row.per_particle)] if row.per_particle else ["", ""])
            for name, row in self.take(pattern).items()
        ]
        columns = 4 if any(row[2] for row in rows) else 2
        heading = ["benchmark", "time", "particles", "ns a particle"]
        return table(title, note, heading[:columns], [row[:columns] for row in rows])


def processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return name[1] if name else platform.machine()


def markdown(context: dict[str, Any], results: dict[str, Timing], love_version: str, love: dict[str, float]) -> str:
    report = Report(results, love)
    machine = (
        f"{processor()}, {context['num_cpus']} cores, {context['instruction_set']}; {platform.system()};"
        f" built by {context['compiler']}" + (f"; LÖVE {love_version}" if love else "") + ".\n\n"
    )
    driver = next((row.label for row in results.values() if row.label), "the system's OpenGL")
    tables = [
        report.grid(
            "Classic effects",
            "Nanoseconds a particle in each frame, with LÖVE's in brackets.",
            "classic|life|moving|fps",
            SIZES,
            report.beside_love,
        ),
        report.sizes(),
        report.times("Game scenes", "The time is a frame's.", "(game|level|campfires)/.*"),
        relative_costs({"cost": results}),
        report.grid(
            "Forces and features",
            f"Nanoseconds a particle in each frame, and in brackets how many times that of `{PLAIN}`.",
            "force|collider|feature",
            SIZES[:2],
            report.beside_plain,
        ),
        report.times("Mutual attraction", "The time is a frame's. `exact` takes every pair.", "mutual/.*"),
        report.threads(),
        report.times("Calls", "The time is one call's.", "(call|load)/.*"),
        report.grid(
            "Handing a DrawList to a renderer",
            "Nanoseconds a particle.",
            "submit",
            SIZES,
            lambda name: nanoseconds(report.time(name)),
        ),
        report.whole_frames(driver),
        report.times("Others", "The time is one iteration's.", ".*"),
    ]
    return (machine + "".join(tables)).rstrip() + "\n"
