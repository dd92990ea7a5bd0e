#!/usr/bin/env python3
"""Run loops with one planted fault each in the host's code: host_workloads.py [--torch FOLDER] NAME...

Run it under
    nsys profile -t cuda,nvtx --python-sampling=true -c cudaProfilerApi --capture-range-end=repeat -o FOLDER/host
for one capture a name, or with --torch for traces of PyTorch's profiler. It prints each loop's mean step in ms.
"""
import gc
import json
import os
import queue
import sys
import threading
import time

import tokenizers
import torch
import transformers

STEPS = int(os.environ.get("STEPS", 40))
TEXT = " ".join(f"word{i % 977} of the request" for i in range(1500))


def detokenize(milliseconds):
    end = time.perf_counter() + milliseconds / 1000
    while time.perf_counter() < end:
        pass


def schedule(milliseconds):
    end = time.perf_counter() + milliseconds / 1000
    while time.perf_counter() < end:
        pass


def write_log():
    return json.dumps([{"token": i, "text": str(i)} for i in range(1500)], indent=1)


def free_memory():
    gc.collect()


def check_finite(module, inputs, output):
    if not torch.isfinite(output).all().item():
        raise ValueError("not finite")


def trim_memory():
    torch.empty(256 << 20, dtype=torch.uint8, device="cuda").zero_()
    torch.cuda.empty_cache()


def export_stats(done):
    while not done.is_set():
        total = 0
        for i in range(5_000):
            total += i * i


def tidy_up(done):
    heap = [[i] for i in range(500_000)]
    while heap and not done.wait(0.1):
        gc.collect()


def heartbeat(done):
    while not done.is_set():
        time.sleep(0.05)


def build_batch(asked, ready):
    while asked.get():
        schedule(4)
        ready.put(True)


class Noise(torch.utils.data.Dataset):
    def __len__(self):
        return 4096

    def __getitem__(self, index):
        return torch.rand(96, 1024).sort().values[0]


def host_code(name, done):
    """Returns what runs after each step."""
    def beside(work, *arguments):
        threading.Thread(target=work, args=arguments, daemon=True).start()

    beside(heartbeat, done)
    if name == "tokenizer":
        words = tokenizers.Tokenizer(tokenizers.models.BPE())
        words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
        words.train_from_iterator([TEXT], tokenizers.trainers.BpeTrainer(show_progress=False))
        tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=words)
        return lambda step: tokenizer(TEXT)
    if name in ("loader", "loader_workers"):
        batches = iter(torch.utils.data.DataLoader(Noise(), batch_size=8, num_workers=int(name != "loader")))
        return lambda step: next(batches)
    if name == "collector":
        return lambda step: step % 10 == 5 and free_memory()
    if name == "worker":
        asked, ready = queue.Queue(), queue.Queue()
        beside(build_batch, asked, ready)
        return lambda step: (asked.put(True), ready.get())
    if name in ("gil", "side_collector"):
        beside(export_stats if name == "gil" else tidy_up, done)
    return {"two": lambda step: (detokenize(3), schedule(1)), "one": lambda step: schedule(1),
            "labelled": labelled, "log": lambda step: write_log(), "sleep": lambda step: time.sleep(0.003),
            "alloc": lambda step: trim_memory()}.get(name, lambda step: None)


def labelled(step):
    with torch.cuda.nvtx.range("postprocess"), torch.profiler.record_function("postprocess"):
        detokenize(3)
        schedule(1)


def run_loop(forward, after, profiler):
    for step in range(-3, STEPS):
        if step == 0:
            profiler.start()
            start = time.perf_counter()
        forward().item()
        after(step)
    seconds = time.perf_counter() - start
    profiler.stop()
    return 1000 * seconds / STEPS


@torch.inference_mode()
def main(names):
    folder = names[1] if names[0] == "--torch" else None
    config = transformers.LlamaConfig(hidden_size=2048, intermediate_size=5632, num_hidden_layers=3,
                                      num_attention_heads=16, num_key_value_heads=4)
    with torch.device("cuda"):
        model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval()
    ids = torch.zeros(8, 512, dtype=torch.long, device="cuda")

    def forward():
        return model(ids, use_cache=False, logits_to_keep=1).logits[0].argmax(-1)

    for name in names[2:] if folder else names:
        hooks = [layer.mlp.register_forward_hook(check_finite) for layer in model.model.layers if name == "sync"]
        done = threading.Event()
        profiler = torch.profiler.profile(with_stack=True) if folder else torch.cuda.profiler
        print(name, run_loop(forward, host_code(name, done), profiler), sep="\t", flush=True)
        done.set()
        for hook in hooks:
            hook.remove()
        if folder:
            profiler.export_chrome_trace(f"{folder}/{name}.json")


if __name__ == "__main__":
    main(sys.argv[1:])
