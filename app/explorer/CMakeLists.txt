set(CMAKE_AUTOMOC ON)

add_library(nsx_explorer STATIC
    language.cpp
    main_window.cpp
    run_pane.cpp
    samples.cpp
    sweep_page.cpp
    tab_room.cpp
    workspace.cpp
    commands/command_set.cpp
    commands/file_commands.cpp
    commands/menus.cpp
    commands/palette.cpp
    commands/place_commands.cpp
    commands/timeline_commands.cpp
    controls/class_switch.cpp
    controls/folder_dialog.cpp
    controls/lit_histogram.cpp
    controls/loading_picture.cpp
    controls/main_tool_bar.cpp
    controls/model_dialog.cpp
    controls/progress_strip.cpp
    controls/search_box.cpp
    controls/subject_switch.cpp
    controls/window_chip.cpp
    session/file_watcher.cpp
    session/open_run.cpp
    session/open_sweep.cpp
    session/preferences.cpp
    session/saved_view.cpp
    session/saved_view_file.cpp
    session/session.cpp
    session/view_link.cpp
    tabs/comparison_tabs.cpp
    tabs/host_code_tab.cpp
    tabs/model_parts.cpp
    tabs/report_tab.cpp
    tabs/run_tabs.cpp
    tabs/selection_tab.cpp
    tabs/session_tabs.cpp
    tabs/table_tab.cpp
    tabs/what_if_tab.cpp
)
nsx_expose(nsx_explorer app/explorer)
target_link_libraries(nsx_explorer PUBLIC nsx_widgets nsx_command_line)
nsx_reuse_precompiled(nsx_explorer nsx_widgets_base)

file(GLOB translations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/translations/*.ts")
qt_add_translation(compiled_translations ${translations} OPTIONS -silent)
qt_add_resources(nsx_explorer translations PREFIX /translations BASE "${CMAKE_CURRENT_BINARY_DIR}"
                 FILES ${compiled_translations})
add_custom_target(update_translations
                  COMMAND Qt6::lupdate -locations none -no-obsolete -I . core widgets app -ts ${translations}
                  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
qt_add_resources(nsx_explorer icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources"
                 FILES "${PROJECT_SOURCE_DIR}/resources/icons/nsys-llm-explorer.png")

nsx_add_program(nsys-llm-explorer WIN32 main.cpp)
target_link_libraries(nsys-llm-explorer PRIVATE nsx_explorer)
