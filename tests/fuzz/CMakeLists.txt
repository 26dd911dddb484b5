# SPDX-License-Identifier: GPL-3.0-or-later

# They need clang and the `sanitize` preset. As tests they only replay the inputs that are kept here.
foreach(reader capture report model litert onnx onnxruntime)
    add_executable(fuzz-${reader} fuzz_${reader}.cpp)
    target_link_libraries(fuzz-${reader} PRIVATE nnscope_model)
    target_compile_definitions(fuzz-${reader} PRIVATE NNSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_options(fuzz-${reader} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz/${reader} COMMAND fuzz-${reader} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${reader})
endforeach()
