# SPDX-License-Identifier: GPL-3.0-or-later
# Also a project of its own, so that a cross build needs nothing but a compiler.
cmake_minimum_required(VERSION 3.16)
project(nnscope-relay LANGUAGES CXX)

# The relay is copied to devices and must be static, which rules out the sanitizers that the rest may be built with.
foreach(flags CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS)
    string(REGEX REPLACE "-f(no-)?sanitize[^ ]*" "" ${flags} "${${flags}}")
endforeach()

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
add_executable(nnscope-relay
    attach.cpp channel.cpp daemon.cpp devicereading.cpp files.cpp main.cpp processes.cpp runner.cpp runtime.cpp
    sampler.cpp sockets.cpp spool.cpp workfolder.cpp
    ${root}/decoder/commands.cpp ${root}/model/live/packetsorter.cpp)
target_compile_features(nnscope-relay PRIVATE cxx_std_20)
target_include_directories(nnscope-relay PRIVATE ${root})
target_compile_options(nnscope-relay PRIVATE -fno-sanitize=all -pthread -ffunction-sections -Wno-psabi)
target_link_options(nnscope-relay PRIVATE -fno-sanitize=all -pthread -static -s -Wl,--gc-sections)
install(TARGETS nnscope-relay)
