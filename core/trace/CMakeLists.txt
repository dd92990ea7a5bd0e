nsx_core_layer(nsx_trace USES nsx_base SOURCES
    call_index.cpp
    linking.cpp
    name_pool.cpp
    rank_drafts.cpp
    run_name.cpp
    side_files.cpp
    sketch.cpp
    smi_gpu.cpp
    stacks.cpp
    stream_order.cpp
    trace.cpp
    trace_builder.cpp
    waiting_threads.cpp
)
