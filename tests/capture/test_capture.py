#!/usr/bin/env python3
"""Runs nsys-llm-capture and the W&B helper against stand-ins for nsys, nvidia-smi and wandb."""

import glob
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "packaging/capture/nsys-llm-capture"
TOOLS = "bash sh awk basename cat date dirname grep mkdir mktemp mv readlink rm sed sort tr true".split()
OLD_HELP = "\t--gpu-metrics-device=\n\t-t, --trace=\n\t Possible values are 'cuda', 'nvtx'."
NEW_HELP = ("\t--cuda-graph-trace=<granularity>\n\t--gpu-metrics-devices=\n\t--lazy=\n\t--nccl-trace=\n"
            "\t-t, --trace=\n\t Possible values are 'cuda', 'nccl', 'nvtx'.")
NSYS = """
echo "$*" >>nsys_calls
case "$*" in
*--help) echo "$HELP"; exit ;;
*=help) echo "${METRICS:-0: GPU}"; exit ;;
--version | stats*) echo text; exit ;;
esac
verb=$1
[ "$verb" = "$BROKEN" ] && [ "$verb" = profile ] && exit 1
while [ "$1" != -o ]; do shift; done
output=$2; shift 2
if [ "$verb" = export ]; then echo data >"$output"; [ "$BROKEN" != export ]; exit; fi
"$@"
echo data >"$output.${SUFFIX:-nsys-rep}"
"""
SMI = """
echo $PPID >>sampler_pid
echo 'timestamp, index, utilization.gpu [%], power.draw [W]'
echo '2025/01/01 00:00:00.000, 0, 40 %, [N/A]'
"""
WANDB = """
import json
record = {"files": []}
class Artifact:
    def __init__(self, name, type): record["name"] = name
    def add_file(self, path, name): record["files"].append(name)
class init:
    summary = record
    def __init__(self, **options): record.update(options)
    def log_artifact(self, artifact): pass
    def finish(self): open("wandb.json", "w").write(json.dumps(record))
"""


class CaptureTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp(prefix="capture test "))
        self.addCleanup(shutil.rmtree, self.root)
        self.out = self.root / "artifacts/run"
        for tool in TOOLS:
            (self.root / tool).symlink_to(shutil.which(tool))
        # Short sleeps skip the idle second before the command.
        for name, body in {"nsys": NSYS, "nvidia-smi": SMI, "sleep": f"exec {shutil.which('sleep')} 0.1"}.items():
            (self.root / name).write_text(f"#!/bin/sh\n{body}\n")
            (self.root / name).chmod(0o755)

    def start(self, *options, code="", arguments=(), **variables):
        environment = {"PATH": str(self.root), "RUN_ID": "run", "HELP": NEW_HELP, **variables}
        command = [SCRIPT, *options, "--", "sh", "-c", f"echo ran >>runs; {code}", "sh", *arguments]
        return subprocess.Popen(command, cwd=self.root, env=environment, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, text=True)

    def finish(self, process, status=0, runs=1):
        output = process.communicate(timeout=30)[0]
        self.assertEqual(process.returncode, status, output)
        self.assertEqual(self.read("runs"), "ran\n" * runs)
        if runs:
            for pid in self.read("sampler_pid").split():
                self.assertRaises(ProcessLookupError, os.kill, int(pid), 0)
        return output

    def read(self, name):
        return (self.root / name).read_text() if (self.root / name).exists() else ""

    def meta(self):
        return json.loads((self.out / "capture_meta.json").read_text())

    def test_new_help(self):
        self.finish(self.start("--preset", "nccl", "--meta", "model=a b"))
        for flag in "cublas,nccl", "--nccl-trace=all", "--gpu-metrics-devices=all", "--lazy=false":
            self.assertIn(flag, self.read("nsys_calls"))
        self.assertIn("model=a b\n", (self.out / "metadata.txt").read_text())
        self.assertEqual((self.out / "nvidia_smi.csv").read_text().count("timestamp"), 1)
        self.assertTrue((self.out / "trace.sqlite").exists())

    def test_old_help(self):
        self.finish(self.start("--preset", "nccl", HELP=OLD_HELP))
        self.assertIn("--gpu-metrics-device=all", self.read("nsys_calls"))
        for flag in ",nccl", "--nccl-trace", "--cuda-graph-trace", "--lazy":
            self.assertNotIn(flag, self.read("nsys_calls"))

    def test_metrics_denied(self):
        self.assertIn("without GPU metrics", self.finish(self.start("--preset=nccl", METRICS="Insufficient privilege")))
        self.assertNotIn("devices=all", self.read("nsys_calls"))

    @unittest.skipIf(any(map(glob.glob, ["/usr/local/cuda*/bin/nsys", "/opt/cuda/bin/nsys",
                                         "/opt/nvidia/nsight-systems*"])), "a real nsys would be found")
    def test_no_nsys(self):
        (self.root / "nsys").unlink()
        self.assertIn("nsys was not found", self.finish(self.start(), status=127, runs=0))
        self.finish(self.start(CAPTURE_NSYS="0"))

    def test_failing_command(self):
        self.finish(self.start(code="exit 7"), status=7)
        self.assertEqual(self.meta()["target_exit_code"], 7)

    def test_nsys_fails_before_the_command(self):
        self.finish(self.start(BROKEN="profile"))
        self.assertFalse(self.meta()["captures"]["nsys"])

    def test_failed_export_is_dropped(self):
        self.finish(self.start(BROKEN="export"))
        self.assertEqual([path.name for path in self.out.glob("trace*")], ["trace.nsys-rep"])

    def test_qdstrm_advice(self):
        self.assertIn("QdstrmImporter", self.finish(self.start(SUFFIX="qdstrm")))

    def test_sigterm(self):
        process = self.start(code=f"exec {shutil.which('sleep')} 60")
        while not self.read("runs") and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        self.finish(process, status=143)
        self.assertTrue((self.out / "trace.sqlite").exists())

    def test_awkward_arguments(self):
        arguments = ["a b", "it's", '"q"', "", "\\ $x & *", "line\nbreak\t"]
        self.finish(self.start(code="printf '%s|' \"$@\" >seen", arguments=arguments))
        self.assertEqual(self.read("seen"), "|".join(arguments) + "|")
        self.assertEqual(self.meta()["target_command"][4:], arguments)

    def test_dry_run(self):
        self.assertIn("--delay=5", self.finish(self.start("--dry-run", "--delay", "5", NSYS_DELAY="9"), runs=0))
        self.assertFalse(self.out.exists())

    def test_second_node(self):
        self.finish(self.start(SLURM_STEP_NUM_NODES="2", SLURM_NODEID="1", SLURMD_NODENAME="b"))
        self.assertEqual([name for name in os.listdir(self.out) if "_b" not in name], [])

    def test_wandb(self):
        (self.root / "wandb.py").write_text(WANDB)
        (self.root / "meta.json").write_text('{"wandb_run_url": "https://wandb.example/team/llm/runs/abc?x=1"}')
        self.finish(self.start(BENCHMARK_RUN_DIR=".", PYTHON_BIN=sys.executable, PYTHONPATH=str(self.root)))
        record = json.loads(self.read("wandb.json"))
        self.assertEqual([record[key] for key in ("entity", "project", "id", "name", "profiling/gpu_util_max")],
                         ["team", "llm", "abc", "profiling-run", 40])
        self.assertEqual(record["files"], ["capture_meta.json", "metadata.txt", "nvidia_smi.csv", "trace_stats.txt"])

    def test_wandb_without_a_url_is_a_warning(self):
        (self.root / "meta.json").write_text("{}")
        self.assertIn("no wandb_run_url", self.finish(self.start(BENCHMARK_RUN_DIR=".", PYTHON_BIN=sys.executable)))


if __name__ == "__main__":
    unittest.main()
