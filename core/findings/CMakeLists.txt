nsx_core_layer(nsx_findings USES nsx_analysis SOURCES
    cost.cpp
    explanation.cpp
    inquiry.cpp
    statement.cpp
    step_doubt.cpp
    verdict.cpp
    warnings.cpp
    rules/stall_summary.cpp
)

# The rules. Their order matters: each sees only the time that those before it have left.
nsx_register(nsx_findings HEADER core/findings/rules/rules.h LIST rules TYPE Rule PREFIX find SOURCES
    rules/pipeline_bubble.cpp
    rules/straggler.cpp
    rules/imbalance.cpp
    rules/comm_bound.cpp
    rules/launch_bound.cpp
    rules/host_bound.cpp
    rules/sync_stall.cpp
    rules/alloc_stall.cpp
    rules/load_stall.cpp
    rules/copy_bound.cpp
    rules/slow_steps.cpp
    rules/gpu_bound.cpp
)
