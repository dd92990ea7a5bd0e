#!/usr/bin/env python3
"""Run loops of transformers models that differ in one knob, for twin_errors.py: twin_workloads.py STEPS.tsv

Run it once alone, and once under
    nsys profile -t cuda,nvtx --cuda-graph-trace=node -c cudaProfilerApi --capture-range-end=repeat -o FOLDER/twin
The file gets a line for each twin, in the order of the captures: its name and its median step in milliseconds.
"""
import contextlib
import statistics
import sys
import time

import torch
import transformers

STEPS = 20
MODELS = {
    "llama": transformers.LlamaConfig(hidden_size=2048, intermediate_size=5632, num_hidden_layers=10,
                                      num_attention_heads=16, num_key_value_heads=4),
    "gpt2": transformers.GPT2Config(n_layer=6),
    "neox": transformers.GPTNeoXConfig(hidden_size=4096, intermediate_size=16384, num_hidden_layers=4,
                                       num_attention_heads=32),
}
TOKENS = [16, 1024, 4096]
TWINS = ["host+sync+pageable", "sync+pageable", "host+pageable", "host+sync", "plain", "graph", "graph+host",
         "graph+host+overlap"]


def spin(milliseconds):
    end = time.perf_counter() + milliseconds / 1000
    while time.perf_counter() < end:
        pass


def check(module, inputs, output):
    with torch.cuda.nvtx.range("nan_check"):
        torch.isnan(output).any().item()


def run_loop(forward, knobs, steps):
    source = torch.ones(16 << 20, dtype=torch.uint8, pin_memory="pageable" not in knobs)
    target = source.cuda()
    answers = [(torch.zeros(1, dtype=torch.long, pin_memory=True), torch.cuda.Event()) for _ in range(2)]
    starts = []
    for step in range(steps + 3):
        if step == 3:
            torch.cuda.synchronize()
            torch.cuda.profiler.start()
        starts.append(time.perf_counter())
        with torch.cuda.nvtx.range("step"):
            target.copy_(source, non_blocking="pageable" not in knobs)
            answer, done = answers[step % 2]
            answer.copy_(forward(), non_blocking=True)
            done.record()
            answers[(step - ("overlap" in knobs)) % 2][1].synchronize()
            if "host" in knobs:
                with torch.cuda.nvtx.range("detokenize"):
                    spin(2)
    torch.cuda.synchronize()
    torch.cuda.profiler.stop()
    return 1000 * statistics.median(b - a for a, b in zip(starts[3:], starts[4:]))


def run_twin(model, tokens, knobs):
    ids = torch.zeros(max(1, tokens // 512), min(tokens, 512), dtype=torch.long, device="cuda")

    def forward():
        return model(ids, use_cache=False, logits_to_keep=1).logits[0].argmax(-1)

    def replay():
        graph.replay()
        return token

    if "graph" in knobs:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            token = forward()
    with contextlib.ExitStack() as hooks:
        for name, module in model.named_modules():
            if "sync" in knobs and name.endswith(".mlp"):
                hooks.enter_context(module.register_forward_hook(check))
        return run_loop(replay if "graph" in knobs else forward, knobs, STEPS)


@torch.inference_mode()
def main(steps):
    for name, config in MODELS.items():
        with torch.device("cuda"):
            model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval()
        for tokens in TOKENS:
            for twin in TWINS:
                print(f"{name}_{tokens}", twin, run_twin(model, tokens, twin.split("+")), sep="\t", file=steps)


if __name__ == "__main__":
    with open(sys.argv[1], "w") as file:
        main(file)
