# The .zip: both programs with Qt and every other library that vcpkg built for them.
set(vcpkg "${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}")

qt_generate_deploy_script(TARGET nsys-llm-explorer OUTPUT_SCRIPT deploy CONTENT "
set(libraries [[${vcpkg}/bin]])
include([[${CMAKE_CURRENT_SOURCE_DIR}/deploy.cmake]])
")
install(SCRIPT "${deploy}" COMPONENT window)
install(FILES "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS}/qtbase_zh_CN.qm" DESTINATION translations
        COMPONENT window)

set(CMAKE_INSTALL_SYSTEM_RUNTIME_COMPONENT command)
include(InstallRequiredSystemLibraries)

file(GLOB notices RELATIVE "${vcpkg}/share" "${vcpkg}/share/*/copyright")
foreach(notice IN LISTS notices)
    string(REPLACE / . name "${notice}")
    install(FILES "${vcpkg}/share/${notice}" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/bundled" RENAME "${name}"
            COMPONENT window)
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
string(REGEX MATCH "^[^-]+" architecture "${VCPKG_TARGET_TRIPLET}")
set(CPACK_SYSTEM_NAME windows-${architecture})
include(CPack)
