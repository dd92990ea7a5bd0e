nsx_core_layer(nsx_findings USES nsx_analysis SOURCES
    cost.cpp
    explanation.cpp
    finding.cpp
    fixes.cpp
    inquiry.cpp
    model_summary.cpp
    plan.cpp
    ruled_out.cpp
    scenario_choices.cpp
    statement.cpp
    step_doubt.cpp
    verdict.cpp
    warnings.cpp
    evidence/function_evidence.cpp
    evidence/host_finding.cpp
    evidence/host_work.cpp
    evidence/slow_step_evidence.cpp
    evidence/stall_summary.cpp
    opportunities/survey.cpp
)

# The rules. Their order matters: each sees only the time that those before it have left.
nsx_register(nsx_findings HEADER core/findings/rules/rules.h LIST rules TYPE Rule PREFIX find SOURCES
    rules/cpu_throttled.cpp
    rules/pipeline_bubble.cpp
    rules/late_start.cpp
    rules/straggler.cpp
    rules/late_hosts.cpp
    rules/imbalance.cpp
    rules/comm_bound.cpp
    rules/profiler_overhead.cpp
    rules/gil_contention.cpp
    rules/graph_rebuild.cpp
    rules/graph_miss.cpp
    rules/launch_bound.cpp
    rules/host_bound.cpp
    rules/sync_stall.cpp
    rules/alloc_stall.cpp
    rules/load_stall.cpp
    rules/copy_bound.cpp
    rules/slow_steps.cpp
    rules/slowdown.cpp
    rules/prefill_interference.cpp
    rules/gpu_bound.cpp
)

# The opportunities. Each sees only the kernels that those before it have left.
nsx_register(nsx_findings HEADER core/findings/opportunities/survey.h LIST opportunityRules TYPE OpportunityRule PREFIX find SOURCES
    opportunities/precision.cpp
    opportunities/unfused_attention.cpp
    opportunities/fusion.cpp
    opportunities/below_peak.cpp
)
