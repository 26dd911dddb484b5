# SPDX-License-Identifier: GPL-3.0-or-later

# Gives TARGET every source file in the FOLDERS that follow. A unity build compiles them as one unit, because Qt's
# headers and templates cost far more than our own code does. File-local names must therefore differ within a unit.
function(nnscope_add_unit target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(folder IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        file(GLOB found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        list(APPEND sources ${found})
    endforeach()
    string(MAKE_C_IDENTIFIER ${ARGV1} group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()

function(nnscope_use_qt target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    # With Ninja, CMake 3.25 does not run moc for a header that was added to a folder unless this file is gone.
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
    target_compile_definitions(${target} PRIVATE QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII)
endfunction()
