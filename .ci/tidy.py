#!/usr/bin/env python3
"""Runs clang-tidy on the project's C++, from the compile commands of the `lint` preset.

Nearly all of clang-tidy's time goes to library headers, so the sources of a target are checked as one translation
unit. Passes are remembered by content, and hold for any checkout.
"""
import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "lint"
CONFIG = ROOT / ".clang-tidy"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nsys-llm-explorer" / "tidy"
INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
COMPILE_ERROR = "[clang-diagnostic-error]"


@dataclass(frozen=True)
class Unit:
    """Sources that are checked together."""

    sources: tuple[Path, ...]
    flags: tuple[str, ...]

    def title(self) -> str:
        path = Path(os.path.commonpath(self.sources)).relative_to(ROOT)
        return str(path) if len(self.sources) == 1 else f"{path}/ ({len(self.sources)} files)"

    def split(self) -> list["Unit"]:
        return [Unit((source,), self.flags) for source in self.sources]


def flags_of(command: str) -> tuple[str, ...]:
    words = shlex.split(command)
    start = next(i for i, word in enumerate(words) if word.startswith("-"))
    return tuple(words[start:words.index("-o")])


def find_units(prefixes: list[str]) -> list[Unit]:
    groups: dict[tuple[Path | None, tuple[str, ...]], list[Path]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source.is_relative_to(BUILD) or not source.is_relative_to(ROOT):
            continue
        if prefixes and not str(source.relative_to(ROOT)).startswith(tuple(prefixes)):
            continue
        # Each test and fuzzer has a main() of its own. Other sources share their flags within a target.
        group = source if source.name.startswith(("test_", "fuzz_")) else None
        groups.setdefault((group, flags_of(entry["command"])), []).append(source)
    return [Unit(tuple(sorted(sources)), flags) for (_, flags), sources in groups.items()]


@functools.cache
def includes_of(file: Path) -> list[Path]:
    names = INCLUDE.findall(file.read_text(encoding="utf-8"))
    return [folder / name for name in names for folder in (file.parent, ROOT) if (folder / name).is_file()]


def files_read_by(unit: Unit) -> set[Path]:
    found: set[Path] = set()
    pending = list(unit.sources)
    while pending:
        file = pending.pop().resolve()
        if file not in found:
            found.add(file)
            pending += includes_of(file)
    return found


@functools.cache
def tool_identity() -> bytes:
    version = subprocess.check_output(["clang-tidy", "--version"], text=True)
    number: str = re.findall(r"version (\S+)", version)[0]
    return number.encode() + CONFIG.read_bytes() + Path(__file__).read_bytes()


def pass_marker(unit: Unit) -> Path:
    digest = hashlib.sha256(tool_identity())
    digest.update(repr(unit).replace(str(ROOT), "").encode())
    for file in sorted(files_read_by(unit)):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return CACHE / digest.hexdigest()


def run_tidy(unit: Unit) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=BUILD) as unity:
        unity.writelines(f'#include "{source}"\n' for source in unit.sources)
        unity.flush()
        main_file = str(unit.sources[0]) if len(unit.sources) == 1 else unity.name
        command = ["clang-tidy", "--quiet", f"--config-file={CONFIG}", main_file, "--", *unit.flags, "-w"]
        return subprocess.run(command, cwd=BUILD, text=True, errors="replace", capture_output=True, check=False)


def check(unit: Unit) -> tuple[bool, list[Unit]]:
    """Returns whether nothing was found, and the units that must be checked in this one's place."""
    marker = pass_marker(unit)
    if marker.exists():
        return True, []
    started = time.monotonic()
    result = run_tidy(unit)
    if COMPILE_ERROR in result.stdout and len(unit.sources) > 1:
        error = next(line for line in result.stdout.splitlines() if COMPILE_ERROR in line)
        print(f"clang-tidy {unit.title()}: not one unit, so file by file, which is slow: {error}", flush=True)
        return True, unit.split()
    passed = result.returncode == 0
    if passed:
        marker.touch()
    details = "" if passed else "\n" + (result.stdout or result.stderr)
    print(f"clang-tidy {unit.title()}: {time.monotonic() - started:.0f} s{details}", flush=True)
    return passed, []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", metavar="PATH", help="check only sources whose path starts with this")
    units = find_units(parser.parse_args().prefixes)
    if not units:
        parser.error("no source matches")
    CACHE.mkdir(parents=True, exist_ok=True)

    all_passed = True
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while units:
            # The largest go first, so that no core is left to finish one alone.
            results = list(pool.map(check, sorted(units, key=lambda unit: -len(unit.sources))))
            all_passed &= all(passed for passed, _ in results)
            units = [unit for _, replacements in results for unit in replacements]
    return 0 if all_passed else 1


if __name__ == "__main__":
    sys.exit(main())
