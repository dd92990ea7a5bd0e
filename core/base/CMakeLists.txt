nsx_core_layer(nsx_base USES Qt6::Core Threads::Threads nlohmann_json::nlohmann_json SOURCES
    block.cpp
    error.cpp
    format.cpp
    input_file.cpp
    limits.cpp
    message.cpp
    packed_column.cpp
    parallel.cpp
    platform.cpp
    temporary.cpp
    text.cpp
    text_file.cpp
)
target_compile_definitions(nsx_base PUBLIC NSX_VERSION="${PROJECT_VERSION}")
