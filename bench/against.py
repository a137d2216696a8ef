"""Times today's scenes on another commit's libraries and on the present ones, in alternating rounds on one core."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import report
from results import Timing, median, repetitions, short_name

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DEFAULT_FILTER = "game/(many_kinds|mixed_files|trails|rockets)|classic/accel_spin/1x10000$|level/|campfires/"
ROUNDS = 7
SECONDS_EACH = 0.1


def resolve(commit: str) -> str:
    """The commit's whole hash."""
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{commit}^{{commit}}"]
    found = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if found.returncode != 0:
        sys.exit(f"--against: '{commit}' is not a commit of this repository. Give a hash, a branch or a tag.")
    return found.stdout.strip()


def build_other(commit: str, present_build: Path) -> Path:
    """Gives the program. The commit's files and libraries are kept for the next time."""
    folder = present_build / "against" / commit
    source, build = folder / "source", folder / "build"
    if not source.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            unpacked = Path(scratch, "source")  # Moved when whole, so that an interrupted run leaves no half of it.
            unpacked.mkdir()
            archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            subprocess.run(["tar", "-x"], cwd=unpacked, input=archive, check=True)
            unpacked.rename(source)
    configure = ["cmake", "-S", str(HERE / "against"), "-B", str(build), "-G", "Ninja", "--log-level=WARNING"]
    configure += [f"-DOTHER_SOURCE={source}", f"-DPRESENT_BUILD={present_build}"]
    for command in (configure, ["cmake", "--build", str(build), "--target", "mote_rounds"]):
        if subprocess.run(command, stdout=sys.stderr).returncode != 0:
            sys.exit(f"--against: the present scenes do not build with commit {commit[:7]}. The reason is above.")
    return build / "mote_rounds"


def output_of(program: Path, flag: str, request: str = "") -> list[str]:
    run = subprocess.run([program, flag], input=request, stdout=subprocess.PIPE, text=True)
    if run.returncode != 0:
        sys.exit(f"{program} failed.")
    return run.stdout.splitlines()


def common_files(programs: list[Path]) -> list[str]:
    """The mixed scene's files that both sides can load."""
    other, present = (set(output_of(program, "--files")) for program in programs)
    for file in sorted(other ^ present):
        print(f"Left out, since only one side loads it: {file}", file=sys.stderr)
    return sorted(other & present)


def time_once(side: subprocess.Popen[str], name: str) -> Timing:
    assert side.stdin and side.stdout
    print(f"^{name}$", file=side.stdin, flush=True)
    answer = ""
    for line in side.stdout:
        answer += line
        if line == "}\n":
            return repetitions(json.loads(answer))[short_name(name)][0]
    sys.exit(f"{name} did not finish on {side.args!r}.")


def time_in_rounds(sides: list[subprocess.Popen[str]], name: str) -> tuple[list[Timing], list[Timing]]:
    """The sides take turns to go first, so that a machine that is speeding up or slowing down favours neither."""
    print(short_name(name), file=sys.stderr)
    timings: tuple[list[Timing], list[Timing]] = [], []
    for number in range(ROUNDS):
        for side in (0, 1) if number % 2 == 0 else (1, 0):
            timings[side].append(time_once(sides[side], name))
    return timings


def markdown(commit: str, rounds: dict[str, tuple[list[Timing], list[Timing]]]) -> str:
    other = {name: median(timings[0]) for name, timings in rounds.items()}
    present = {name: median(timings[1]) for name, timings in rounds.items()}
    rows = []
    for name, timings in rounds.items():
        ratios = [theirs.seconds / ours.seconds for theirs, ours in zip(*timings)]
        both = other[name], present[name]
        rows.append([
            f"`{name}`",
            *(report.duration(side.seconds) for side in both),
            f"{statistics.median(ratios):.2f}×",
            f"{min(ratios):.2f} to {max(ratios):.2f}",
            " / ".join(f"{side.particles:,.0f}" for side in both if side.particles),
        ])
    note = (
        f"Medians of {ROUNDS} alternating rounds on one core of {report.processor()}."
        " The speed-up is the median of the rounds' ratios."
    )
    heading = ["benchmark", commit[:7], "present", "speed-up", "range", "particles on each side"]
    speeds = report.table(f"Against {commit[:7]}", note, heading, rows)
    return (speeds + report.relative_costs({commit[:7]: other, "present": present})).rstrip() + "\n"


def compare(commit: str, present_program: Path, present_build: Path, pattern: str) -> str:
    """Gives the results as Markdown. `commit` is a whole hash."""
    names = output_of(present_program, "--benchmark_list_tests", pattern + "\n")
    if not names:
        sys.exit(f"No benchmark that --against can run matches '{pattern}'. It runs none with a renderer or threads.")
    programs = [build_other(commit, present_build), present_program]
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # Both programs inherit it.
    with ExitStack() as stack:
        file_list = Path(stack.enter_context(tempfile.TemporaryDirectory()), "files")
        file_list.write_text("".join(f"{file}\n" for file in common_files(programs)), encoding="utf-8")
        environment = os.environ | {"MOTE_BENCH_FILE_LIST": str(file_list)}
        sides = []
        for program in programs:
            command = [str(program), f"--benchmark_min_time={SECONDS_EACH}"]
            side = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            sides.append(stack.enter_context(side))
        rounds = {short_name(name): time_in_rounds(sides, name) for name in names}
    return markdown(commit, rounds)
