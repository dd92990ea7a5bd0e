nsx_core_layer(nsx_tables USES nsx_compare SOURCES
    call_tree_table.cpp
    catalog.cpp
    comparison_tables.cpp
    contents.cpp
    leads.cpp
    row_order.cpp
    table.cpp
    table_input.cpp
    charts/counter_series.cpp
    charts/layer_strips.cpp
    charts/roofline.cpp
    charts/waterfall.cpp
    sweep/plot.cpp
    sweep/sweep_charts.cpp
    sweep/sweep_table.cpp
)

# The catalog. Tables that share a section, a tab or an object in report.json stand there in this order.
nsx_register(nsx_tables HEADER core/tables/catalog.h LIST tableFamilies TYPE TableFamily SOURCES
    families/overview_tables.cpp
    families/replay_tables.cpp
    families/model_tables.cpp
    families/step_tables.cpp
    families/kernel_tables.cpp
    families/call_tables.cpp
    families/copy_tables.cpp
    families/operation_tables.cpp
    families/allocation_tables.cpp
    families/range_tables.cpp
    families/operator_tables.cpp
    families/function_tables.cpp
    families/comm_tables.cpp
    families/run_tables.cpp
    families/suspect_tables.cpp
)
