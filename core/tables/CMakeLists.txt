nsx_core_layer(nsx_tables USES nsx_compare SOURCES
    call_tree_table.cpp
    catalog.cpp
    comparison_tables.cpp
    contents.cpp
    counter_series.cpp
    layer_strips.cpp
    leads.cpp
    roofline.cpp
    row_order.cpp
    table.cpp
    table_input.cpp
    waterfall.cpp
    sweep/plot.cpp
    sweep/sweep_charts.cpp
    sweep/sweep_table.cpp
)

# The catalog. Tables that share a section, a tab or an object in report.json stand there in this order.
nsx_register(nsx_tables HEADER core/tables/catalog.h LIST tableFamilies TYPE TableFamily SOURCES
    overview_tables.cpp
    replay_tables.cpp
    model_tables.cpp
    step_tables.cpp
    kernel_tables.cpp
    call_tables.cpp
    copy_tables.cpp
    operation_tables.cpp
    allocation_tables.cpp
    range_tables.cpp
    operator_tables.cpp
    function_tables.cpp
    comm_tables.cpp
    run_tables.cpp
    suspect_tables.cpp
)
