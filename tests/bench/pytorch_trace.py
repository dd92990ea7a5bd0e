#!/usr/bin/env python3
"""Write a modelled trace of PyTorch's profiler, laid out as the profiler does it: pytorch_trace.py FILE [MEGABYTES]

It is an eager decoder of 32 layers, with sizes, modules and Python's frames. No GPU ran it. A FILE that ends in .gz is
packed.
"""
import gzip
import json
import sys

PID = 4242
START = 7_000_000_000_000_000
LAUNCH = 24_000
GEMM = "nvjet_tst_64x8_64x16_4x1_v_bz_TNT"
ELEMENTWISE = ("void at::native::vectorized_elementwise_kernel<8, at::native::CUDAFunctor_add<c10::BFloat16>, "
               "std::array<char*, 3ul> >(int, at::native::CUDAFunctor_add<c10::BFloat16>, std::array<char*, 3ul>)")
NORM = ("RMSNorm", "_C::rms_norm", [[8, 4096], [4096]], "void vllm::rms_norm_kernel<c10::BFloat16>(c10::BFloat16*)", 3)
ADD = ("Residual", "aten::add", [[8, 4096], [8, 4096], []], ELEMENTWISE, 2)


def product(rows, columns):
    return "Linear", "aten::mm", [[8, rows], [rows, columns]], GEMM, 3 + rows * columns // 6_000_000


# The module, the operator, its sizes, its kernel, and that one's microseconds.
LAYER = [NORM, product(4096, 6144),
         ("Attention", "_vllm_fa3_C::fwd", [[8, 32, 128]], "void flash::flash_fwd_splitkv_kernel<128>(Params)", 12),
         product(4096, 4096), ADD, NORM, product(4096, 28672),
         ("SiluAndMul", "_C::silu_and_mul", [[8, 28672]], "void vllm::act_and_mul_kernel<c10::BFloat16>()", 3),
         product(14336, 4096), ADD]
STEP = 32 * LAYER


def micros(nanos):
    return f"{nanos // 1000}.{nanos % 1000:03}"


def span(category, name, start, length, arguments, pid=PID, tid=PID):
    return (f'  {{\n    "ph": "X", "cat": "{category}", "name": "{name}", "pid": {pid}, "tid": {tid},\n'
            f'    "ts": {micros(start)}, "dur": {micros(length)},\n    "args": {{\n      {arguments}\n    }}\n  }},\n')


def flow(phase, number, start, pid, tid):
    return (f'  {{\n    "ph": "{phase}", "id": {number}, "pid": {pid}, "tid": {tid}, "ts": {micros(start)},\n'
            f'    "cat": "ac2g", "name": "ac2g"\n  }},\n')


def operators(number, start, work):
    _, name, sizes, _, _ = work
    arguments = (f'"External id": {number},"Record function id": 0, "Input type": '
                 f'{json.dumps(["c10::BFloat16"] * len(sizes))}, "Input Dims": {sizes}, "Ev Idx": {number}')
    label = span("user_annotation", f"ProfilerStep#{number // len(STEP)}", start - 100, len(STEP) * LAUNCH - 100,
                 '"Record function id": 0') if number % len(STEP) == 0 else ""
    return label + span("cpu_op", name, start + 4000, 15_000, arguments) + \
        span("cpu_op", "aten::empty", start + 5000, 2000, arguments)


def frames(number, start, work):
    names = [f"nn.Module: {work[0]}_{number % len(STEP)}", "torch/nn/modules/module.py(1782): _call_impl",
             f"model.py({len(work[0])}): forward", f"<built-in method {work[1].split(':')[-1]} of type object>"]
    return "".join(span("python_function", name, start + 700 * depth, 22_000 - 1400 * depth,
                        f'"Python parent id": {4 * number + depth}, "Python id": {4 * number + depth + 1}')
                   for depth, name in enumerate(names))


def launches(number, start, work):
    kernel = (f'"External id": {number}, "queued": 0, "device": 0, "context": 1, "stream": 7, "correlation": '
              f'{number + 1}, "registers per thread": 168, "shared memory": 164308, "blocks per SM": 0.969697, '
              f'"warps per SM": 11.636364, "grid": [{work[4]}, 32, 1], "block": [384, 1, 1]')
    return (span("kernel", work[3], start + 17_000, work[4] * 1000 + number * 37 % 200, kernel, 0, 7) +
            flow("f", number + 1, start + 17_000, 0, 7) +
            span("cuda_runtime", "cudaLaunchKernel", start + 9000, 6000,
                 f'"External id": {number}, "cbid": 211, "correlation": {number + 1}') +
            flow("s", number + 1, start + 9000, PID, PID))


def main(path, megabytes="1000"):
    parts = [operators, frames, launches]
    step_bytes = sum(len(part(100_000 + i, START, work)) for part in parts for i, work in enumerate(STEP))
    count = (int(megabytes) * 1_000_000 // step_bytes + 1) * len(STEP)
    with (gzip.open(path, "wt", compresslevel=6) if path.endswith(".gz") else open(path, "w")) as file:
        file.write('{\n  "schemaVersion": 1,\n  "deviceProperties": [{"id": 0, "name": "modelled GPU"}],\n'
                   '  "record_shapes": 1,\n  "with_stack": 1,\n  "baseTimeNanoseconds": 1790857026000000000,\n'
                   '  "traceEvents": [\n')
        for part in parts:
            file.writelines(part(i, START + i * LAUNCH, STEP[i % len(STEP)]) for i in range(count))
        file.write(f'  {{"name": "Record Window End", "ph": "i", "s": "g", "pid": "", "tid": "", '
                   f'"ts": {micros(START + count * LAUNCH)}}}\n  ]\n}}\n')


if __name__ == "__main__":
    main(*sys.argv[1:])
