add_library(nsx_command_line STATIC command_line.cpp)
nsx_expose(nsx_command_line app/command_line.h)
target_link_libraries(nsx_command_line PUBLIC nsx_core)

add_executable(nsys-llm-explain cli/main.cpp cli/terminal_progress.cpp)
nsx_expose(nsys-llm-explain app/cli)
target_link_libraries(nsys-llm-explain PRIVATE nsx_command_line)

if(NSX_WINDOW)
    add_subdirectory(explorer)
endif()
