set(CMAKE_AUTOMOC ON)

file(GLOB sources CONFIGURE_DEPENDS base/* timeline/* panels/* models/*)
add_library(nsx_widgets STATIC ${sources})
target_link_libraries(nsx_widgets PUBLIC nsx_core Qt6::Widgets PRIVATE nsx_charts)
nsx_precompile(nsx_widgets <QtWidgets>)

# A library of its own, since QCustomPlot's header takes long to parse and only these sources may include it.
file(GLOB sources CONFIGURE_DEPENDS charts/*)
add_library(nsx_charts STATIC ${sources})
target_compile_definitions(nsx_charts PRIVATE QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(nsx_charts PRIVATE nsx_widgets Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
nsx_precompile(nsx_charts <qcustomplot.h>)
