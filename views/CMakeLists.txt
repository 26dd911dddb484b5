# SPDX-License-Identifier: GPL-3.0-or-later
add_library(nnscope_views STATIC)
nnscope_add_folders(nnscope_views charts common compare export graph inspector panels timeline)
nnscope_use_qt(nnscope_views)
target_link_libraries(nnscope_views
    PUBLIC nnscope_model Qt6::Widgets Qt6::PrintSupport Qt6::Svg QCustomPlot::QCustomPlot)
target_precompile_headers(nnscope_views PRIVATE <qcustomplot.h> <QtWidgets> <ranges> <span> <thread>)
