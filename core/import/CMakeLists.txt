nsx_core_layer(nsx_import USES nsx_trace SOURCES
    byte_stream.cpp
    import.cpp
    importer.cpp
    run_files.cpp
    source_paths.cpp
    sweep/job_files.cpp
    sweep/run_list.cpp
    sweep/stored_report.cpp
    nsys/callchain_reader.cpp
    nsys/export_file.cpp
    nsys/export_reader.cpp
    nsys/file_probe.cpp
    nsys/gpu_reader.cpp
    nsys/host_reader.cpp
    nsys/memory_need.cpp
    nsys/metrics_reader.cpp
    nsys/nccl_payload.cpp
    nsys/nccl_reader.cpp
    nsys/nsys_export.cpp
    nsys/nsys_source.cpp
    nsys/nvtx_reader.cpp
    nsys/python_stacks.cpp
    nsys/read_context.cpp
    nsys/target_reader.cpp
    pytorch/block_cutter.cpp
    pytorch/block_parser.cpp
    pytorch/event_decoder.cpp
    pytorch/event_fields.cpp
    pytorch/event_stream.cpp
    pytorch/event_values.cpp
    pytorch/frame_names.cpp
    pytorch/gpu_events.cpp
    pytorch/host_events.cpp
    pytorch/json_bounds.cpp
    pytorch/json_probe.cpp
    pytorch/pytorch_file.cpp
    pytorch/pytorch_source.cpp
    pytorch/trace_keys.cpp
    pytorch/trace_reader.cpp
    side_files/secrets.cpp
    side_files/side_files.cpp
    side_files/smi_csv.cpp
    sqlite/database_copy.cpp
    sqlite/database_header.cpp
    sqlite/leaf_decoder.cpp
    sqlite/page_file.cpp
    sqlite/page_scanner.cpp
    sqlite/sql_connection.cpp
)
target_link_libraries(nsx_import PRIVATE Qt6::Sql simdjson::simdjson ZLIB::ZLIB)

# The formats. The first also answers for a file that none recognises or resembles.
nsx_register(nsx_import HEADER core/import/importer.h LIST formats TYPE Format SOURCES
    nsys/nsys_importer.cpp
    pytorch/pytorch_importer.cpp
)
