# SPDX-License-Identifier: GPL-3.0-or-later
find_package(Qt6 REQUIRED COMPONENTS Test)

# Unoptimised, since the tests spend their time in the product and take longer to compile than to run.
add_compile_options(-O0)

add_library(nnscope_test_support STATIC)
nnscope_add_folders(nnscope_test_support support)
# Its main() stays an object of its own, which a program with another main() then does not pull in.
set_source_files_properties(support/suite.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
nnscope_use_qt(nnscope_test_support)
target_link_libraries(nnscope_test_support PUBLIC nnscope_views Qt6::Test)
target_compile_definitions(nnscope_test_support PUBLIC NNSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(nnscope_test_support PRIVATE <qcustomplot.h> <QtWidgets> <QtTest> <ranges> <span> <thread>)

# One program for each folder, and one CTest test for each tst_NAME.cpp in it, whose class is TestNAME in any case.
# Further arguments are properties of those tests.
function(nnscope_add_tests folder library)
    cmake_parse_arguments(PARSE_ARGV 2 with "" LAUNCHER PROPERTIES)
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/tst_*.cpp)
    if(NOT suites)
        return()
    endif()
    string(REPLACE / - program test-${folder})
    add_executable(${program})
    nnscope_add_folders(${program} ${folder})
    nnscope_use_qt(${program})
    target_link_libraries(${program} PRIVATE nnscope_test_support ${library})
    target_precompile_headers(${program} REUSE_FROM nnscope_test_support)
    foreach(suite IN LISTS suites)
        string(REGEX REPLACE ".*/tst_(.*)\\.cpp" "\\1" suite ${suite})
        add_test(NAME ${folder}/${suite} COMMAND ${with_LAUNCHER} $<TARGET_FILE:${program}> ${suite})
        set_tests_properties(${folder}/${suite} PROPERTIES TIMEOUT 600 ${with_PROPERTIES})
    endforeach()
endfunction()

nnscope_add_tests(decoder nnscope::decoder)
nnscope_add_tests(model nnscope_model)
nnscope_add_tests(model/analysis nnscope_model)
nnscope_add_tests(model/report nnscope_model)
nnscope_add_tests(model/runtimes nnscope_model)
nnscope_add_tests(views/graph nnscope_views)
nnscope_add_tests(views/panels nnscope_views)
nnscope_add_tests(views/timeline nnscope_views)
nnscope_add_tests(app nnscope_app)

# These take turns, because the runtime's socket has one fixed name.
nnscope_add_tests(live nnscope_app
    LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/live/run-suite PROPERTIES RESOURCE_LOCK gatord_namespace)
target_sources(test-live PRIVATE ../app/relay/sockets.cpp)
set_tests_properties(live/device PROPERTIES RUN_SERIAL ON)
find_library(ARMNN_LIBRARY armnn REQUIRED)
add_executable(armnn-producer live/producer/producer.cpp)
target_link_libraries(armnn-producer PRIVATE ${ARMNN_LIBRARY})
add_dependencies(test-live armnn-producer nnscope)

add_dependencies(test-app nnscope)

if(CMAKE_CXX_FLAGS MATCHES sanitize)
    target_compile_definitions(nnscope_test_support PUBLIC NNSCOPE_SANITIZED)
    add_subdirectory(threads)
else()
    # A sanitized library does not link into an ordinary program.
    add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check ${PROJECT_BINARY_DIR})
endif()

add_executable(bench)
nnscope_add_folders(bench bench)
nnscope_use_qt(bench)
target_link_libraries(bench PRIVATE nnscope_test_support nnscope_app)
target_precompile_headers(bench REUSE_FROM nnscope_test_support)
add_subdirectory(bench/live)

if(NNSCOPE_FUZZERS)
    add_subdirectory(fuzz)
endif()
