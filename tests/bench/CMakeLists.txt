# SPDX-License-Identifier: GPL-3.0-or-later
add_subdirectory(live)

add_executable(bench)
nnscope_add_folders(bench .)
nnscope_use_qt(bench)
target_link_libraries(bench PRIVATE nnscope_test_support nnscope_app)
target_precompile_headers(bench REUSE_FROM nnscope_test_support)
