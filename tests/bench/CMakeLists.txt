add_executable(nsys-llm-bench bench.cpp)
target_link_libraries(nsys-llm-bench PRIVATE nsx_explorer Qt6::Sql)
