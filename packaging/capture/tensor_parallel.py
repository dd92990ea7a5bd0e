#!/usr/bin/env python3
"""A tensor-parallel layer for torchrun. The total work is fixed, so runs on one and two GPUs make a pair."""

import os

import torch
import torch.distributed as dist
from torch.cuda import nvtx

DTYPES = {"float16": torch.float16, "bfloat16": torch.bfloat16, "float32": torch.float32}


def shard_width(dimension: int, rank: int, ranks: int) -> int:
    return dimension // ranks + (rank < dimension % ranks)


def run_layer(inputs: torch.Tensor, row_shard: torch.Tensor, column_shard: torch.Tensor) -> None:
    with nvtx.range("gemm_1"):
        hidden = inputs @ row_shard
    with nvtx.range("epilogue"):
        # Linear, so that it commutes with the sum over ranks.
        hidden.add_(hidden, alpha=0.5).mul_(0.5)
    with nvtx.range("all_reduce"):
        dist.all_reduce(hidden)
    with nvtx.range("gemm_2"):
        outputs = hidden @ column_shard
    with nvtx.range("transpose_tail"):
        outputs.t().contiguous()
    # Keeps each iteration's kernels inside its range.
    torch.cuda.synchronize()


def main() -> None:
    dimension = int(os.environ.get("MATMUL_DIM") or 8192)
    iterations = int(os.environ.get("ITERS") or 12)
    warmup_iterations = int(os.environ.get("WARMUP_ITERS") or 3)
    dtype_name = os.environ.get("DTYPE") or "float16"
    if dtype_name not in DTYPES:
        raise SystemExit(f"DTYPE must be one of {', '.join(DTYPES)}, not {dtype_name!r}")

    torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", 0)))
    dist.init_process_group("nccl")
    rank, ranks = dist.get_rank(), dist.get_world_size()
    width = shard_width(dimension, rank, ranks)
    torch.manual_seed(rank)

    def random_matrix(rows: int, columns: int) -> torch.Tensor:
        return torch.randn(rows, columns, device="cuda", dtype=DTYPES[dtype_name]).mul_(dimension ** -0.5)

    with nvtx.range("setup"):
        operands = random_matrix(dimension, width), random_matrix(width, dimension), random_matrix(dimension, width)
    with nvtx.range("warmup"):
        for _ in range(warmup_iterations):
            run_layer(*operands)

    # Marks the measured part for `--capture-range cudaProfilerApi`.
    torch.cuda.profiler.start()
    for _ in range(iterations):
        with nvtx.range("iteration"):
            run_layer(*operands)
    torch.cuda.profiler.stop()

    if rank == 0:
        print(f"{iterations} iterations of size {dimension} in {dtype_name} on {ranks} GPU(s)")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
