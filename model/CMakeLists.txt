# SPDX-License-Identifier: GPL-3.0-or-later
add_library(nnscope_model STATIC)
# Every folder counts, so that a new reader needs no line here.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS LIST_DIRECTORIES true *)
list(FILTER folders EXCLUDE REGEX "\\.[a-z]+$")
nnscope_add_folders(nnscope_model ${folders})
nnscope_use_qt(nnscope_model)
# Packing a TimeRange into a vector register goes through memory, and stalls the path that every execution takes.
target_compile_options(nnscope_model PRIVATE -fno-tree-slp-vectorize)
target_link_libraries(nnscope_model PUBLIC nnscope::decoder Qt6::Core Qt6::Network Threads::Threads tsl::robin_map)
target_link_libraries(nnscope_model PRIVATE LibArchive::LibArchive simdjson::simdjson)
target_include_directories(nnscope_model SYSTEM PUBLIC ${FLATBUFFERS_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR})
target_precompile_headers(nnscope_model PRIVATE <QtCore> <ranges> <span> <thread>)
