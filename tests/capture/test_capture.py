#!/usr/bin/env python3
"""Runs nsys-llm-capture with its jobs and helpers, against stand-ins for nsys, nvidia-smi, Slurm, vLLM and wandb."""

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
TOOLS = "bash sh awk basename cat date dirname grep ln mkdir mktemp mv readlink rm sed sort tr true".split()
OLD_HELP = "\t--gpu-metrics-device=\n\t-t, --trace=\n\t Possible values are 'cuda', 'nvtx'."
NEW_HELP = ("\t--cuda-graph-trace=<granularity>\n\t--gpu-metrics-devices=\n\t--lazy=\n\t--nccl-trace=\n"
            "\t--trace-fork-before-exec=\n"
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
[ -e "$output.nsys-rep" ] && echo "$output" >>overwritten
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
TORCH_CUDA = """
from unittest.mock import MagicMock
nvtx = profiler = synchronize = MagicMock()
"""
VLLM = """
import dataclasses, os
EngineArgs = dataclasses.make_dataclass("EngineArgs", [os.environ["ARGUMENT"]])
SamplingParams = dict
class LLM:
    def __init__(self, **options): print(options.get("profiler_config"), os.getenv("VLLM_NVTX_SCOPES_FOR_PROFILING"))
    def generate(self, *prompts, **options): print("generate")
    def start_profile(self): print("start")
    def stop_profile(self): print("stop")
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
            self.stand_in(name, body)

    def stand_in(self, name, body):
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
                # An nvidia-smi that starts as the sampler ends has another parent, such as init.
                self.assertNotIn(SCRIPT.name, self.read(f"/proc/{pid}/cmdline"))
        self.assertEqual(self.read("overwritten"), "")
        return output

    def read(self, name):
        return (self.root / name).read_text() if (self.root / name).exists() else ""

    def meta(self):
        return json.loads((self.out / "capture_meta.json").read_text())

    def put(self, *names):
        for name in names:
            (self.out / name).parent.mkdir(parents=True, exist_ok=True)
            (self.out / name).write_text(f"old {name}")

    def files(self, folder=""):
        top = self.out / folder
        return {str(path.relative_to(top)): path.read_text() for path in top.rglob("*") if path.is_file()}

    def run_step(self, step, *tasks, options=()):
        """Starts a capture for each (host, task on that host) at once, as srun does."""
        hosts = sorted({host for host, _ in tasks})
        processes = [self.start(*options, SLURM_JOB_ID="7", SLURM_STEP_ID=step, SLURM_STEP_NUM_NODES=str(len(hosts)),
                                SLURM_STEP_NUM_TASKS=str(len(tasks)), SLURM_NODEID=str(hosts.index(host)),
                                SLURM_LOCALID=str(task), SLURMD_NODENAME=host) for host, task in tasks]
        for process in processes:
            output = process.communicate(timeout=30)[0]
            self.assertEqual(process.returncode, 0, output)
            self.assertNotIn("config.json", output)
        self.assertEqual(self.read("overwritten"), "")

    def model(self, name):
        """Makes a model's folder, and returns the text of its config."""
        text = f'{{\n  "model_type": "{name}",\n  "note": "100%s \\n é"\n}}\n\n'
        (self.root / name).mkdir()
        (self.root / name / "config.json").write_text(text)
        return text

    def test_an_earlier_capture_is_moved_aside_whole(self):
        self.finish(self.start())
        self.put("report.md", "report.json", "tables/kernels.csv", "tables/newer.csv", "rank1.nsys-rep")
        (self.out / ".report.sha256").write_text("0  tables/newer.csv\n")
        (self.out / "rank0.sqlite").write_text("CREATE TABLE StringIds")
        first = self.files()
        self.assertIn(f"{self.out}/earlier-1", self.finish(self.start("--no-report"), runs=2))
        self.finish(self.start(), runs=3)
        self.assertEqual(self.files("earlier-1"), first)
        self.assertIn("trace.sqlite", self.files("earlier-2"))
        self.assertIn("trace.sqlite", self.files())
        self.assertNotIn("report.md", self.files())

    def test_someone_elses_traces_are_kept_and_other_files_left_alone(self):
        moved = ["trace.sqlite", "trace.sqlite-wal", "trace.nsys-rep", "metadata.txt", "tables/kernels.csv"]
        left = ["trace.py", "shop.sqlite", "metadata_train.txt", "tables/prices.csv"]
        self.put(*moved, *left)
        self.finish(self.start("--preset", "smi"))
        self.assertEqual(self.files("earlier-1"), {name: f"old {name}" for name in moved})
        self.assertEqual([self.files()[name] for name in left], [f"old {name}" for name in left])

    def test_a_link_to_a_trace_still_leads_there(self):
        self.put("../real.sqlite")
        (self.out / "trace.sqlite").symlink_to("../real.sqlite")
        self.finish(self.start())
        self.assertEqual(self.files("earlier-1"), {"trace.sqlite": "old ../real.sqlite"})

    def test_a_trace_that_appears_meanwhile_is_kept(self):
        self.finish(self.start(code="echo theirs >artifacts/run/trace.sqlite"))
        self.assertEqual(self.files("earlier-1"), {"trace.sqlite": "theirs\n"})
        self.assertEqual(self.files()["trace.sqlite"], "data\n")

    def test_no_report_is_written_on_someone_elses_trace(self):
        self.put("theirs.nsys-rep")
        self.assertIn("holds other traces", self.finish(self.start("--preset=smi")))
        self.assertIn("theirs.nsys-rep", self.files())

    def test_a_capture_that_is_still_running_keeps_its_folder(self):
        first = self.start("--meta", "job=first", code="until [ -e go ]; do sleep 1; done")
        while not self.read("runs") and first.poll() is None:
            time.sleep(0.02)
        self.assertIn("concurrent-1", self.start("--meta", "job=second").communicate(timeout=30)[0])
        (self.root / "go").touch()
        self.finish(first, runs=2)
        self.assertIn("job=first", self.files()["metadata.txt"])
        self.assertIn("job=second", self.files()["concurrent-1/metadata.txt"])
        self.assertEqual(len(list(self.out.rglob("trace.sqlite"))), 2)

    def test_a_killed_captures_mark_is_no_obstacle(self):
        self.put("trace.sqlite")
        (self.out / ".capturing").write_text("another-node 1 7\n")
        self.finish(self.start())
        self.assertEqual((self.files()["trace.sqlite"], ".capturing" in self.files()), ("data\n", False))

    def test_a_mistyped_command_changes_nothing(self):
        self.put("trace.sqlite")
        done = subprocess.run([SCRIPT, "--out", self.out, "--", "pyhton3", "serve.py"], cwd=self.root,
                              env={"PATH": str(self.root)}, capture_output=True, text=True)
        self.assertEqual((done.returncode, self.files()), (127, {"trace.sqlite": "old trace.sqlite"}))
        self.assertIn("pyhton3", done.stderr)

    def test_nothing_runs_where_the_earlier_capture_cannot_be_moved(self):
        self.put("trace.sqlite")
        (self.root / "mv").unlink()
        self.assertIn("was not run", self.finish(self.start(), status=1, runs=0))
        self.assertEqual(self.files(), {"trace.sqlite": "old trace.sqlite"})

    def test_tasks_move_the_earlier_step_once_and_keep_each_others_files(self):
        self.run_step("0", ("a", 0), ("b", 0), ("c", 0))
        first = self.files()
        self.run_step("1", ("b", 0), ("b", 1), ("d", 0))
        self.assertEqual(self.files("earlier-1"), first)
        self.assertEqual(sorted(path.name for path in self.out.glob("*.sqlite")),
                         ["trace_b.sqlite", "trace_b_1.sqlite", "trace_d.sqlite"])
        self.assertEqual(sorted(path.name for path in self.out.glob("*.csv")), ["nvidia_smi.csv", "nvidia_smi_d.csv"])
        self.assertFalse((self.out / "earlier-2").exists())

    def test_two_captures_in_one_second_get_a_folder_each(self):
        (self.root / "date").unlink()
        self.stand_in("date", "echo noon")
        self.finish(self.start(RUN_ID=""))
        self.finish(self.start(RUN_ID=""), runs=2)
        self.assertEqual(sorted(path.parent.name for path in self.root.glob("artifacts/**/trace.sqlite")),
                         ["noon", "noon_2"])

    def test_the_model_is_a_file_or_a_folder(self):
        text = self.model("a")
        (self.root / "-other name.json").write_text("\ufeff" + text)
        self.finish(self.start("--model", "a/", code="cat artifacts/run/config.json >seen"))
        self.assertEqual(self.read("seen"), text)
        self.assertEqual(self.meta()["model_config"], str(self.root.resolve() / "a/config.json"))
        self.finish(self.start("--model=-other name.json", "--preset=smi"), runs=2)
        self.assertEqual(self.files()["config.json"], "\ufeff" + text)

    def test_the_model_is_followed_into_the_hugging_face_cache(self):
        text = self.model("blobs")
        cache = self.root / "models--org--name"
        for folder in "refs", "snapshots/abc", "snapshots/old":
            (cache / folder).mkdir(parents=True)
        (cache / "refs/main").write_text("abc")
        (cache / "snapshots/abc/config.json").symlink_to("../../../blobs/config.json")
        for runs, path in enumerate([cache, cache / "snapshots/abc"], 1):
            self.finish(self.start("--model", path), runs=runs)
            self.assertEqual(self.files()["config.json"], text)
            self.assertFalse((self.out / "config.json").is_symlink())

    def test_a_bad_model_changes_nothing(self):
        self.put("trace.sqlite")
        (self.root / "folder").mkdir()
        (self.root / "link").symlink_to("gone")
        (self.root / "empty").touch()
        (self.root / "weights").write_bytes(b"\x08\0\0\0\0\0\0\0{}")
        cases = {"org/name": "not found", "folder": "not found", "link": "not found", "empty": "no JSON",
                 "weights": "no JSON", "": "needs a value"}
        if os.geteuid() != 0:
            (self.root / "locked").touch(mode=0)
            cases["locked"] = "may not be read"
        for path, message in cases.items():
            for options in [], ["--dry-run"]:
                self.assertIn(message, self.finish(self.start("--model", path, *options), status=2, runs=0))
        self.assertEqual(self.files(), {"trace.sqlite": "old trace.sqlite"})

    def test_a_copied_model_moves_with_its_capture(self):
        a, b = self.model("a"), self.model("b")
        for runs, options in enumerate([["--model=a"], ["--model=b"], ["--model", self.out], []], 1):
            self.finish(self.start(*options), runs=runs)
        self.assertEqual({name: text for name, text in self.files().items() if name.endswith("config.json")},
                         {"earlier-1/config.json": a, "earlier-2/config.json": b, "earlier-3/config.json": b})

    def test_the_users_own_config_stays(self):
        text = self.model("a")
        self.model("b")
        self.out.mkdir(parents=True)
        (self.out / "config.json").write_text(text)
        self.finish(self.start("--model=a"))
        self.finish(self.start(), runs=2)
        before = self.files()
        self.assertEqual((before["config.json"], "earlier-1/config.json" in before), (text, False))
        self.assertIn("another --out", self.finish(self.start("--model=b"), status=2, runs=2))
        self.assertEqual(self.files(), before)

    def test_the_model_is_not_written_through_a_link(self):
        self.model("a")
        self.out.mkdir(parents=True)
        (self.out / "config.json").symlink_to("elsewhere.json")
        self.finish(self.start("--model=a"), status=2, runs=0)
        self.assertEqual(self.files(), {})

    def test_a_concurrent_capture_has_its_own_model(self):
        a, b = self.model("a"), self.model("b")
        first = self.start("--model=a", code="until [ -e go ]; do sleep 1; done")
        while not self.read("runs") and first.poll() is None:
            time.sleep(0.02)
        self.start("--model=b").communicate(timeout=30)
        (self.root / "go").touch()
        self.finish(first, runs=2)
        self.assertEqual([self.files()[name] for name in ("config.json", "concurrent-1/config.json")], [a, b])

    def test_tasks_share_one_copy_of_the_model(self):
        a, b = self.model("a"), self.model("b")
        self.run_step("0", ("c", 0), ("b", 0), ("a", 0), options=["--model=a"])
        self.run_step("1", ("a", 0), ("a", 1), ("b", 0), ("d", 0), options=["--model=b"])
        self.assertEqual({name: text for name, text in self.files().items() if name.endswith("config.json")},
                         {"earlier-1/config.json": a, "config.json": b})

    def test_a_dry_run_only_names_the_models_copy(self):
        self.model("a")
        self.assertRegex(self.finish(self.start("--dry-run", "--model=a"), runs=0),
                         "^cp .*/a/config.json .*/run/config.json\n")
        self.assertFalse(self.out.exists())

    def test_the_vllm_job_passes_a_local_model(self):
        self.model("a")
        self.stand_in("nsys-llm-capture", 'echo "$@"')
        for model, is_passed in ("a", True), ("org/name", False):
            call = subprocess.check_output(["bash", SCRIPT.with_name("vllm.sbatch")], cwd=self.root, text=True,
                                           env={"PATH": str(self.root), "CAPTURE_DIR": ".", "MODEL": model})
            self.assertEqual(f"--model {model} " in call, is_passed)

    def test_forked_workers_are_followed_and_engines_prepared(self):
        show = "echo $VLLM_WORKER_MULTIPROC_METHOD $SGLANG_ENABLE_NVTX_SCHEDULER >>seen"
        self.finish(self.start("--no-follow-forks", code=show, VLLM_WORKER_MULTIPROC_METHOD="fork"))
        self.assertNotIn("fork-before-exec", self.read("nsys_calls"))
        self.finish(self.start(code=show), runs=2)
        self.assertIn("--trace-fork-before-exec=true", self.read("nsys_calls"))
        self.finish(self.start("--preset=smi", code=show), runs=3)
        self.assertEqual(self.read("seen"), "fork 1\nspawn 1\n\n")

    def test_the_python_preset_asks_only_for_what_nsys_has(self):
        flags = ["--trace=cuda\\,nvtx\\,osrt\\,python-gil ", "--python-sampling=true", "--pytorch=autograd-shapes-nvtx"]
        newest = NEW_HELP + " 'python-gil'\n\t--python-sampling=\n\t--pytorch=\n\t Values are 'autograd-shapes-nvtx'."
        output = self.finish(self.start("--dry-run", "--preset", "python", HELP=newest), runs=0)
        self.assertEqual([flag for flag in flags if flag in output], flags)
        self.assertNotIn("warning", output)
        output = self.finish(self.start("--dry-run", "--preset", "python"), runs=0)
        self.assertEqual([flag for flag in flags if flag in output], [])
        self.assertEqual(output.count("going on without it"), 3)
        output = self.finish(self.start("--dry-run", "--preset", "python", "--trace", "cuda", HELP=newest), runs=0)
        self.assertIn("--trace=cuda ", output)

    def test_trace_nccl_on_request(self):
        self.assertIn("--nccl-trace=all", self.finish(self.start("--dry-run", "--trace", "cuda,nccl"), runs=0))

    def test_the_job_gives_srun_its_cores(self):
        self.stand_in("scontrol", "echo a")
        self.stand_in("srun", 'echo "$@" >srun_call')
        subprocess.run(["bash", SCRIPT.with_name("tensor_parallel.sbatch")], cwd=self.root, check=True,
                       env={"PATH": str(self.root), "SLURM_JOB_NUM_NODES": "2", "SLURM_JOB_NODELIST": "a,b",
                            "SLURM_JOB_ID": "7", "SLURM_CPUS_PER_TASK": "8"})
        self.assertIn("--cpus-per-task=8 ", self.read("srun_call").split("nsys-llm-capture")[0])

    def test_the_vllm_job_turns_step_labels_on(self):
        (self.root / "torch").mkdir()
        (self.root / "torch/__init__.py").write_text("")
        (self.root / "torch/cuda.py").write_text(TORCH_CUDA)
        (self.root / "vllm.py").write_text(VLLM)

        def run(argument):
            return subprocess.check_output([sys.executable, "-S", SCRIPT.with_name("vllm_generate.py")], text=True,
                                           env={"PYTHONPATH": str(self.root), "ARGUMENT": argument, "ITERS": "1"})

        self.assertEqual(run("profiler_config"), "{'profiler': 'cuda'} None\ngenerate\nstart\ngenerate\nstop\n")
        self.assertEqual(run("model"), "None None\ngenerate\ngenerate\n")
        (self.root / "nvtx.py").write_text("")
        self.assertEqual(run("model"), "None 1\ngenerate\ngenerate\n")

    def test_new_help(self):
        self.finish(self.start("--preset", "nccl", "--meta", "model=a b"))
        for flag in "--trace=cuda,nvtx,osrt,cublas ", "--gpu-metrics-devices=all", "--lazy=false":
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
        self.assertEqual([name for name in os.listdir(self.out) if "_b" not in name and name[0] != "."], [])

    def test_wandb(self):
        self.put("metadata.txt")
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
