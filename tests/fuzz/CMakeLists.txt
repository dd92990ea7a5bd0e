file(GLOB targets CONFIGURE_DEPENDS fuzz_*.cpp)
if(NOT NSX_FUZZ)
    # Compiled all the same, so that they cannot fall behind the code that they call.
    add_library(nsx_fuzz_targets OBJECT ${targets})
    target_link_libraries(nsx_fuzz_targets PRIVATE nsx_core)
    return()
endif()

# Only the parsers, since instrumenting the rest of core would triple the build.
set(parsers base/error base/format base/parallel base/text analysis/pattern_map analysis/window_choice import/leaf_decoder
    import/nccl_payload import/page_file import/page_scanner import/secrets import/side_files import/smi_csv
    import/sql_connection import/text_file)
list(TRANSFORM parsers REPLACE ".+" "${PROJECT_SOURCE_DIR}/core/\\0.cpp")
add_library(nsx_parsers STATIC ${parsers})
target_include_directories(nsx_parsers PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(nsx_parsers PUBLIC Qt6::Core Qt6::Sql nlohmann_json::nlohmann_json)

add_custom_target(fuzzers)
foreach(source IN LISTS targets)
    cmake_path(GET source STEM name)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE nsx_parsers)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name})
endforeach()
