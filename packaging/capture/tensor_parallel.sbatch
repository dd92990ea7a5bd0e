#!/usr/bin/env bash
#SBATCH --job-name=capture-tensor-parallel
#SBATCH --nodes=1
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=2
#SBATCH --cpus-per-task=8
#SBATCH --mem=32G
#SBATCH --time=00:20:00
#SBATCH --signal=B:TERM@120
# Captures a tensor-parallel layer on every GPU of the job. Give sbatch your account and partition;
# arguments go to nsys-llm-capture.
set -euo pipefail

# Slurm runs a copy of this file, so its own path says nothing about the checkout.
export REPO_ROOT=${REPO_ROOT:-${SLURM_SUBMIT_DIR:-$PWD}}
capture_dir=${CAPTURE_DIR:-$REPO_ROOT/packaging/capture}
python=${PYTHON_BIN:-${VLLM_VENV:+$VLLM_VENV/bin/python}}
python=${python:-python3}
export DTYPE=${DTYPE:-float16}
nodes=${SLURM_JOB_NUM_NODES:-1}

capture=("$capture_dir/nsys-llm-capture" --meta "model=tensor-parallel GEMM" --meta "dtype=$DTYPE"
    --meta "matmul_dim=${MATMUL_DIM:-8192}")
[[ ${CAPTURE_NSYS:-1} == 0 ]] || capture+=(--preset nccl)
capture+=("$@" -- "$python" -m torch.distributed.run --nproc_per_node=gpu)

if ((nodes == 1)); then
    exec "${capture[@]}" --standalone "$capture_dir/tensor_parallel.py"
fi

# Chosen once, so that every node writes to the same folder.
export RUN_ID=${RUN_ID:-$(date +%Y%m%d_%H%M%S)}
first_node=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | sed -n 1p)
# From Slurm 22.05 srun may not inherit the job's --cpus-per-task, and all of a node's ranks would share one core.
srun --ntasks="$nodes" --ntasks-per-node=1 ${SLURM_CPUS_PER_TASK:+"--cpus-per-task=$SLURM_CPUS_PER_TASK"} \
    "${capture[@]}" --nnodes="$nodes" --rdzv_backend=c10d --rdzv_id="$SLURM_JOB_ID" \
    --rdzv_endpoint="$first_node:${MASTER_PORT:-29500}" "$capture_dir/tensor_parallel.py" &
srun_pid=$!
# Sent to srun itself, SIGTERM would kill the captures before they save. scancel passes it to the step.
trap 'scancel --signal=TERM "$SLURM_JOB_ID" || true' TERM
while status=0; wait "$srun_pid" || status=$?; kill -0 "$srun_pid" 2>/dev/null; do :; done
exit "$status"
