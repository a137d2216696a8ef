"""Runs a program on an X server of its own, and passes if it draws a moving picture and then quits cleanly."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FRAMES = 10
PATIENCE = 60  # Seconds.


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()  # SDL makes a quit event of it.
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()


def count_pictures(program, screen):
    seen = set()
    deadline = time.monotonic() + PATIENCE
    while len(seen) < FRAMES and program.poll() is None and time.monotonic() < deadline:
        seen.add(hash(screen.read_bytes()))
        time.sleep(0.05)
    return len(seen)


def main(command):
    with tempfile.TemporaryDirectory() as folder:
        xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x640x24", "-fbdir", folder]
        with running(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            display = {"DISPLAY": ":" + server.stdout.readline().strip(), "SDL_VIDEODRIVER": "x11"}
            display["LP_NUM_THREADS"] = "0"  # Mesa 22's threads can deadlock if they are given work as a program ends.
            with running(command, env=os.environ | display) as program:
                pictures = count_pictures(program, Path(folder, "Xvfb_screen0"))
    if pictures < FRAMES or program.returncode != 0:
        sys.exit(f"{command[0]} showed {pictures} different pictures of {FRAMES}, and exited with {program.returncode}")


if __name__ == "__main__":
    main(sys.argv[1:])
