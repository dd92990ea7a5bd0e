#!/usr/bin/env python3
"""Write a MODELLED tensor-parallel inference trace in the layout of an Nsight Systems SQLite export.

No GPU ran this. Each rank is one host thread feeding one stream; an all-reduce ends on every rank a
fixed time after the last rank enters it. Use it where the right answer must be known, and for large files:

    tests/bench/model_trace.py big.sqlite --tp 8 --steps 2400      # 1 GB
"""
import argparse
import json
import os
import random
import sqlite3

SCHEMA = """
create table StringIds(id integer primary key, value text not null);
create table META_DATA_EXPORT(name text not null, value text);
create table TARGET_INFO_SESSION_START_TIME(utcEpochNs integer, utcTime text, localTime text);
create table TARGET_INFO_GPU(vmId integer, id integer, name text, busLocation text, uuid text, smCount integer);
create table TARGET_INFO_CUDA_DEVICE(gpuId integer, cudaId integer, pid integer);
create table PROCESSES(globalPid integer, pid integer, name text);
create table TARGET_INFO_GPU_METRICS(typeId integer, sourceId integer, typeName text,
  metricId integer, metricName text);
create table GPU_METRICS(rawTimestamp integer, timestamp integer, typeId integer, metricId integer, value integer);
create table CUPTI_ACTIVITY_KIND_KERNEL(start integer, end integer, deviceId integer, contextId integer,
  greenContextId integer, streamId integer, correlationId integer, globalPid integer, demangledName integer,
  shortName integer, mangledName integer, launchType integer, cacheConfig integer, registersPerThread integer,
  gridX integer, gridY integer, gridZ integer, blockX integer, blockY integer, blockZ integer,
  staticSharedMemory integer, dynamicSharedMemory integer, localMemoryPerThread integer, localMemoryTotal integer,
  gridId integer, sharedMemoryExecuted integer, graphNodeId integer, sharedMemoryLimitConfig integer);
create table CUPTI_ACTIVITY_KIND_MEMCPY(start integer, end integer, deviceId integer, contextId integer,
  streamId integer, correlationId integer, globalPid integer, bytes integer, copyKind integer, srcKind integer,
  dstKind integer);
create table CUPTI_ACTIVITY_KIND_RUNTIME(start integer, end integer, eventClass integer, globalTid integer,
  correlationId integer, nameId integer, returnValue integer, callchainId integer);
create table NVTX_EVENTS(start integer, end integer, eventType integer, text text, globalTid integer,
  endGlobalTid integer, textId integer, domainId integer, jsonText text, binaryData text);
"""
ALL_REDUCE = {
    "nccl": ("ncclDevKernel_AllReduce_Sum_bf16_RING_LL(ncclDevKernelArgsStorage<(unsigned long)4096>)", 12.0),
    "custom": ("void vllm::cross_device_reduce_1stage<__nv_bfloat16, (int)2>(vllm::RankData *, int, int)", 6.0),
}
NORM = ("void vllm::fused_add_rms_norm_kernel<c10::BFloat16, (int)8>(T1 *, T1 *, const T1 *, float, int)", 2.6, 0)
# A kernel is (name, microseconds that no split removes, microseconds that the ranks share).
BLOCKS = {
    "attention": [
        NORM,
        ("nvjet_tst_{tile}x8_64x16_4x1_v_bz_TNT", 2.0, 22),
        ("void vllm::rotary_embedding_kernel<c10::BFloat16, (bool)1>(const long *, T1 *, T1 *, int)", 2.2, 0),
        ("void vllm::reshape_and_cache_flash_kernel<__nv_bfloat16, __nv_bfloat16>(const T1 *, T2 *)", 2.0, 0),
        ("void cutlass::device_kernel<flash::FlashAttnFwdSm90<flash::CollectiveMainloopFwdSm90>>(T1::Params)", 4.0, 14),
        ("nvjet_tst_{tile}x8_64x16_2x1_v_bz_TNT", 2.0, 15),
    ],
    "mlp": [
        NORM,
        ("nvjet_tst_{tile}x16_64x8_4x1_v_bz_TNT", 2.0, 90),
        ("void vllm::act_and_mul_kernel<c10::BFloat16, &vllm::silu_kernel<c10::BFloat16>>(T1 *, int)", 2.0, 1),
        ("nvjet_tst_{tile}x8_64x12_4x1_v_bz_splitK_TNT", 2.0, 46),
    ],
}
HEAD = [NORM, ("nvjet_tst_384x8_64x4_2x1_v_bz_TNT", 3.0, 380)]
SAMPLER = ("void flashinfer::sampling::TopPSamplingFromProbKernel<(unsigned int)1024, float, int>(T2 *)", 45.0, 0)
METRICS = ["SMs Active", "Tensor Active", "DRAM Read Bandwidth", "NVLink RX Responses User Data",
           "NVLink TX Responses User Data"]
