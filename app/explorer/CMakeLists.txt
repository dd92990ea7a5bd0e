set(CMAKE_AUTOMOC ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(nsx_explorer STATIC ${sources})
target_link_libraries(nsx_explorer PUBLIC nsx_widgets nsx_command_line)
nsx_precompile(nsx_explorer <QtWidgets>)

file(GLOB translations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/translations/*.ts")
qt_add_translation(compiled_translations ${translations} OPTIONS -silent)
qt_add_resources(nsx_explorer translations PREFIX /translations BASE "${CMAKE_CURRENT_BINARY_DIR}"
                 FILES ${compiled_translations})
add_custom_target(update_translations
                  COMMAND Qt6::lupdate -locations none -no-obsolete -I . core widgets app -ts ${translations}
                  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
qt_add_resources(nsx_explorer icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources"
                 FILES "${PROJECT_SOURCE_DIR}/resources/icons/nsys-llm-explorer.png")

add_executable(nsys-llm-explorer WIN32 main.cpp)
target_link_libraries(nsys-llm-explorer PRIVATE nsx_explorer)
