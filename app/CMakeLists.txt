# SPDX-License-Identifier: GPL-3.0-or-later

# Everything but main(), so that the tests drive the real window.
add_library(nnscope_app STATIC)
nnscope_add_unit(nnscope_app commands live window)
nnscope_use_qt(nnscope_app)
target_link_libraries(nnscope_app PUBLIC nnscope_views)
target_precompile_headers(nnscope_app REUSE_FROM nnscope_views)

add_executable(nnscope main.cpp)
nnscope_use_qt(nnscope)
target_link_libraries(nnscope PRIVATE nnscope_app)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS NNSCOPE_VERSION="${PROJECT_VERSION}")
install(TARGETS nnscope)

add_subdirectory(relay)
add_dependencies(nnscope nnscope-relay)