BATCH, PROMPT, PERIOD, COMMUNICATOR = 8, 128, 33, 17515196946752751807


class Export:
    def __init__(self, path):
        if os.path.exists(path):
            os.remove(path)
        self.db = sqlite3.connect(path)
        self.db.executescript("pragma journal_mode=off; pragma synchronous=off;" + SCHEMA)
        self.strings, self.rows = {}, {}

    def string(self, text):
        return self.strings.setdefault(text, len(self.strings))

    def add(self, table, *row):
        self.rows.setdefault(table, []).append(row)

    def flush(self):
        for table, rows in self.rows.items():
            self.db.executemany(f"insert into {table} values ({','.join('?' * len(rows[0]))})",
                                sorted(rows, key=lambda r: r[0]))
        self.rows = {}

    def close(self):
        self.flush()
        self.db.executemany("insert into StringIds values (?, ?)", [(i, s) for s, i in self.strings.items()])
        self.db.commit()


class Rank:
    def __init__(self, out, index, args):
        self.out, self.index, self.args = out, index, args
        self.pid, self.device = 4100 + index, 0 if args.hide_devices else index
        self.process = 1 << 48 | self.pid << 24
        self.thread = self.process | self.pid
        self.host = self.gpu = self.sampled = 2_000_000_000
        self.correlation, self.graph, self.open = 0, None, []
        out.add("TARGET_INFO_GPU", 1 << 48, index, "Modelled GPU", f"0000:{index + 1:02x}:00.0",
                f"modelled-{index}", 132)
        out.add("TARGET_INFO_CUDA_DEVICE", index, self.device, self.pid)
        out.add("PROCESSES", self.process, self.pid, f"VLLM::Worker_TP{index}")
        out.add("NVTX_EVENTS", 0, None, 75, "NCCL", self.thread, None, None, 1, None, None)
        for i, name in enumerate(METRICS if args.metrics else []):
            out.add("TARGET_INFO_GPU_METRICS", 0x1000100000000 + index, 0x1000100000000, "", i,
                    name + " [Throughput %]")

    def push(self, name, domain=0, payload=None):
        self.open.append((self.host, name, domain, payload))
        self.host += 300

    def pop(self):
        start, name, domain, payload = self.open.pop()
        self.host += 300
        if not self.args.no_nvtx:
            self.out.add("NVTX_EVENTS", start, self.host, 59, name, self.thread, None, None, domain, payload, None)

    def call(self, name, before, duration):
        start = self.host + before
        self.host, self.correlation = start + duration, self.correlation + 1
        self.out.add("CUPTI_ACTIVITY_KIND_RUNTIME", start, self.host, 0, self.thread, self.correlation,
                     self.out.string(name), 0, None)

    def launch(self):
        """Submit one kernel and return when it starts."""
        if self.graph is not None:
            self.graph += 1
            return max(self.gpu + 300, self.host + 2000)
        self.call("cudaLaunchKernel_v7000", random.randint(7000, 11000), random.randint(4000, 5000))
        return max(self.gpu + 1000, self.host + 2000)

    def ran(self, name, start, end):
        short = name.split("<")[0].split("(")[0].split("::")[-1]
        self.out.add("CUPTI_ACTIVITY_KIND_KERNEL", start, end, self.device, 1, None, 7, self.correlation, self.process,
                     self.out.string(name), self.out.string(short), None, 1, 1, 168, 132, 1, 1, 384, 1, 1, 0, 164308, 0,
                     232390656, self.correlation, 167936, self.graph, 0)
        self.gpu = end
        while self.args.metrics and self.sampled < end:
            busy, gemm, link = self.sampled >= start, "nvjet" in name, name == ALL_REDUCE[self.args.all_reduce][0]
            for i, value in enumerate((95 if gemm else 30, 25 * gemm, 80 if gemm else 5, 60 * link, 60 * link)):
                self.out.add("GPU_METRICS", self.sampled, self.sampled, 0x1000100000000 + self.index, i, value * busy)
            self.sampled += 100_000

    def kernel(self, spec, scale):
        name, fixed, shared = spec
        start = self.launch()
        micros = (fixed + shared * self.args.size / self.args.tp) * scale * random.uniform(0.98, 1.02)
        self.ran(name.format(tile=512 // self.args.tp), start, start + int(micros * 1000))

    def copy(self, kind):
        self.call("cudaMemcpyAsync_v3020", 9000, 6000)
        start = max(self.gpu + 1000, self.host + 2000)
        self.gpu = start + 2200
        source, target = (1, 2) if kind == 1 else (2, 1)
        self.out.add("CUPTI_ACTIVITY_KIND_MEMCPY", start, self.gpu, self.device, 1, 7, self.correlation,
                     self.process, 512, kind, source, target)


def all_reduce(ranks, args, tokens):
    name, latency = ALL_REDUCE[args.all_reduce]
    size, starts = tokens * 8192, []
    for rank in ranks:
        labelled = args.all_reduce == "nccl" and rank.graph is None
        if labelled:
            rank.push("ncclAllReduce", 1, json.dumps(
                {"NCCL communicator ID": COMMUNICATOR, "Message size [bytes]": size, "Reduction operation": "Sum"}))
        starts.append(rank.launch())
        if labelled:
            rank.pop()
    end = max(starts) + int(latency * 1000 + size * 2 * (args.tp - 1) / args.tp / args.link_gbps)
    for rank, start in zip(ranks, starts):
        rank.ran(name, start, end)


def step(ranks, args, prefill):
    tokens, scale, graph = (BATCH * PROMPT, 7, False) if prefill else (BATCH, 1, args.graph)
    for rank in ranks:
        rank.push("schedule")
        rank.host += random.randint(110_000, 130_000) + int(args.late_ms * 1e6) * (rank.index == args.late_rank)
        rank.pop()
        rank.push(f"execute_context_{BATCH}({tokens})_generation_0(0)" if prefill
                  else f"execute_context_0(0)_generation_{BATCH}({tokens})")
        rank.copy(1)
        if graph:
            rank.call("cudaGraphLaunch_v10000", 9000, 40_000)
            rank.graph = 2 << 32
    for _ in range(args.layers):
        for block, kernels in BLOCKS.items():
            for rank in ranks:
                if not graph:
                    rank.push(block)
                for spec in kernels:
                    rank.kernel(spec, scale)
                if not graph:
                    rank.pop()
            if len(ranks) > 1:
                all_reduce(ranks, args, tokens)
    for rank in ranks:
        for spec in HEAD:
            rank.kernel(spec, 1)
        rank.graph = None
        rank.kernel(SAMPLER, 1)
        rank.copy(2)
        rank.call("cudaStreamSynchronize_v3020", 1000, max(0, rank.gpu - rank.host) + 5000)
        rank.pop()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output")
    for flag, default, text in [
        ("tp", 2, "ranks, one GPU each"), ("layers", 32, "decoder layers"), ("seed", 1, "for the timing noise"),
        ("steps", 66, f"every {PERIOD}rd is a prefill"), ("size", 1.0, "model size; 1 is about 8B parameters"),
        ("link-gbps", 300.0, "GB/s between GPUs"), ("late-rank", -1, "this rank's scheduler is slow"),
        ("late-ms", 2.0, "by this much a step"),
    ]:
        parser.add_argument("--" + flag, type=type(default), default=default, help=f"{text} ({default})")
    parser.add_argument("--all-reduce", choices=ALL_REDUCE, default="nccl")
    parser.add_argument("--graph", action="store_true", help="decode runs as a CUDA graph")
    parser.add_argument("--metrics", action="store_true", help="GPU and NVLink metrics at 10 kHz")
    parser.add_argument("--hide-devices", action="store_true", help="every process sees its GPU as device 0")
    parser.add_argument("--no-nvtx", action="store_true")
    args = parser.parse_args()

    random.seed(args.seed)
    out = Export(args.output)
    out.add("META_DATA_EXPORT", "EXPORT_PRODUCT_NAME", "model-trace (modelled, not captured)")
    out.add("TARGET_INFO_SESSION_START_TIME", 1798156800 * 10**9, "2026-12-25T00:00:00", "2026-12-25T00:00:00")
    ranks = [Rank(out, i, args) for i in range(args.tp)]
    for i in range(args.steps):
        step(ranks, args, prefill=i % PERIOD == 0)
        out.flush()
    out.close()


if __name__ == "__main__":
    main()
