#!/usr/bin/env python3
"""Turns a program's --help into its man page and its bash completion, so that neither can drift from it."""

import argparse
import gzip
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

SUMMARIES = {
    "nsys-llm-capture": "run a command under Nsight Systems and write an artifact folder",
    "nsys-llm-explain": "write a report on an Nsight Systems or PyTorch trace of an LLM workload",
    "nsys-llm-explorer": "explore Nsight Systems and PyTorch traces of LLM workloads in a window",
}


@dataclass
class Entry:
    term: str
    meaning: str


@dataclass
class Help:
    synopsis: str
    description: list[str]
    entries: list[Entry]


def read_help(program: Path) -> Help:
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
    text = subprocess.run([program, "--help"], env=environment, check=True, capture_output=True, text=True).stdout
    usage, *lines = text.splitlines()
    parsed = Help(usage.removeprefix("Usage: ").replace(str(program), program.name), [], [])
    for line in lines:
        if line.startswith("   "):
            parsed.entries[-1].meaning += " " + line.strip()
        elif line.startswith("  "):
            term, _, meaning = line.strip().partition("  ")
            parsed.entries.append(Entry(term, meaning.strip()))
        elif line and not line.endswith(":"):
            parsed.description.append(line)
    return parsed


def roff(text: str) -> str:
    """One line of text, which the leading zero-width character keeps from being read as a request."""
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")


def man_page(name: str, version: str, parsed: Help) -> str:
    lines = [f'.TH {name.upper()} 1 "" "nsys-llm-explorer {version}"', ".nh", ".ad l"]
    lines += [".SH NAME", rf"{name} \- {SUMMARIES[name]}", ".SH SYNOPSIS", roff(parsed.synopsis)]
    lines += [".SH DESCRIPTION", *map(roff, parsed.description), ".SH OPTIONS"]
    for entry in parsed.entries:
        lines += [".TP", rf"\fB{roff(entry.term)}\fR", roff(entry.meaning)]
    lines += [".SH SEE ALSO", ", ".join(rf"\fB{other}\fR(1)" for other in SUMMARIES if other != name)]
    lines += [".PP", roff("The manual is in share/doc/nsys-llm-explain/docs under the installation prefix.")]
    return "\n".join(lines) + "\n"


def completion(name: str, parsed: Help) -> str:
    options = " ".join(option for entry in parsed.entries for option in re.findall(r"--[\w-]+", entry.term))
    function = "_" + name.replace("-", "_")
    return f"""{function}() {{
    COMPREPLY=()
    [[ $2 != -* ]] || mapfile -t COMPREPLY < <(compgen -W "{options}" -- "$2")
}}
complete -o default -F {function} {name}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("version")
    parser.add_argument("out", type=Path, help="the folder for NAME.1.gz and the completion, NAME")
    arguments = parser.parse_args()

    name = arguments.program.name
    parsed = read_help(arguments.program)
    arguments.out.mkdir(parents=True, exist_ok=True)
    page = man_page(name, arguments.version, parsed)
    (arguments.out / f"{name}.1.gz").write_bytes(gzip.compress(page.encode(), mtime=0))
    (arguments.out / name).write_text(completion(name, parsed))


if __name__ == "__main__":
    main()
