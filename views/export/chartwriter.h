// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

#include <QImage>

/// Turns a Chart into a picture. The window and the command line both go through here.
namespace nnscope {

constexpr int MaxBitmapSide = 30'000;
constexpr std::int64_t MaxBitmapPixels = 64'000'000;

/// Of the whole picture, in logical pixels.
QSize pictureSize(const Chart& chart, const ChartOptions& options);

/// The size that renderChart() gives. A picture at its natural size shrinks to fit a bitmap while its text stays
/// legible. Throws Error, which names the way out, if it cannot fit.
QSize bitmapSize(const Chart& chart, const ChartOptions& options);

QImage renderChart(const Chart& chart, const ChartOptions& options);

/// The body alone as an SVG file, for a page that sets the words around it itself.
QByteArray chartBodyAsSvg(const Chart& chart, QSize size, const Theme& theme);

/// Writes PNG, SVG, PDF or for a graph DOT, as `format` says in lower case, or else the suffix. It goes to an
/// OutputFile. Throws Error.
void writeChart(const Chart& chart, const ChartOptions& options, const QString& path, QString format = {});

} // namespace nnscope
