foreach(layer base trace import analysis load findings compare timeline tables output report)
    add_subdirectory(${layer})
endforeach()

add_library(nsx_core INTERFACE)
target_link_libraries(nsx_core INTERFACE nsx_load nsx_report)
