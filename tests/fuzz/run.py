#!/usr/bin/env python3
"""Seed the fuzzers of the `fuzz` preset, and run them side by side: run.py [SECONDS]"""
import json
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


def pytorch_trace(indent):
    """An event of each kind, in three steps, with keys on both sides of them."""
    def span(category, name, start, length, **arguments):
        return {"ph": "X", "cat": category, "name": name, "pid": 9, "tid": 9, "ts": start + 0.125, "dur": length,
                "args": {key.replace("_", " ") if key[0].isupper() else key: value for key, value in arguments.items()}}

    events = [span("overhead", "Activity Buffer Request", 4, 1),
              span("python_function", "nn.Module: A_0", 1, 9), span("python_function", "/home/a/a.py(1): f", 0, 300),
              span("python_function", "<built-in method item of Tensor object at 0x1>", 101, 8),
              span("cpu_op", "record_param_comms", 2, 5, Collective_name="allreduce", In_msg_nelems=8, dtype="Float",
                   Group_size=2, Process_Group_Name="0"),
              span("gpu_memcpy", "Memcpy HtoD (Pageable -> Device)", 60, 2, device=0, stream=8, bytes=64),
              span("cuda_sync", "Stream Wait Event", 5, 1, correlation=1, stream=7, wait_on_stream=8,
                   wait_on_cuda_event_record_corr_id=2),
              {**span("", "[memory]", 3, 0, Device_Type=1, Bytes=512, Total_Reserved=4096), "ph": "i"},
              {"ph": "M", "name": "thread_name", "pid": 9, "tid": "9", "args": {"name": "thread 9 (python)"}}]
    for step, (call, kernel) in enumerate([("cudaLaunchKernel", "ncclKernel_AllReduce"), ("cudaGraphLaunch", "gemm"),
                                           ("hipLaunchKernel", "_ZN1a1bE")]):
        events += [span("user_annotation", f"ProfilerStep#{step}", 100 * step, 90),
                   span("cpu_op", "aten::mm", 100 * step + 1, 8, Input_Dims=[[2, 3], [3, 4]]),
                   span("cuda_runtime", call, 100 * step + 3, 3, correlation=step + 1),
                   span("kernel", kernel, 100 * step + 9, 30, correlation=step + 1, device=0, stream=7, grid=[1, 2, 3])]
    return json.dumps({"deviceProperties": [{"id": 0, "name": "G"}], "with_stack": 1, "traceEvents": events,
                       "distributedInfo": {"rank": 1, "world_size": 2}, "baseTimeNanoseconds": 10 ** 18},
                      indent=indent).encode()


SEEDS = {
    "fuzz_pages": [database()],
    "fuzz_payloads": [b'{"NCCL communicator ID":17,"Message size [bytes]":"8","Peer rank":1}',
                      struct.pack("<6QBQ", 1, 2, 16, 32, 7, 4096, 22, 8)],
    "fuzz_pytorch": [pytorch_trace(indent) for indent in (None, 1)],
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
