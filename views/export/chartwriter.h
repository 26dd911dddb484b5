// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chartframe.h"

#include <QImage>

/// Turns a Chart into a picture. The window and the command line both go through here.
namespace nnscope {

constexpr int MaxBitmapSide = 30'000;
constexpr std::int64_t MaxBitmapPixels = 64'000'000;

/// 16:9. At SlideScale it fills a screen of 1920 by 1080 pixels, with text large enough to be read in a room.
constexpr QSize SlideSize(960, 540);
constexpr double SlideScale = 2;
constexpr int MaxTop = 500;

/// Of the whole picture, in logical pixels.
QSize pictureSize(const Chart& chart, const ChartOptions& options);

/// The size that renderChart() gives. A picture at its natural size shrinks to fit a bitmap while its text stays
/// legible. Throws Error, which names the way out, if it cannot fit.
QSize bitmapSize(const Chart& chart, const ChartOptions& options);

/// A picture that is made in steps, so that a window's GUI thread does only what takes a widget. All its calls throw
/// Error, and all but paintWidgets() may come from any thread.
class ChartPicture {
public:
    /// `format` is `png`, `svg`, `pdf`, or for a graph `dot`. If it is empty, the suffix of the path tells.
    ChartPicture(Chart chart, const ChartOptions& options, QString format, QString path = {});
    ChartPicture(const ChartPicture&) = delete;
    ChartPicture& operator=(const ChartPicture&) = delete;

    /// Call this until it returns true. Each call paints one strip of a large bitmap, and so is soon over.
    bool paintWidgets();
    void paintTheRest();

    const Chart& chart() const { return m_chart; }

    /// Null unless it is a PNG.
    const QImage& image() const { return m_image; }

    /// It goes to an OutputFile at the path, unless stopped.
    void write(const std::stop_token& stop = {}) const;

    /// The last call that a window makes. Freeing a large bitmap or graph would hold it up.
    void freeInBackground();

private:
    void paint();
    void paintStrip(int height);
    void paintOn(QPaintDevice& device, double scale, int top = 0) const;
    void paintPdf(QIODevice& output) const;

    Chart m_chart;
    ChartOptions m_options;
    QString m_format;
    QString m_path;
    QSize m_size;
    ChartFrame m_frame;
    QImage m_image;
    int m_paintedHeight = 0;
    QByteArray m_bytes; ///< Of the other formats.
};

/// This and writeChart() take all the steps at once.
QImage renderChart(const Chart& chart, const ChartOptions& options);

struct SvgBody {
    QByteArray svg;
    std::vector<ChartTarget> targets;
};

/// The body alone as an SVG file, for a page that sets the words around it itself.
SvgBody chartBodyAsSvg(const Chart& chart, QSize size, const Theme& theme);

/// Writes PNG, SVG, PDF or for a graph DOT, as `format` says in lower case, or else the suffix. It goes to an
/// OutputFile. Throws Error.
void writeChart(const Chart& chart, const ChartOptions& options, const QString& path, QString format = {});

} // namespace nnscope
