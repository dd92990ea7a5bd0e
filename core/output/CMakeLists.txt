nsx_core_layer(nsx_output USES nsx_base SOURCES
    output.cpp
    ownership.cpp
)
# Only to ask whether a file is a trace.
target_link_libraries(nsx_output PRIVATE nsx_import)
