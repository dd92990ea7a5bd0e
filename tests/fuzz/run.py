#!/usr/bin/env python3
"""Seed the fuzzers of the `fuzz` preset, and run them side by side: run.py [SECONDS]"""
import sqlite3
import struct
import subprocess
import sys
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build/fuzz"


def database():
    """Interior, leaf and overflow pages."""
    db = sqlite3.connect(":memory:")
    db.executescript("pragma page_size = 512; create table t(id integer primary key, a, b, c)")
    rows = [(-7 ** (i % 22), "x" * (1200 if i == 9 else i), i / 3) for i in range(40)]
    db.executemany("insert into t(a, b, c) values (?, ?, ?)", rows)
    db.commit()
    return db.serialize()


SEEDS = {
    "fuzz_pages": [database()],
    "fuzz_payloads": [b'{"NCCL communicator ID":17,"Message size [bytes]":"8","Peer rank":1}',
                      struct.pack("<6QBQ", 1, 2, 16, 32, 7, 4096, 22, 8)],
    "fuzz_side_files": [b"timestamp, index, memory.used [MiB], power.draw [W]\n"
                        b"2026/12/25 05:20:57.7, 0, 4 MiB, 1.5 W\n",
                        b"model=a\nHF_TOKEN=b\n\ncommand:\nrun --api-key c\n",
                        b'{"target_command": ["a", "--token", "b"], "target_exit_code": 1, "captures": {"nsys": true}}',
                        b'{"decode": ["step", "re:^d.*_\\\\d+"]}'],
    "fuzz_time_spans": [b"1.5s:2000ms", b"-7ns:", b":9us", b"1798156800.000000001s:"],
}


def main():
    seconds = sys.argv[1] if len(sys.argv) > 1 else "600"
    runs = {}
    for name, seeds in SEEDS.items():
        corpus = BUILD / "corpus" / name
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (corpus / f"seed{number}").write_bytes(seed)
        with open(BUILD / f"{name}.log", "w") as log:
            runs[name] = subprocess.Popen([BUILD / "bin" / name, f"-max_total_time={seconds}", "-timeout=20", corpus],
                                          cwd=BUILD, stderr=log)
    failed = [name for name, run in runs.items() if run.wait() != 0]
    for name in runs:
        print(name, "FAILED:" if name in failed else "passed:", BUILD / f"{name}.log")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
