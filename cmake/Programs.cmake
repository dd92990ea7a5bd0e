# add_executable, and on Windows the icon and the manifest. The manifest makes UTF-8 the code page of the arguments and
# of the paths that zlib and the C library open.
function(nsx_add_program target)
    add_executable(${target} ${ARGN})
    if(WIN32)
        set(resources "${PROJECT_SOURCE_DIR}/packaging/windows/program.rc")
        target_sources(${target} PRIVATE "${resources}")
        set_source_files_properties("${resources}" PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}")
    endif()
endfunction()
