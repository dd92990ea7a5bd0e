#!/usr/bin/env python3
"""Greedy generation with vLLM on one GPU, each step in an NVTX range."""

import dataclasses
import importlib.util
import os

import torch
from torch.cuda import nvtx

NEW_TOKENS = 32


def main() -> None:
    # vLLM reads these on import. In one process, its kernels fall inside the ranges below.
    os.environ.setdefault("VLLM_ENABLE_V1_MULTIPROCESSING", "0")
    backend = os.environ.get("ATTENTION_BACKEND")
    if backend:
        os.environ["VLLM_ATTENTION_BACKEND"] = backend
    from vllm import LLM, EngineArgs, SamplingParams

    # Newer versions take the backend as an argument and ignore the variable.
    backend_option = {"attention_backend": backend} if backend and hasattr(EngineArgs, "attention_backend") else {}
    # vLLM labels its steps only while its own profiler runs. Versions before 0.13 have scopes instead, which fail
    # without the nvtx package.
    has_profiler = any(field.name == "profiler_config" for field in dataclasses.fields(EngineArgs))
    profiler_option = {"profiler_config": {"profiler": "cuda"}} if has_profiler else {}
    if not has_profiler and importlib.util.find_spec("nvtx"):
        os.environ.setdefault("VLLM_NVTX_SCOPES_FOR_PROFILING", "1")
    with nvtx.range("load_model"):
        model = LLM(
            model=os.environ.get("MODEL") or "Qwen/Qwen2.5-0.5B-Instruct",
            dtype=os.environ.get("DTYPE") or "float16",
            enforce_eager=os.environ.get("ENFORCE_EAGER") != "0",
            # The prompts repeat, and a cache would skip their prefill.
            enable_prefix_caching=False,
            **backend_option,
            **profiler_option,
        )
    batch = int(os.environ.get("BATCH") or 8)
    prompts = [f"Question {number}: how does a GPU multiply two matrices?" for number in range(batch)]
    greedy = SamplingParams(temperature=0.0, max_tokens=NEW_TOKENS, ignore_eos=True)

    def generate(label: str, count: int) -> None:
        for _ in range(count):
            with nvtx.range(label):
                model.generate(prompts, greedy, use_tqdm=False)
                torch.cuda.synchronize()

    generate("warmup", int(os.environ.get("WARMUP_ITERS") or 1))
    # Either pair marks the measured part for `--capture-range cudaProfilerApi`.
    start, stop = ((model.start_profile, model.stop_profile) if has_profiler
                   else (torch.cuda.profiler.start, torch.cuda.profiler.stop))
    start()
    generate("generate", int(os.environ.get("ITERS") or 3))
    stop()


if __name__ == "__main__":
    main()
