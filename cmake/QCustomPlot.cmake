# QCustomPlot has no CMake files of its own, so each system provides it in another way. This makes `nsx_qcustomplot`.
set(NSX_QCUSTOMPLOT_SOURCE "" CACHE PATH "A folder with qcustomplot.cpp and qcustomplot.h, to use in place of a library")

function(nsx_compile_qcustomplot folder)
    add_library(nsx_qcustomplot STATIC "${folder}/qcustomplot.cpp" "${folder}/qcustomplot.h")
    # Its warnings are not ours to mend, and it predates C++20.
    set_target_properties(nsx_qcustomplot PROPERTIES AUTOMOC ON COMPILE_OPTIONS -w CXX_STANDARD 17)
    target_include_directories(nsx_qcustomplot SYSTEM PUBLIC "${folder}")
    target_link_libraries(nsx_qcustomplot PUBLIC Qt6::PrintSupport)
endfunction()

if(NSX_QCUSTOMPLOT_SOURCE)
    nsx_compile_qcustomplot("${NSX_QCUSTOMPLOT_SOURCE}")
elseif(VCPKG_TOOLCHAIN)
    find_package(unofficial-qcustomplot CONFIG REQUIRED)
    add_library(nsx_qcustomplot ALIAS unofficial::qcustomplot::qcustomplot)
elseif(APPLE)
    # Homebrew has no formula for it.
    include(FetchContent)
    FetchContent_Declare(qcustomplot URL https://www.qcustomplot.com/release/2.1.1/QCustomPlot.tar.gz
        URL_HASH SHA512=2e49a9b3f7ab03bcd580e5f3c3ae0d5e8c57d3ccce0ceed9862cde7ea23e2f3672a963af988be60e504cb5aa50bc462e4b28acf577eae41cc6fea2802642dc19)
    FetchContent_MakeAvailable(qcustomplot)
    nsx_compile_qcustomplot("${qcustomplot_SOURCE_DIR}")
else()
    # As Debian packages it.
    find_package(QCustomPlotQt6 REQUIRED)
    add_library(nsx_qcustomplot INTERFACE)
    target_compile_definitions(nsx_qcustomplot INTERFACE QCUSTOMPLOT_USE_LIBRARY)
    target_link_libraries(nsx_qcustomplot INTERFACE Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
endif()
