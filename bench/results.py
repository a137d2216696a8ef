"""Reads the JSON that Google Benchmark writes."""

import re
import statistics
import sys
from dataclasses import dataclass
from typing import Any

SECONDS_IN = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}


@dataclass(frozen=True)
class Timing:
    """What one iteration of a benchmark took. A counter that the benchmark does not report is 0."""

    seconds: float
    per_particle: float
    particles: float
    memory_bytes: float
    gain: float
    label: str


def short_name(name: str) -> str:
    """Without the settings that Google Benchmark appends."""
    return re.sub(r"/(real_time|manual_time|process_time|\w+:[\d.]+)", "", name)


def repetitions(output: dict[str, Any]) -> dict[str, list[Timing]]:
    """Each benchmark's timings, by name. Ends the program if one failed."""
    timings: dict[str, list[Timing]] = {}
    for row in output["benchmarks"]:
        if row.get("error_occurred"):
            sys.exit(f"{row['name']}: {row['error_message']}")
        if row["run_type"] == "iteration":
            by_clock = re.search("/(real|manual)_time", row["name"])
            timing = Timing(
                seconds=row["real_time" if by_clock else "cpu_time"] * SECONDS_IN[row["time_unit"]],
                per_particle=row.get("per_particle", 0),
                particles=row.get("particles", 0),
                memory_bytes=row.get("bytes", 0),
                gain=row.get("gain", 0),
                label=row.get("label", ""),
            )
            timings.setdefault(short_name(row["name"]), []).append(timing)
    return timings


def median(timings: list[Timing]) -> Timing:
    return Timing(
        seconds=statistics.median(each.seconds for each in timings),
        per_particle=statistics.median(each.per_particle for each in timings),
        particles=statistics.median(each.particles for each in timings),
        memory_bytes=statistics.median(each.memory_bytes for each in timings),
        gain=statistics.median(each.gain for each in timings),
        label=timings[0].label,
    )
