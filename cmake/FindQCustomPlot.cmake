# SPDX-License-Identifier: GPL-3.0-or-later
# Gives QCustomPlot::QCustomPlot, built for Qt 6. Debian and Fedora name it differently, and only Fedora has a .pc file.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(PC_QCustomPlot QUIET qcustomplot-qt6)
endif()
find_library(QCustomPlot_LIBRARY NAMES qcustomplot-qt6 QCustomPlotQt6 HINTS ${PC_QCustomPlot_LIBRARY_DIRS})
find_path(QCustomPlot_INCLUDE_DIR qcustomplot.h HINTS ${PC_QCustomPlot_INCLUDE_DIRS})

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(QCustomPlot REQUIRED_VARS QCustomPlot_LIBRARY QCustomPlot_INCLUDE_DIR)

add_library(QCustomPlot::QCustomPlot UNKNOWN IMPORTED)
set_target_properties(QCustomPlot::QCustomPlot PROPERTIES
    IMPORTED_LOCATION ${QCustomPlot_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${QCustomPlot_INCLUDE_DIR}
    INTERFACE_LINK_LIBRARIES "Qt6::Widgets;Qt6::PrintSupport")
