"""Keeps README.md and docs/ true. docs/building.md says what is expected of each kind of block."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_FOLDERS = ["engine", "editor_io", "tools", "examples", "bench", "tests"]
FENCE = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    page: Path
    line: int
    info: list
    text: str

    def __str__(self):
        return f"{self.page.relative_to(ROOT)}:{self.line}"


def read(path):
    return path.read_text(encoding="utf-8")


def blocks(language, pages=PAGES):
    for page in pages:
        text = read(page)
        for match in FENCE.finditer(text):
            if (info := match[2].split())[:1] == [language]:
                yield Block(page, text.count("\n", 0, match.start(3)) + 1, info, match[3])


def unindented(text):
    return "\n" + "\n".join(line.strip() for line in text.strip().splitlines()) + "\n"


def own_blocks(language, *patterns):
    """Those that are not excerpts of the project's sources."""
    files = [file for folder in SOURCE_FOLDERS for pattern in patterns for file in (ROOT / folder).rglob(pattern)]
    sources = [unindented(read(file)) for file in files]
    return [block for block in blocks(language) if not any(unindented(block.text) in source for source in sources)]


def extract(output):
    includes, bodies = ['#include "docs/context.hpp"'], []
    for number, block in enumerate(own_blocks("cpp", "*.cpp", "*.hpp")):
        include = re.compile(r"^ *#include.*$", re.MULTILINE)
        includes += include.findall(block.text)
        code = f'#line {block.line} "{block.page.as_posix()}"\n{include.sub("", block.text)}'
        if "file" not in block.info:
            code = f"struct Block : Context {{ void run() {{\n{code}}} }};\n"
        bodies.append(f"namespace block_{number} {{\n{code}}}")
    output.write_text("\n".join(includes + bodies) + "\n", encoding="utf-8")


def prose(page):
    return FENCE.sub("", read(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for target in re.findall(r'(?:\]\(|(?:src|href)=")([^)"\s]+)', text):
        if not re.match(r"\w+:", target):
            name, _, anchor = unquote(target).partition("#")
            yield target, (page.parent / name).resolve() if name else page, anchor


def check_links():
    for page in PAGES:
        for target, path, anchor in links(page):
            if not path.exists() or (anchor and path.suffix == ".md" and anchor not in anchors(path)):
                yield f"{page.relative_to(ROOT)}: the link to {target} leads nowhere"
    linked = {path for _, path, _ in links(README)}
    yield from (f"README.md does not link {page.relative_to(ROOT)}" for page in PAGES[1:] if page not in linked)


def check_commands(program):
    environment = os.environ | {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}
    for page in PAGES:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "effects", folder, dirs_exist_ok=True)
            shutil.copytree(ROOT / "effects", Path(folder, "effects"))
            for block in blocks("sh", [page]):
                for line in block.text.replace("\\\n", " ").splitlines():
                    line = line.strip().removeprefix("build/")
                    if line.startswith("mote ") and shlex.split(line, comments=True)[1] not in ("play", "edit"):
                        run = subprocess.run(["bash", "-c", line], cwd=folder, env=environment, capture_output=True)
                        if run.returncode != 0:
                            yield f"{block}: `{line}` failed:\n{run.stderr.decode()}"


def check_keys(program):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "block.plist")
        for block in blocks("xml"):
            if block.text.lstrip().startswith("<key>"):
                needed = [key for key in ("maxParticles", "particleLifespan") if f">{key}<" not in block.text]
                rest = "".join(f"<key>{key}</key><integer>1</integer>" for key in needed)
                file.write_text(f"<plist><dict>{block.text}{rest}</dict></plist>", encoding="utf-8")
                run = subprocess.run([program, "check", "--json", file], capture_output=True, text=True)
                if run.returncode != 0 or "unknown_key" in run.stdout:
                    yield f"{block}: {run.stdout}{run.stderr}"


def check_cmake():
    for block in own_blocks("cmake", "CMakeLists.txt"):
        yield f"{block}: a cmake block must be an excerpt of a CMakeLists.txt that is built"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = parser.add_mutually_exclusive_group(required=True)
    jobs.add_argument("--extract", type=Path, metavar="OUT.cpp", help="gather the cpp blocks, to be compiled")
    jobs.add_argument("--links", action="store_true", help="check links, pictures and cmake blocks")
    jobs.add_argument("--run", type=Path, metavar="MOTE", help="try the sh and xml blocks on this program")
    options = parser.parse_args()
    if options.extract:
        extract(options.extract)
        return
    if options.links:
        faults = [*check_links(), *check_cmake()]
    else:
        faults = [*check_commands(options.run.resolve()), *check_keys(options.run.resolve())]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
