nsx_core_layer(nsx_timeline USES nsx_analysis SOURCES
    chrome_trace.cpp
    counter_row.cpp
    details.cpp
    highlight.cpp
    legible_span.cpp
    name_search.cpp
    overview.cpp
    row.cpp
    sampling.cpp
    timeline.cpp
    timeline_builder.cpp
    track_model.cpp
    lanes/idle_model.cpp
    lanes/lane_builder.cpp
    lanes/operation_model.cpp
    lanes/range_facts.cpp
    lanes/sample_model.cpp
)

# The lanes of a group, from the top down.
nsx_register(nsx_timeline HEADER core/timeline/lanes/lane_builder.h LIST laneFamilies TYPE LaneFamily PREFIX add SOURCES
    lanes/projected_lanes.cpp
    lanes/layer_lanes.cpp
    lanes/operation_lanes.cpp
    lanes/host_lanes.cpp
    lanes/counter_lanes.cpp
)
