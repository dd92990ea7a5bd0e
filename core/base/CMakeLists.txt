nsx_core_layer(nsx_base USES Qt6::Core Threads::Threads nlohmann_json::nlohmann_json SOURCES
    error.cpp
    format.cpp
    limits.cpp
    message.cpp
    parallel.cpp
    platform.cpp
    text.cpp
    containers/block.cpp
    containers/packed_column.cpp
    files/input_file.cpp
    files/temporary.cpp
    files/text_file.cpp
)
target_compile_definitions(nsx_base PUBLIC NSX_VERSION="${PROJECT_VERSION}")
