#!/usr/bin/env python3
"""Attaches an artifact folder to the Weights & Biases run of a benchmark."""

from __future__ import annotations

import argparse
import csv
import json
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from urllib.parse import unquote, urlparse

TRACE_SUFFIXES = {".nsys-rep", ".qdrep", ".qdstrm", ".sqlite"}
SUMMARY_COLUMNS: dict[str, tuple[str, Callable[[list[float]], float]]] = {
    "gpu_util_mean": ("utilization.gpu", fmean),
    "gpu_util_max": ("utilization.gpu", max),
    "mem_util_mean": ("utilization.memory", fmean),
    "gpu_mem_used_mib_mean": ("memory.used", fmean),
    "gpu_mem_used_mib_max": ("memory.used", max),
    "power_draw_w_mean": ("power.draw", fmean),
    "power_draw_w_max": ("power.draw", max),
}


def read_run_path(benchmark_dir: Path) -> tuple[str, ...]:
    """Returns the entity, the project and the run's ID."""
    meta_file = benchmark_dir / "meta.json"
    url = json.loads(meta_file.read_text(encoding="utf-8-sig")).get("wandb_run_url")
    match = re.search(r"/([^/]+)/([^/]+)/runs/([^/]+)", urlparse(str(url)).path)
    if not match:
        raise ValueError(f"{meta_file} has no wandb_run_url of the form .../ENTITY/PROJECT/runs/ID")
    return tuple(unquote(part) for part in match.groups())


def read_samples(folder: Path) -> list[dict[str, float]]:
    samples = []
    for path in sorted(folder.glob("nvidia_smi*.csv")):
        rows = csv.reader(path.read_text(encoding="utf-8-sig", errors="replace").splitlines())
        columns = [name.split("[")[0].strip() for name in next(rows, [])]
        for row in rows:
            numbers = [re.match(r"\s*(\d+(?:\.\d+)?)", cell) for cell in row]
            sample = {column: float(number[1]) for column, number in zip(columns, numbers) if number}
            # Skips a cut last line and repeated headers.
            if sample and len(row) == len(columns):
                samples.append(sample)
    return samples


def summarize(samples: list[dict[str, float]]) -> dict[str, float]:
    summary: dict[str, float] = {"profiling/nvidia_smi_samples": len(samples)}
    for key, (column, statistic) in SUMMARY_COLUMNS.items():
        values = [sample[column] for sample in samples if column in sample]
        if values:
            summary[f"profiling/{key}"] = statistic(values)
    return summary


def is_set_aside(relative: Path) -> bool:
    """Whether it belongs to another capture into the same folder, or only marks this one."""
    return re.fullmatch(r"(earlier|concurrent)-\d+|\.capturing", relative.parts[0]) is not None


def attach(folder: Path, benchmark_dir: Path, run_id: str, include_traces: bool) -> None:
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder")
    entity, project, wandb_id = read_run_path(benchmark_dir)
    summary = summarize(read_samples(folder))
    files = [path for path in sorted(folder.rglob("*"))
             if path.is_file() and not is_set_aside(path.relative_to(folder))
             and (include_traces or TRACE_SUFFIXES.isdisjoint(path.suffixes))]

    # Imported late, so that a missing SDK is a warning like any other failure.
    import wandb

    os.environ.setdefault("WANDB_MODE", "online")
    run = wandb.init(entity=entity, project=project, id=wandb_id, resume="must")
    try:
        artifact = wandb.Artifact("profiling-" + re.sub(r"[^A-Za-z0-9_.-]", "-", run_id), type="profiling")
        for path in files:
            artifact.add_file(str(path), name=path.relative_to(folder).as_posix())
        run.log_artifact(artifact)
        run.summary.update(summary)
    finally:
        run.finish()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the artifact folder")
    parser.add_argument("benchmark_dir", type=Path, help="the folder whose meta.json holds wandb_run_url")
    parser.add_argument("--run-id", help="names the artifact profiling-RUN_ID (default: the folder's name)")
    parser.add_argument("--include-traces", action="store_true", help="attach the traces, which hold the environment")
    options = parser.parse_args()
    folder = options.folder.resolve()
    try:
        attach(folder, options.benchmark_dir, options.run_id or folder.name, options.include_traces)
    except Exception as error:  # The capture is safe on disk, so nothing here may fail the job.
        print(f"warning: the folder was not attached to W&B: {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
