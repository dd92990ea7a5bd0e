set(CMAKE_AUTOMOC ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(nsx_explorer STATIC ${sources})
target_link_libraries(nsx_explorer PUBLIC nsx_widgets nsx_command_line)
nsx_precompile(nsx_explorer <QtWidgets>)

add_executable(nsys-llm-explorer WIN32 main.cpp)
target_link_libraries(nsys-llm-explorer PRIVATE nsx_explorer)
