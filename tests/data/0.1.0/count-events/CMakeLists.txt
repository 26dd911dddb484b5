# SPDX-License-Identifier: GPL-3.0-or-later
cmake_minimum_required(VERSION 3.16)
project(count-events LANGUAGES CXX)

find_package(nnscope REQUIRED)
add_executable(count-events main.cpp)
target_link_libraries(count-events PRIVATE nnscope::decoder)
