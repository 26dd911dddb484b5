# SPDX-License-Identifier: GPL-3.0-or-later
add_executable(bench-live EXCLUDE_FROM_ALL livebench.cpp ${PROJECT_SOURCE_DIR}/app/relay/sockets.cpp)
target_compile_options(bench-live PRIVATE -O2)
target_link_libraries(bench-live PRIVATE nnscope::decoder Qt6::Core Threads::Threads)
add_dependencies(bench-live nnscope)
