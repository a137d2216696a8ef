"""Runs the benchmark, and LÖVE on the scenes that it can play. Prints the results as Markdown tables."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import against
import chart
import report
from results import Timing, median, repetitions

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs" / "performance.md"
REPETITIONS = 5
SECONDS_EACH = 0.05

# LÖVE has no radius mode, and takes the same steps for every other motion. It follows a linked list through its
# particles, so a scene too large for the core's own cache times whatever else is using the shared one.
LOVE_SCENES = re.compile(r"(classic/(gravity|accel)(_spin)?|life/short)/(1x10000|10x1000|100x100|1000x10)")


def build(folder: Path, target: str) -> Path:
    if subprocess.run(["cmake", "--build", folder, "--target", target], stdout=sys.stderr).returncode != 0:
        sys.exit("The benchmark did not build.")
    return folder / "bench" / target


def run_mote(program: Path, pattern: str) -> tuple[dict[str, Any], dict[str, Timing]]:
    """Gives the machine's description, and each benchmark's medians by name."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "results.json")
        flags = {
            "filter": pattern,
            "repetitions": REPETITIONS,
            "min_time": SECONDS_EACH,
            "display_aggregates_only": "true",
            "out": output,
        }
        command = [str(program), *(f"--benchmark_{flag}={value}" for flag, value in flags.items())]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            for line in process.stdout:
                if "_median " in line:
                    print(line.split("_median ")[0], file=sys.stderr)
        if process.returncode != 0 or output.stat().st_size == 0:
            sys.exit("The benchmark did not finish.")
        results = json.loads(output.read_text(encoding="utf-8"))
    return results["context"], {name: median(timings) for name, timings in repetitions(results).items()}


def run_love(scenes: list[str]) -> tuple[str, dict[str, float]]:
    """Gives LÖVE's version, and its seconds a particle by scene."""
    if not scenes or not shutil.which("love"):
        return "", {}
    print("LÖVE", file=sys.stderr)
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen"}
    lines = subprocess.check_output(["love", HERE / "love", *scenes], env=environment, text=True).splitlines()
    version = subprocess.check_output(["love", "--version"], text=True).split()[1]
    return version, {name: float(seconds) for name, seconds in map(str.split, lines)}


def write_docs(tables: str, picture: str) -> None:
    between_marks = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)
    PAGE.write_text(between_marks.sub(lambda _: f"\n{tables}\n", PAGE.read_text("utf-8")), encoding="utf-8")
    PAGE.with_suffix(".svg").write_text(picture, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--against", metavar="COMMIT", help="compare with this commit, by default on the game scenes")
    parser.add_argument("--filter", metavar="REGEX", help="run only the benchmarks with such a name")
    parser.add_argument("--effects", type=Path, metavar="FOLDER", help="the files of the mixed scene")
    parser.add_argument("--beside", metavar="PROGRAM", help="run this too, and show what it prints")
    parser.add_argument("--write-docs", action="store_true", help="put the results in docs/performance.md")
    options = parser.parse_args()
    if options.write_docs and (options.filter or options.effects):
        parser.error("the docs hold a whole run on the shipped effects, so --write-docs takes no --filter or --effects")
    if options.against is not None and (options.write_docs or options.beside):
        parser.error("--against takes no --write-docs or --beside")
    if options.effects:
        if not options.effects.is_dir():
            parser.error(f"--effects: {options.effects} is not a folder")
        os.environ["MOTE_BENCH_EFFECTS"] = str(options.effects)

    if options.against is not None:
        commit = against.resolve(options.against)
        program = build(options.build, "mote_rounds")
        print(against.compare(commit, program, options.build.resolve(), options.filter or against.DEFAULT_FILTER))
        return

    context, results = run_mote(build(options.build, "mote_bench"), options.filter or ".")
    if options.beside:
        subprocess.run([Path(options.beside).resolve()], check=True)
    love_version, love = run_love([name for name in results if LOVE_SCENES.fullmatch(name)])

    text = report.markdown(context, results, love_version, love)
    print(text)
    if options.write_docs:
        write_docs(text, chart.svg(results, love_version, love))


if __name__ == "__main__":
    main()
