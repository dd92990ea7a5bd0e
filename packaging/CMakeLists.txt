# Two components, so that a cluster node can have the command without any window library.
set(shared_data "${CMAKE_INSTALL_DATADIR}/nsys-llm-explorer")

function(nsx_install_program program component)
    install(TARGETS ${program} COMPONENT ${component})
    set(documents "${CMAKE_INSTALL_DATADIR}/doc/${program}")
    install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" linux/copyright DESTINATION "${documents}" COMPONENT ${component})
endfunction()

nsx_install_program(nsys-llm-explain command)
install(DIRECTORY "${NSX_SAMPLES}" DESTINATION "${shared_data}" COMPONENT command)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/nsys-llm-explain"
        COMPONENT command)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CONTRIBUTING.md"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/nsys-llm-explain"
        COMPONENT command)
if(NSX_WINDOW)
    nsx_install_program(nsys-llm-explorer window)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(linux)
elseif(WIN32 AND NSX_WINDOW AND VCPKG_TOOLCHAIN)
    add_subdirectory(windows)
endif()
