nsx_core_layer(nsx_report USES nsx_tables nsx_timeline nsx_output SOURCES
    analysis_json.cpp
    comparison_report.cpp
    document.cpp
    model_pictures.cpp
    outlooks.cpp
    pictures.cpp
    replay_pictures.cpp
    report.cpp
    summary_sections.cpp
    table_sections.cpp
    formats/html.cpp
    formats/markdown.cpp
    formats/svg.cpp
    formats/table_files.cpp
)
