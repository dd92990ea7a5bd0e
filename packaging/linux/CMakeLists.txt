# Writes the man page and the completion while installing, so that an ordinary build never has to run the programs.
function(nsx_install_help name program component)
    set(generated "${CMAKE_CURRENT_BINARY_DIR}/help")
    install(CODE "execute_process(COMMAND python3 [[${CMAKE_CURRENT_SOURCE_DIR}/convert_help.py]]
                                  [[${program}]] ${PROJECT_VERSION} [[${generated}]] COMMAND_ERROR_IS_FATAL ANY)"
            COMPONENT ${component})
    install(FILES "${generated}/${name}.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT ${component})
    install(FILES "${generated}/${name}" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
            COMPONENT ${component})
endfunction()

# The capture script finds its W&B helper beside its real path, so they stay together and bin/ gets a link.
set(capture "${PROJECT_SOURCE_DIR}/packaging/capture")
install(DIRECTORY "${capture}" DESTINATION "${shared_data}" USE_SOURCE_PERMISSIONS COMPONENT command
        PATTERN __pycache__ EXCLUDE PATTERN .mypy_cache EXCLUDE)
file(RELATIVE_PATH data_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}")
file(CREATE_LINK "${data_from_bin}/nsys-llm-explorer/capture/nsys-llm-capture"
     "${CMAKE_CURRENT_BINARY_DIR}/nsys-llm-capture" SYMBOLIC)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/nsys-llm-capture" TYPE BIN COMPONENT command)

nsx_install_help(nsys-llm-capture "${capture}/nsys-llm-capture" command)
nsx_install_help(nsys-llm-explain "$<TARGET_FILE:nsys-llm-explain>" command)

if(NSX_WINDOW)
    nsx_install_help(nsys-llm-explorer "$<TARGET_FILE:nsys-llm-explorer>" window)
    install(FILES nsys-llm-explorer.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT window)
    install(FILES org.nsys_llm_explorer.Explorer.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo"
            COMPONENT window)
    set(icon "${PROJECT_SOURCE_DIR}/resources/icons/nsys-llm-explorer")
    install(FILES "${icon}.svg" DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" COMPONENT window)
    install(FILES "${icon}.png" DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps" COMPONENT window)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "nsys-llm-explorer maintainers")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_DEB_COMPONENT_INSTALL ON)
# Unless a lone component is named, CPack ignores its name and dependencies.
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# Qt loads its plugins at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME nsys-llm-explain)
set(CPACK_DEBIAN_COMMAND_PACKAGE_DEPENDS libqt6sql6-sqlite)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SUGGESTS python3)
set(CPACK_DEBIAN_COMMAND_DESCRIPTION "The command that writes reports, the capture script with its Slurm jobs, and
sample traces. It needs no display.")

# Debian 12 has the xcb plugin in libqt6gui6; qt6-qpa-plugins brings that and the remaining platform plugins.
set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME nsys-llm-explorer)
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS "nsys-llm-explain (= ${PROJECT_VERSION}), qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_WINDOW_PACKAGE_RECOMMENDS "fonts-noto-cjk, qt6-translations-l10n")
set(CPACK_DEBIAN_WINDOW_DESCRIPTION "The window: a verdict, a timeline of every rank, findings, tables, and the
comparison of two runs.")

include(CPack)
