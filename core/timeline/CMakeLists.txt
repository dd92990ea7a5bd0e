nsx_core_layer(nsx_timeline USES nsx_analysis SOURCES
    chrome_trace.cpp
    counter_row.cpp
    details.cpp
    highlight.cpp
    lane_builder.cpp
    overview.cpp
    row.cpp
    sampling.cpp
    timeline.cpp
    lanes/idle_gaps.cpp
    lanes/projection.cpp
)
