#!/usr/bin/env python3
"""Measure what PyTorch's profiler adds to launch-bound steps: profiler_cost.py FOLDER

It needs a GPU and transformers. For each model and each set of the profiler's arguments it leaves a trace in FOLDER,
and prints the median step in milliseconds, without the profiler and with it.
"""
import statistics
import sys
import time

import torch
import transformers

STEPS = 10
MODELS = {
    "llama": transformers.LlamaConfig(hidden_size=1024, intermediate_size=2816, num_hidden_layers=8,
                                      num_attention_heads=16, num_key_value_heads=4),
    "gpt2": transformers.GPT2Config(n_layer=6),
    "neox": transformers.GPTNeoXConfig(hidden_size=1024, intermediate_size=4096, num_hidden_layers=6,
                                       num_attention_heads=16),
}
ARGUMENTS = {
    "plain": {},
    "shapes": {"record_shapes": True},
    "stack": {"with_stack": True},
    "all": {"record_shapes": True, "with_stack": True, "profile_memory": True},
}


def median_step(model, steps):
    ids = torch.zeros(1, 16, dtype=torch.long, device="cuda")
    times = []
    for _ in range(steps):
        start = time.perf_counter()
        with torch.profiler.record_function("step"):
            model(ids, use_cache=False, logits_to_keep=1).logits.argmax().item()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


@torch.inference_mode()
def main(folder):
    with torch.device("cuda"):
        models = {name: transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval()
                  for name, config in MODELS.items()}
    # All first, since the profiler's hooks into CUDA stay once it has run.
    untraced = {name: median_step(model, 20 * STEPS) for name, model in models.items()}
    for name, model in models.items():
        for kind, arguments in ARGUMENTS.items():
            with torch.profiler.profile(**arguments) as profile:
                traced = median_step(model, STEPS)
            profile.export_chrome_trace(f"{folder}/{name}_{kind}.pt.trace.json")
            print(f"{name}_{kind}\t{untraced[name]:.3f}\t{traced:.3f}")


if __name__ == "__main__":
    main(sys.argv[1])
