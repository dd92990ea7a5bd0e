# Runs while installing, after both programs are in place. `libraries` is the folder of vcpkg's DLLs.
set(bin "${QT_DEPLOY_PREFIX}/${QT_DEPLOY_BIN_DIR}")
set(window "${bin}/nsys-llm-explorer.exe")
set(command "${bin}/nsys-llm-explain.exe")
qt_deploy_runtime_dependencies(EXECUTABLE "${window}" ADDITIONAL_EXECUTABLES "${command}"
                               GENERATE_QT_CONF NO_TRANSLATIONS NO_COMPILER_RUNTIME)

# windeployqt leaves out libraries that are not Qt's, such as the SQLite that its plugin loads.
file(GLOB_RECURSE plugins "${QT_DEPLOY_PREFIX}/${QT_DEPLOY_PLUGINS_DIR}/*.dll")
# A DLL that is found twice is beside the programs already.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${window}" "${command}" MODULES ${plugins} DIRECTORIES ${libraries}
     PRE_EXCLUDE_REGEXES "^(api|ext)-ms-" POST_EXCLUDE_REGEXES "[/\\][Ss]ystem32[/\\]"
     RESOLVED_DEPENDENCIES_VAR needed CONFLICTING_DEPENDENCIES_PREFIX twice)
file(COPY ${needed} DESTINATION "${bin}")
