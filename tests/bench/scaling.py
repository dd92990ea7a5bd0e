#!/usr/bin/env python3
"""Time the command on modelled traces of awkward shapes, each at one and ten times its size.

    scaling.py PROGRAM [PART OF A SHAPE'S NAME]
"""
import os
import sqlite3
import subprocess
import sys
import tempfile
from datetime import datetime, timedelta
from time import perf_counter

import pytorch_trace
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


def backtraces(frames):
    """A native stack of 25 frames for each launch."""
    return kernels(frames // 25, pitch=400_000) + [
        NUMBERS.format(5000) + "insert into StringIds select 10 + i, 'f' || i from n",
        "update CUPTI_ACTIVITY_KIND_RUNTIME set callchainId = correlationId",
        "create table CUDA_CALLCHAINS(id, symbol, module, stackDepth)",
        NUMBERS.format(frames) + "insert into CUDA_CALLCHAINS select 1 + i / 25, "
        "10 + iif(i % 25 < 10, abs(random()) % 5000, i % 25), 10, i % 25 from n"]


def pipeline(stages, steps):
    """In each step every stage receives, runs 18 kernels and sends on. It waits in its receive for the one before."""
    place = (f"select i, i % 20 as k, i / 20 % {stages} as stage, i / 20 / {stages} * {stages * 200_000} as step, "
             f"i / 20 / {stages} * 20 + i % 20 + 1 as id, (100 + i / 20 % {stages}) << 24 as process from n")
    rows = f"from ({place}) where not (k = 0 and stage = 0 or k = 19 and stage = {stages - 1})"
    turn = "step + stage * 190000 + k * 10000"
    return [
        "insert into StringIds values (5, 'ncclDevKernel_SendRecv')",
        NUMBERS.format(stages * steps * 20) + "insert into CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, streamId, "
        f"correlationId, globalPid, demangledName) select iif(k = 0, step, {turn}) + 3500, {turn} + 9900, stage, 7, "
        f"id, process, iif(k in (0, 19), 5, 1) {rows}",
        NUMBERS.format(stages * steps * 20) + "insert into CUPTI_ACTIVITY_KIND_RUNTIME(start, end, globalTid, "
        f"correlationId, nameId) select step + k * 2000 + 1100, step + k * 2000 + 3000, process, id, 3 {rows}",
        NUMBERS.format(stages * steps * 20) + "insert into NVTX_EVENTS(start, end, eventType, text, globalTid) "
        f"select step, step + 50000, 59, 'step', process from ({place}) where k = 0"]


def operators(count):
    """As PyTorch's emit_nvtx writes them, with sizes, and each inside another."""
    sizes = "', op_id = ' || i || ', sizes = [[' || (1 + i % 500) || ', 4096], [4096, 4096]]'"
    return (kernels(count // 2) + ranges(count // 2, "i * 10000", "i * 10000 + 4000", "'aten::linear' || " + sizes) +
            ranges(count // 2, "i * 10000 + 500", "i * 10000 + 3500", "'aten::mm' || " + sizes))


def export(statements_of):
    """A shape that writes an export from the statements for its size."""
    def write(folder, size):
        db = sqlite3.connect(f"{folder}/trace.sqlite")
        db.executescript(
            "pragma journal_mode = off; pragma synchronous = off;" + SCHEMA + ";".join(statements_of(size)) + """;
            insert into StringIds values (1, 'gemm'), (2, 'ncclDevKernel_AllReduce'), (3, 'cudaLaunchKernel');
            insert into TARGET_INFO_SESSION_START_TIME(utcEpochNs) values (1798156800000000000)""")
        db.close()
    return write


def pytorch(folder, megabytes):
    pytorch_trace.main(f"{folder}/run.pt.trace.json", megabytes)


def smi_rows(folder, count):
    """Eight GPUs, ten times a second, beside a small export."""
    export(kernels)(folder, 1000)
    with open(f"{folder}/nvidia_smi.csv", "w") as file:
        file.write("timestamp, index, name, utilization.gpu [%], memory.used [MiB], power.draw [W], "
                   "temperature.gpu, clocks.current.sm [MHz]\n")
        for i in range(count):
            time = datetime(2026, 12, 25) + timedelta(milliseconds=i // 8 * 100 + i % 8)
            file.write(f"{time:%Y/%m/%d %H:%M:%S}.{time.microsecond // 1000:03}, {i % 8}, NVIDIA H200, {i % 101} %, "
                       f"{i * 7 % 140000} MiB, {i * 13 % 70000 / 100:.2f} W, {30 + i % 50}, 1980 MHz\n")


SHAPES = {
    "distinct names": (200_000, export(lambda n: kernels(n) + ranges(n, "i * 10000", "i * 10000 + 4000",
                                                                     "'aten::mm, op_id = ' || i"))),
    "1,000-deep nesting": (200_000, export(lambda n: kernels(n) + ranges(
        n, "i / 1000 * 10000000 + i % 1000", "(i / 1000 + 1) * 10000000 - i % 1000", "'f'"))),
    "64 ranks": (200_000, export(lambda n: kernels(n, 64))),
    "steps of 8 pipeline stages": (1_250, export(lambda n: pipeline(8, n))),
    "pipeline stages": (16, export(lambda n: pipeline(n, 625))),
    "operators with sizes": (200_000, export(operators)),
    "metric rows": (400_000, export(lambda n: kernels(n // 10) + metrics(n))),
    "frames of Python samples": (100_000, export(lambda n: stacks(n, "python"))),
    "frames of CPU samples": (100_000, export(lambda n: stacks(n, "native"))),
    "frames of backtraces": (400_000, export(backtraces)),
    "MB of a PyTorch trace": (100, pytorch),
    "rows of nvidia_smi.csv": (200_000, smi_rows),
}


def measure(program, write, size):
    """The CPU time, the time on the clock and the peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        write(folder, size)
        began = perf_counter()
        child = subprocess.Popen([program, folder, "--out", f"{folder}/report"], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"{program} failed with the wait status {status}")
        return usage.ru_utime + usage.ru_stime, perf_counter() - began, usage.ru_maxrss / 1024


def main(program, only=""):
    for name, (size, write) in SHAPES.items():
        if only in name:
            (time, _, memory), (time10, clock10, memory10) = (measure(program, write, n) for n in (size, 10 * size))
            print(f"{name}: {size:,} in {time:.2f} CPU s and {memory:.0f} MiB; {10 * size:,} in {time10:.2f} CPU s "
                  f"({time10 / time:.1f}x), {clock10:.2f} s and {memory10:.0f} MiB ({memory10 / memory:.1f}x)")


main(*sys.argv[1:])
