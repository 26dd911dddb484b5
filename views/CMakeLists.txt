# SPDX-License-Identifier: GPL-3.0-or-later
add_library(nnscope_views STATIC)
nnscope_add_unit(nnscope_views timeline charts export trend)
nnscope_add_unit(nnscope_views graph common compare inspector panels)
nnscope_add_unit(nnscope_views page)
nnscope_use_qt(nnscope_views)
target_link_libraries(nnscope_views
    PUBLIC nnscope_model Qt6::Widgets Qt6::PrintSupport Qt6::Svg QCustomPlot::QCustomPlot)
target_precompile_headers(nnscope_views PRIVATE <qcustomplot.h> <QtWidgets> <ranges> <span> <thread>)

find_path(BOOTSTRAP_ICONS_DIR pin-angle.svg PATH_SUFFIXES share/bootstrap-icons/svg REQUIRED)
set(icons
    arrow-clockwise
    arrow-left-right
    arrows-collapse
    arrows-expand
    arrows-fullscreen
    bar-chart
    bar-chart-steps
    book
    box-arrow-right
    box-arrow-up-right
    box-seam
    card-text
    chevron-left
    chevron-right
    clipboard
    clock-history
    collection
    diagram-3
    download
    exclamation-triangle
    eye
    eye-slash
    file-earmark-plus
    filetype-csv
    filetype-html
    filetype-json
    fire
    folder2-open
    graph-up
    grid-1x2
    image
    info-circle
    keyboard
    lightbulb
    list-nested
    palette
    pencil
    pin-angle
    play-circle
    plug
    search
    sliders
    sort-down
    speedometer2
    sticky
    stop-circle
    table
    trash
    x-lg
    zoom-in
    zoom-out
)
list(TRANSFORM icons REPLACE ".+" "${BOOTSTRAP_ICONS_DIR}/\\0.svg")
qt_add_resources(nnscope_views icons PREFIX /icons BASE ${BOOTSTRAP_ICONS_DIR} FILES ${icons})

set(page head.html page.css page.js)
list(TRANSFORM page PREPEND ${PROJECT_SOURCE_DIR}/resources/page/)
qt_add_resources(nnscope_views page PREFIX /page BASE ${PROJECT_SOURCE_DIR}/resources/page FILES ${page})
