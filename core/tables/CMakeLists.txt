nsx_core_layer(nsx_tables USES nsx_compare SOURCES
    call_tables.cpp
    comm_tables.cpp
    comparison_tables.cpp
    kernel_tables.cpp
    memory_tables.cpp
    operation_tables.cpp
    overview_tables.cpp
    range_tables.cpp
    run_tables.cpp
    step_tables.cpp
    table.cpp
)
