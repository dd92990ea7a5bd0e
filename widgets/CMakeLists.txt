set(CMAKE_AUTOMOC ON)

add_library(nsx_widgets_base STATIC
    base/job.cpp
    base/labels.cpp
    base/theme.cpp
)
nsx_expose(nsx_widgets_base widgets/base)
target_link_libraries(nsx_widgets_base PUBLIC nsx_report Qt6::Widgets)
nsx_precompile(nsx_widgets_base <QtWidgets>)

# QCustomPlot's header takes long to parse, so only these sources may include it.
add_library(nsx_charts STATIC
    charts/activity_chart.cpp
    charts/budget_chart.cpp
    charts/chart.cpp
    charts/histogram_chart.cpp
    charts/lateness_chart.cpp
    charts/layer_time_chart.cpp
    charts/plot_chart.cpp
    charts/roofline_chart.cpp
    charts/scaling_chart.cpp
    charts/smi_chart.cpp
    charts/waterfall_chart.cpp
)
nsx_expose(nsx_charts widgets/charts)
target_link_libraries(nsx_charts PUBLIC nsx_widgets_base PRIVATE nsx_qcustomplot)
nsx_precompile(nsx_charts <qcustomplot.h>)

add_library(nsx_widgets STATIC
    navigation/command_palette.cpp
    navigation/key_list.cpp
    navigation/question_tabs.cpp
    navigation/welcome_page.cpp
    panels/banner.cpp
    panels/card.cpp
    panels/comparison_panel.cpp
    panels/explanation_panel.cpp
    panels/scenario_controls.cpp
    panels/selection_panel.cpp
    panels/side_panel.cpp
    panels/sweep_charts_panel.cpp
    panels/sweep_notes_panel.cpp
    panels/verdict_bar.cpp
    tables/cell_delegate.cpp
    tables/table_model.cpp
    tables/table_panel.cpp
    tables/table_view.cpp
    timeline/frame_painter.cpp
    timeline/lane_layout.cpp
    timeline/overlay_painter.cpp
    timeline/scene.cpp
    timeline/sketch_view.cpp
    timeline/step_strip.cpp
    timeline/timeline_input.cpp
    timeline/timeline_view.cpp
    timeline/track_painter.cpp
    timeline/viewport.cpp
    views/flame_graph_view.cpp
    views/layer_strip_view.cpp
    views/step_pair_view.cpp
)
nsx_expose(nsx_widgets widgets/navigation widgets/panels widgets/tables widgets/timeline widgets/views)
target_link_libraries(nsx_widgets PUBLIC nsx_charts)
nsx_reuse_precompiled(nsx_widgets nsx_widgets_base)
