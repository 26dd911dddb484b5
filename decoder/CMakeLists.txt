# SPDX-License-Identifier: GPL-3.0-or-later
add_library(nnscope_decoder STATIC)
add_library(nnscope::decoder ALIAS nnscope_decoder)
nnscope_add_folders(nnscope_decoder . report)
target_compile_features(nnscope_decoder PUBLIC cxx_std_20)
target_include_directories(nnscope_decoder PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
