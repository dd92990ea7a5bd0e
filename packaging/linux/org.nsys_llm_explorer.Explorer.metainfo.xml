<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.nsys_llm_explorer.Explorer</id>
  <name>nsys-llm-explorer</name>
  <summary>Explore and explain Nsight Systems and PyTorch traces of LLM workloads</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <developer_name>nsys-llm-explorer maintainers</developer_name>
  <description>
    <p>
      Opens an Nsight Systems or PyTorch trace of an LLM workload on its verdict: where the time of a step goes, which range is at
      fault, and what to try next. It shows a timeline of every rank, compares two runs, and exports a report.
    </p>
  </description>
  <launchable type="desktop-id">nsys-llm-explorer.desktop</launchable>
  <provides>
    <binary>nsys-llm-explorer</binary>
  </provides>
  <releases>
    <release version="0.2.0" date="2026-12-30"/>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
