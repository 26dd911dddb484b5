# SPDX-License-Identifier: GPL-3.0-or-later
add_library(nnscope_decoder STATIC)
add_library(nnscope::decoder ALIAS nnscope_decoder)
nnscope_add_unit(nnscope_decoder .)
target_compile_features(nnscope_decoder PUBLIC cxx_std_20)
# Otherwise position-independent code inlines nothing that a .cpp file defines for others.
target_compile_options(nnscope_decoder PRIVATE -fno-semantic-interposition)
target_include_directories(nnscope_decoder PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

# The installed headers are a promise to other programs. The rest of this folder can change freely.
set_target_properties(nnscope_decoder PROPERTIES EXPORT_NAME decoder)
install(FILES commands.h records.h streamdecoder.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/nnscope/decoder)
install(TARGETS nnscope_decoder EXPORT nnscope INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT nnscope NAMESPACE nnscope:: FILE nnscope-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/nnscope)
