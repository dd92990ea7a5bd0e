#!/usr/bin/env python3
"""Time the command on modelled traces of awkward shapes, each at one and ten times its size: scaling.py PROGRAM"""
import os
import sqlite3
import subprocess
import sys
import tempfile

from model_trace import SCHEMA

NUMBERS = "with recursive n(i) as (select 0 union all select i + 1 from n where i + 1 < {}) "


def kernels(count, ranks=1, pitch=10_000):
    """Kernels of 6 µs, one in each `pitch` ns, of which every tenth is an all-reduce."""
    process, turn = f"((100 + i % {ranks}) << 24)", f"(i / {ranks})"
    return [
        NUMBERS.format(count) + "insert into CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, streamId, correlationId, "
        f"globalPid, demangledName) select {turn} * {pitch} + 3500 + i * 7919 % 400, {turn} * {pitch} + 9900, "
        f"i % {ranks}, 7, {turn} + 1, {process}, 1 + ({turn} % 10 = 9) from n",
        NUMBERS.format(count) + "insert into CUPTI_ACTIVITY_KIND_RUNTIME(start, end, globalTid, correlationId, nameId) "
        f"select {turn} * {pitch} + 1100, {turn} * {pitch} + 3000, {process}, {turn} + 1, 3 from n"]


def ranges(count, start, end, text):
    return [NUMBERS.format(count) + "insert into NVTX_EVENTS(start, end, eventType, text, globalTid) "
            f"select {start}, {end}, 59, {text}, 100 << 24 from n"]


def metrics(count):
    return ["insert into TARGET_INFO_GPU_METRICS values (0, 0, '', 0, 'SMs Active'), (0, 0, '', 1, 'Tensor Active')",
            NUMBERS.format(count) + "insert into GPU_METRICS select 0, i / 2 * 2000, 0, i % 2, i % 100 from n"]


def stacks(frames, language):
    """Four samples in each idle gap, of 25 frames each. The innermost ten are drawn from 5,000 functions."""
    depth = 25
    count = frames // depth
    function = "10 + iif({0} < 10, abs(random()) % 5000, {0})"
    names = [NUMBERS.format(5000) + "insert into StringIds select 10 + i, 'f' || i from n",
             "insert into StringIds values (4, '/opt/app.py')"]
    if language == "native":
        return kernels(count // 4, pitch=4_000_000) + names + [
            "create table COMPOSITE_EVENTS(id, start, globalTid, threadState, cpuCycles)",
            "create table SAMPLING_CALLCHAINS(id, symbol, module, stackDepth)",
            NUMBERS.format(count) + "insert into COMPOSITE_EVENTS select i, i * 1000000, 100 << 24, 1, 1 from n",
            NUMBERS.format(frames) + f"insert into SAMPLING_CALLCHAINS select i, {function.format('d')}, 4, d "
            f"from (select i / {depth} as i, i % {depth} as d from n)"]
    listed = ", ".join(f"json_object('Function', {function.format(d)}, 'File', 4, 'Line', 7)" for d in range(depth))
    return kernels(count // 4, pitch=4_000_000) + names + [
        NUMBERS.format(count) + "insert into NVTX_EVENTS(start, eventType, globalTid, jsonText) select i * 1000000, "
        f"34, 100 << 24, json_object('Python Periodic Sampling', json_object('Frames', json_array({listed}))) from n"]


SHAPES = {
    "distinct names": (200_000, lambda n: kernels(n) + ranges(n, "i * 10000", "i * 10000 + 4000",
                                                              "'aten::mm, op_id = ' || i")),
    "1,000-deep nesting": (200_000, lambda n: kernels(n) + ranges(n, "i / 1000 * 10000000 + i % 1000",
                                                                  "(i / 1000 + 1) * 10000000 - i % 1000", "'f'")),
    "64 ranks": (200_000, lambda n: kernels(n, 64)),
    "metric rows": (400_000, lambda n: kernels(n // 10) + metrics(n)),
    "frames of Python samples": (100_000, lambda n: stacks(n, "python")),
    "frames of CPU samples": (100_000, lambda n: stacks(n, "native")),
}


def measure(program, statements):
    with tempfile.TemporaryDirectory() as folder:
        db = sqlite3.connect(f"{folder}/trace.sqlite")
        db.executescript("pragma journal_mode = off; pragma synchronous = off;" + SCHEMA + ";".join(statements) + """;
            insert into StringIds values (1, 'gemm'), (2, 'ncclDevKernel_AllReduce'), (3, 'cudaLaunchKernel')""")
        db.close()
        child = subprocess.Popen([program, f"{folder}/trace.sqlite", "--out", folder], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"{program} failed with the wait status {status}")
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


for name, (size, shape) in SHAPES.items():
    (time, memory), (time10, memory10) = (measure(sys.argv[1], shape(n)) for n in (size, 10 * size))
    print(f"{name}: {size:,} in {time:.2f} CPU s and {memory:.0f} MiB; {10 * size:,} in {time10:.2f} s "
          f"({time10 / time:.1f}x) and {memory10:.0f} MiB ({memory10 / memory:.1f}x)")
