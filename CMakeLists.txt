cmake_minimum_required(VERSION 3.22...3.24)
project(nsys-llm-explorer VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Explains Nsight Systems and PyTorch profiler traces of LLM workloads")

option(NSX_WINDOW "Build the window as well as the command" ON)
option(NSX_TESTS "Build the tests" ON)
option(NSX_FUZZ "Build the libFuzzer targets, with clang" OFF)
option(NSX_PRECOMPILED_HEADERS "Precompile the library headers; clang-tidy cannot read gcc's" ON)
option(NSX_WARNINGS_ARE_ERRORS "Fail the build on a compiler warning" OFF)
set(NSX_SANITIZERS "" CACHE STRING "The value of -fsanitize=, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
include(GNUInstallDirs)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Sql)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
if(NSX_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets PrintSupport LinguistTools)
    include(cmake/QCustomPlot.cmake)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The sloppiness lets ccache work with precompiled headers.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${CCACHE}")
endif()

if(MSVC)
    add_compile_options(/W4 /utf-8 /bigobj $<$<BOOL:${NSX_WARNINGS_ARE_ERRORS}>:/WX>)
else()
    # A fused multiply-add rounds differently, so a report made on Arm would differ from one made on x86-64.
    add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                        $<$<BOOL:${NSX_WARNINGS_ARE_ERRORS}>:-Werror>)
endif()
if(WIN32)
    enable_language(RC)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    # Each program brings its own manifest.
    add_link_options($<$<BOOL:${MSVC}>:/MANIFEST:NO>)
endif()
if(NSX_SANITIZERS)
    add_compile_options(-fsanitize=${NSX_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${NSX_SANITIZERS})
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

# Unpacks a bundled archive of traces, again whenever it changes.
function(nsx_unpack archive destination)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${archive}")
    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${destination}")
endfunction()

# Beside bin/ in the build folder, as in an installation.
set(NSX_SAMPLES "${PROJECT_BINARY_DIR}/share/nsys-llm-explorer/samples")
nsx_unpack("${PROJECT_SOURCE_DIR}/resources/samples/samples.tar.xz" "${NSX_SAMPLES}")

include(cmake/Layers.cmake)
include(cmake/Programs.cmake)
add_subdirectory(core)
if(NSX_WINDOW)
    add_subdirectory(widgets)
endif()
add_subdirectory(app)
if(NSX_TESTS OR NSX_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
if(NSX_TESTS)
    enable_testing()
    add_subdirectory(tests)
    if(NSX_WINDOW)
        add_subdirectory(tests/bench)
    endif()
endif()
add_subdirectory(packaging)
