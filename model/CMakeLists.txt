# SPDX-License-Identifier: GPL-3.0-or-later
add_library(nnscope_model STATIC)
nnscope_add_unit(nnscope_model trace base companion files jobs join text)
nnscope_add_unit(nnscope_model analysis compare export findings graph trend)
nnscope_add_unit(nnscope_model document items live)
# By itself, since a large unit would change how the path of every execution is inlined.
nnscope_add_unit(nnscope_model readers/armnn/capture)
nnscope_add_unit(nnscope_model readers/armnn readers/armnn/report)
# Every other folder of readers counts, so that a new one needs no line here.
file(GLOB others CONFIGURE_DEPENDS LIST_DIRECTORIES true readers/*)
list(FILTER others EXCLUDE REGEX "(\\.[a-z]+|/armnn)$")
nnscope_add_unit(nnscope_model readers ${others})
nnscope_use_qt(nnscope_model)
# Packing a TimeRange into a vector register goes through memory, and stalls the path that every execution takes.
target_compile_options(nnscope_model PRIVATE -fno-tree-slp-vectorize)
# Otherwise position-independent code inlines nothing that a .cpp file defines for others.
target_compile_options(nnscope_model PRIVATE -fno-semantic-interposition)
target_link_libraries(nnscope_model PUBLIC nnscope::decoder Qt6::Core Qt6::Network Threads::Threads tsl::robin_map)
target_link_libraries(nnscope_model PRIVATE LibArchive::LibArchive ZLIB::ZLIB simdjson::simdjson)
target_include_directories(nnscope_model SYSTEM PUBLIC ${FLATBUFFERS_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR})
target_precompile_headers(nnscope_model PRIVATE <QtCore> <ranges> <span> <thread>)
