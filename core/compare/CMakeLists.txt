nsx_core_layer(nsx_compare USES nsx_findings SOURCES
    alignment.cpp
    bridge.cpp
    comparison.cpp
    comparison_tasks.cpp
    fairness.cpp
    model_pair.cpp
    narrative.cpp
    settings.cpp
    sweep/run_settings.cpp
    sweep/run_summary.cpp
    sweep/scaling_limit.cpp
    sweep/series.cpp
    sweep/sweep.cpp
    sweep/sweep_tasks.cpp
    sweep/sweep_verdict.cpp
    sweep/sweep_warnings.cpp
)
