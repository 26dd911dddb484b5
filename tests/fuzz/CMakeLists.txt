# SPDX-License-Identifier: GPL-3.0-or-later

# It needs clang and the `sanitize` preset. As tests it only replays the inputs that are kept here.
add_executable(fuzz)
nnscope_add_unit(fuzz .)
target_link_libraries(fuzz PRIVATE nnscope_model)
target_compile_definitions(fuzz PRIVATE NNSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
foreach(reader capture companion report model litert onnx onnxruntime etdump pte etrecord)
    add_test(NAME fuzz/${reader} COMMAND fuzz --${reader} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${reader})
endforeach()
