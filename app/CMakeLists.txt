add_library(nsx_command_line STATIC command_line.cpp swept_run.cpp)
nsx_expose(nsx_command_line app/command_line.h app/swept_run.h)
target_link_libraries(nsx_command_line PUBLIC nsx_core)

nsx_add_program(nsys-llm-explain cli/main.cpp cli/sweep_command.cpp cli/terminal_output.cpp)
nsx_expose(nsys-llm-explain app/cli)
target_link_libraries(nsys-llm-explain PRIVATE nsx_command_line)

if(NSX_WINDOW)
    add_subdirectory(explorer)
endif()
