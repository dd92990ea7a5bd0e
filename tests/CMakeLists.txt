find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

set(NSX_FIXTURES "${CMAKE_CURRENT_BINARY_DIR}/data")
file(GLOB archives CONFIGURE_DEPENDS data/*.tar.xz)
foreach(archive IN LISTS archives)
    nsx_unpack("${archive}" "${NSX_FIXTURES}")
endforeach()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
if(NOT MSVC)
    # The work is done in the libraries under test, so optimising the tests would only slow the build.
    add_compile_options(-O0)
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(nsx_test_support STATIC ${support})
set_target_properties(nsx_test_support PROPERTIES UNITY_BUILD ${NSX_PRECOMPILED_HEADERS})
nsx_expose(nsx_test_support tests)
target_link_libraries(nsx_test_support PUBLIC nsx_core Qt6::Test PRIVATE Qt6::Sql)
target_compile_definitions(nsx_test_support PRIVATE NSX_FIXTURES="${NSX_FIXTURES}" NSX_SAMPLES="${NSX_SAMPLES}"
                           NSX_TESTS="${CMAKE_CURRENT_SOURCE_DIR}" NSX_COMMAND="$<TARGET_FILE:nsys-llm-explain>")

# Makes a program of each source that matches SOURCES, at any depth. The first precompiles HEADERS for them all.
function(nsx_add_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;LIBRARIES;HEADERS;ENVIRONMENT")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_SOURCES})
    if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # It rests on signals, ulimit and XDG_CACHE_HOME.
        list(FILTER sources EXCLUDE REGEX "/test_command_process\\.cpp$")
    endif()
    set(first "")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        nsx_add_program(${name} "${source}")
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        target_link_libraries(${name} PRIVATE nsx_test_support ${arg_LIBRARIES})
        if(name MATCHES "^test_(command|window|golden|released)")
            add_dependencies(${name} nsys-llm-explain)
        endif()
        if(NOT first)
            set(first ${name})
            nsx_precompile(${name} ${arg_HEADERS})
        else()
            nsx_reuse_precompiled(${name} ${first})
        endif()
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${arg_ENVIRONMENT}")
    endforeach()
endfunction()

nsx_add_tests(SOURCES core/test_*.cpp app/cli/test_*.cpp golden/test_*.cpp released/test_released_names.cpp
              HEADERS <QtCore> <QTest> <nlohmann/json.hpp> <random>)
add_custom_target(renew_goldens COMMAND "${CMAKE_COMMAND}" -E env NSX_RENEW_GOLDENS=1 $<TARGET_FILE:test_golden> VERBATIM)
if(NSX_WINDOW)
    nsx_add_tests(SOURCES app/explorer/test_*.cpp widgets/test_*.cpp released/test_released_files.cpp
                  LIBRARIES nsx_explorer
                  HEADERS <QtWidgets> <QTest> <nlohmann/json.hpp> <random>
                  ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    add_dependencies(test_window_saving nsys-llm-explorer)
    add_dependencies(test_released_files nsys-llm-explorer)
    target_compile_definitions(test_window_language PRIVATE NSX_SOURCES="${PROJECT_SOURCE_DIR}"
                               NSX_LUPDATE="$<TARGET_FILE:Qt6::lupdate>")
endif()

# The capture script runs where the GPUs are.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    add_test(NAME test_capture COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/capture/test_capture.py")
endif()
