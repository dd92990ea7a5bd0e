#!/usr/bin/env python3
"""Print how far predictions are from the twins of twin_workloads.py: twin_errors.py PROGRAM FOLDER

FOLDER holds the exports twin.N.sqlite, and the steps that the two runs wrote, as traced.tsv and untraced.tsv.
"""
import collections
import json
import pathlib
import statistics
import subprocess
import sys
import tempfile

PAIRS = [
    ("host+sync+pageable", "remove:detokenize", "sync+pageable"),
    ("host+sync+pageable", "remove:nan_check", "host+pageable"),
    ("host+sync+pageable", "pinned", "host+sync"),
    ("host+sync+pageable", "remove:detokenize,remove:nan_check,pinned", "plain"),
    ("host+sync", "remove:nan_check,graphs", "graph+host"),
    ("plain", "graphs", "graph"),
    ("graph+host", "remove:detokenize", "graph"),
    ("graph+host", "overlap", "graph+host+overlap"),
    ("graph+host+overlap", "remove:detokenize", "graph"),
]


def measured_steps(path):
    rows = [line.split("\t") for line in path.read_text().splitlines()]
    return {(model, twin): float(step) for model, twin, step in rows}


def predict(program, export, edits):
    with tempfile.TemporaryDirectory() as out:
        subprocess.run([program, export, "--out", out, "--what-if", edits], check=True, stdout=subprocess.DEVNULL)
        return json.loads(pathlib.Path(out, "report.json").read_text())["what_if"][0]["step_ms"]


def main():
    program, folder = sys.argv[1], pathlib.Path(sys.argv[2])
    traced, untraced = measured_steps(folder / "traced.tsv"), measured_steps(folder / "untraced.tsv")
    exports = {key: folder / f"twin.{number}.sqlite" for number, key in enumerate(untraced, 1)}
    errors = collections.defaultdict(list)
    for (model, twin), export in exports.items():
        cases = [(edits, "traced", traced[model, after]) for before, edits, after in PAIRS if before == twin]
        for edits, kind, truth in cases + [("untraced", "untraced", untraced[model, twin])]:
            step = predict(program, export, edits)
            errors[kind].append(100 * abs(step / truth - 1))
            print(f"{model} {twin} {edits}: {step:.2f} ms against {truth:.2f} ms, {100 * (step / truth - 1):+.1f}%")
    for kind, all_errors in errors.items():
        print(f"{kind}: {len(all_errors)} pairs, median {statistics.median(all_errors):.1f}%, "
              f"{sum(error < 10 for error in all_errors)} within 10%, worst {max(all_errors):.1f}%")


if __name__ == "__main__":
    main()
