# SPDX-License-Identifier: GPL-3.0-or-later
add_library(nnscope_model STATIC)
nnscope_add_unit(nnscope_model trace base files jobs text formats/companion formats/join)
nnscope_add_unit(nnscope_model analysis analysis/blocks analysis/compare analysis/findings analysis/graph analysis/trend)
nnscope_add_unit(nnscope_model document document/items live report)
# By itself, since a large unit would change how the path of every execution is inlined.
nnscope_add_unit(nnscope_model formats/armnn/capture)
nnscope_add_unit(nnscope_model formats/armnn formats/armnn/join formats/armnn/report)
nnscope_add_unit(nnscope_model formats/armnn/parser)
# Every other folder of formats counts, so that a new one needs no line here.
file(GLOB others CONFIGURE_DEPENDS LIST_DIRECTORIES true formats/*)
list(FILTER others EXCLUDE REGEX "(\\.[a-z]+|/armnn|/companion|/join)$")
nnscope_add_unit(nnscope_model formats ${others})
nnscope_use_qt(nnscope_model)
# Packing a TimeRange into a vector register goes through memory, and stalls the path that every execution takes.
target_compile_options(nnscope_model PRIVATE -fno-tree-slp-vectorize)
# Otherwise position-independent code inlines nothing that a .cpp file defines for others.
target_compile_options(nnscope_model PRIVATE -fno-semantic-interposition)
target_link_libraries(nnscope_model PUBLIC nnscope::decoder Qt6::Core Qt6::Network Threads::Threads tsl::robin_map)
target_link_libraries(nnscope_model PRIVATE LibArchive::LibArchive ZLIB::ZLIB simdjson::simdjson)
target_include_directories(nnscope_model SYSTEM PUBLIC ${FLATBUFFERS_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR})
target_include_directories(nnscope_model SYSTEM PRIVATE ${BOOST_MATH_INCLUDE_DIR})
target_precompile_headers(nnscope_model PRIVATE <QtCore> <ranges> <span> <thread>)
