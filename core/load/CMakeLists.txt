nsx_core_layer(nsx_load USES nsx_import nsx_analysis SOURCES
    load.cpp
)
