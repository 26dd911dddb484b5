# SPDX-License-Identifier: GPL-3.0-or-later
find_package(Qt6 REQUIRED COMPONENTS Test)

# Unoptimised, since the tests spend their time in the product and take longer to compile than to run.
add_compile_options(-O0)
# Programs would get -fPIE, and could then not share the support library's precompiled header.
add_compile_options(-fPIC)

add_library(nnscope_test_support STATIC)
nnscope_add_unit(nnscope_test_support support)
# Its main() stays an object of its own, which a program with another main() then does not pull in.
set_source_files_properties(support/suite.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
nnscope_use_qt(nnscope_test_support)
target_link_libraries(nnscope_test_support PUBLIC nnscope_views Qt6::Test)
target_compile_definitions(nnscope_test_support PUBLIC NNSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(nnscope_test_support PRIVATE <qcustomplot.h> <QtWidgets> <QtTest> <ranges> <span> <thread>)

# The program test-NAME, from the folder NAME and any further FOLDERS, and one CTest test for each tst_SUITE.cpp in them,
# whose class is TestSUITE in any case.
function(nnscope_add_tests name library)
    cmake_parse_arguments(PARSE_ARGV 2 with "" LAUNCHER "FOLDERS;PROPERTIES")
    set(program test-${name})
    add_executable(${program})
    nnscope_add_unit(${program} ${name} ${with_FOLDERS})
    nnscope_use_qt(${program})
    target_link_libraries(${program} PRIVATE nnscope_test_support ${library})
    target_precompile_headers(${program} REUSE_FROM nnscope_test_support)
    foreach(folder IN LISTS name with_FOLDERS)
        file(GLOB suites CONFIGURE_DEPENDS ${folder}/tst_*.cpp)
        foreach(suite IN LISTS suites)
            string(REGEX REPLACE ".*/tst_(.*)\\.cpp" "\\1" suite ${suite})
            add_test(NAME ${folder}/${suite} COMMAND ${with_LAUNCHER} $<TARGET_FILE:${program}> ${suite})
            set_tests_properties(${folder}/${suite} PROPERTIES TIMEOUT 600 ${with_PROPERTIES})
        endforeach()
    endforeach()
endfunction()

nnscope_add_tests(model nnscope_model FOLDERS decoder model/analysis model/report model/runtimes)
nnscope_add_tests(views nnscope_views FOLDERS views/graph views/panels views/timeline)
nnscope_add_tests(app nnscope_app)

# These take turns, because the runtime's socket has one fixed name.
nnscope_add_tests(live nnscope_app
    LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/live/run-suite PROPERTIES RESOURCE_LOCK gatord_namespace)
target_sources(test-live PRIVATE ../app/relay/sockets.cpp)
find_library(ARMNN_LIBRARY armnn REQUIRED)
add_executable(armnn-producer live/producer/producer.cpp)
target_link_libraries(armnn-producer PRIVATE ${ARMNN_LIBRARY})
find_library(ARMNN_PARSER_LIBRARY armnnTfLiteParser REQUIRED)
add_executable(armnn-executenetwork live/producer/executenetwork.cpp)
target_link_libraries(armnn-executenetwork PRIVATE ${ARMNN_PARSER_LIBRARY} ${ARMNN_LIBRARY})
add_dependencies(test-live armnn-producer armnn-executenetwork nnscope)

add_dependencies(test-app nnscope)

if(CMAKE_CXX_FLAGS MATCHES sanitize)
    target_compile_definitions(nnscope_test_support PUBLIC NNSCOPE_SANITIZED)
    add_subdirectory(threads)
else()
    # A sanitized library does not link into an ordinary program.
    add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check ${PROJECT_BINARY_DIR})
    if(EXISTS /etc/debian_version)
        add_test(NAME download COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/download ${PROJECT_BINARY_DIR})
    endif()
endif()

add_executable(bench)
nnscope_add_unit(bench bench)
nnscope_use_qt(bench)
target_link_libraries(bench PRIVATE nnscope_test_support nnscope_app)
target_precompile_headers(bench REUSE_FROM nnscope_test_support)
add_subdirectory(bench/live)

if(NNSCOPE_FUZZERS)
    add_subdirectory(fuzz)
endif()
