file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(nsx_core STATIC ${sources})
target_include_directories(nsx_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(nsx_core PUBLIC NSX_VERSION="${PROJECT_VERSION}")
target_link_libraries(nsx_core PUBLIC Qt6::Core Threads::Threads nlohmann_json::nlohmann_json PRIVATE Qt6::Sql ZLIB::ZLIB)
nsx_precompile(nsx_core <QFile> <QHash> <QRegularExpression> <QStringList>)

file(GLOB rules CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/*.json")
qt_add_resources(nsx_core rules PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${rules})
