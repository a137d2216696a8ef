"""Runs the benchmark, and LÖVE on the scenes that it can play. Prints the results as Markdown tables."""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import chart
import report

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs" / "performance.md"
REPETITIONS = 4
SECONDS_EACH = 0.05
SECONDS_IN = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}

# LÖVE has no radius mode, and takes the same steps for every other motion. A million particles take it long.
LOVE_SCENES = re.compile(
    r"(classic/(gravity|accel)(_spin)?|life/short)/(1x10000|1000x100|10000x10)|classic/accel_spin/1x1000000"
)


def run_mote(program, pattern, effects):
    """Gives the machine's description, and the fastest repetition of each benchmark by name."""
    environment = os.environ | ({"MOTE_BENCH_EFFECTS": str(effects)} if effects else {})
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "results.json")
        flags = {
            "filter": pattern,
            "repetitions": REPETITIONS,
            "min_time": SECONDS_EACH,
            "display_aggregates_only": "true",
            "out": output,
        }
        command = [program, *(f"--benchmark_{flag}={value}" for flag, value in flags.items())]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout:
                if "_median " in line:
                    print(line.split("_median ")[0], file=sys.stderr)
        if process.returncode != 0 or output.stat().st_size == 0:
            sys.exit("The benchmark did not finish.")
        results = json.loads(output.read_text(encoding="utf-8"))

    fastest = {}
    gains = {}
    for row in results["benchmarks"]:
        if row.get("error_occurred"):
            sys.exit(f"{row['name']}: {row['error_message']}")
        if row["run_type"] == "iteration":
            name = re.sub(r"/(real_time|manual_time|process_time|\w+:[\d.]+)", "", row["name"])
            by_clock = re.search("/(real|manual)_time", row["name"])
            row["seconds"] = row["real_time" if by_clock else "cpu_time"] * SECONDS_IN[row["time_unit"]]
            fastest[name] = min(row, fastest.get(name, row), key=lambda r: r.get("per_particle", r["seconds"]))
            if "gain" in row:
                gains.setdefault(name, []).append(row["gain"])
    for name, each in gains.items():
        fastest[name]["gain"] = statistics.median(each)
    return results["context"], fastest


def run_love(scenes):
    """Gives LÖVE's version, and its seconds a particle by scene."""
    if not scenes or not shutil.which("love"):
        return None, {}
    print("LÖVE", file=sys.stderr)
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen"}
    lines = subprocess.check_output(["love", HERE / "love", *scenes], env=environment, text=True).splitlines()
    version = subprocess.check_output(["love", "--version"], text=True).split()[1]
    return version, {name: float(seconds) for name, seconds in map(str.split, lines)}


def write_docs(tables, picture):
    between_marks = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)
    PAGE.write_text(between_marks.sub(lambda _: f"\n{tables}\n", PAGE.read_text("utf-8")), encoding="utf-8")
    PAGE.with_suffix(".svg").write_text(picture, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--program", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--filter", default=".", metavar="REGEX", help="run only the benchmarks with such a name")
    parser.add_argument("--effects", type=Path, metavar="FOLDER", help="the files of the mixed scene")
    parser.add_argument("--beside", metavar="PROGRAM", help="run this too, and show what it prints")
    parser.add_argument("--write-docs", action="store_true", help="put the results in docs/performance.md")
    options = parser.parse_args()
    if options.write_docs and (options.filter != "." or options.effects):
        parser.error("the docs hold a whole run on the shipped effects, so --write-docs takes no --filter or --effects")

    context, results = run_mote(options.program, options.filter, options.effects)
    if options.beside:
        subprocess.run([Path(options.beside).resolve()], check=True)
    love_version, love = run_love([name for name in results if LOVE_SCENES.fullmatch(name)])

    text = report.markdown(context, results, love_version, love)
    print(text)
    if options.write_docs:
        write_docs(text, chart.svg(results, love_version, love))


if __name__ == "__main__":
    main()
