// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/export/chartwriter.h"

#include "model/base/error.h"
#include "model/files/outputfile.h"
#include "model/text/format.h"
#include "views/charts/chartframe.h"
#include "views/charts/plotstyle.h"

#include <QBuffer>
#include <QFileInfo>
#include <QGuiApplication>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void setModes(QCPPainter& painter, bool vector)
{
    painter.setMode(QCPPainter::pmVectorized, vector);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.setMode(QCPPainter::pmNoCaching);
}

void paintPicture(QPaintDevice& device, const Chart& chart, const ChartOptions& options, double scale, bool vector)
{
    const QSize size = pictureSize(chart, options);
    const ChartFrame frame(chart, size.width());
    if (const QSize body = size.shrunkBy(frame.margins()); body.width() < 40 || body.height() < 20) {
        throw Error(u"A picture of %1×%2 leaves no room for the chart. Choose a larger size."_s.arg(size.width())
                        .arg(size.height()));
    }

    QCPPainter painter(&device);
    setModes(painter, vector);
    painter.scale(scale, scale);
    frame.paint(painter, size.height(), options.theme(), vector);
}

// Text is laid out with the screen's font metrics, so a vector file must turn points into pixels as the screen does.
int textResolution()
{
    return qRound(QFontMetricsF(QGuiApplication::font()).fontDpi());
}

void prepareSvg(QSvgGenerator& generator, QIODevice& output, QSize size)
{
    generator.setOutputDevice(&output);
    generator.setResolution(textResolution());
    generator.setSize(size);
    generator.setViewBox(QRect(QPoint(), size));
    // Qt 6.4 writes the title without escaping it, so it cannot hold a name.
    generator.setTitle(u"Chart"_s);
    generator.setDescription(u"Made with nnscope"_s);
}

void writeSvg(QIODevice& output, const Chart& chart, const ChartOptions& options)
{
    QSvgGenerator generator;
    prepareSvg(generator, output, pictureSize(chart, options));
    paintPicture(generator, chart, options, 1, true);
}

void writePdf(QIODevice& output, const Chart& chart, const ChartOptions& options)
{
    constexpr double LargestPage = 14'400; // In points; PDF readers refuse more.
    const QSizeF points = QSizeF(pictureSize(chart, options)) * 72 / textResolution();
    const double scale = std::min(1.0, LargestPage / std::max(points.width(), points.height()));
    QPdfWriter writer(&output);
    writer.setTitle(chart.title);
    writer.setCreator(u"nnscope"_s);
    writer.setResolution(textResolution());
    writer.setPageSize(QPageSize(points * scale, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintPicture(writer, chart, options, scale, true);
}

} // namespace

QSize pictureSize(const Chart& chart, const ChartOptions& options)
{
    if (options.size)
        return *options.size;
    constexpr int NarrowestNatural = 560;
    const int width = std::max(chart.bodySize.width() + 2 * ChartFrame::PictureMargin, NarrowestNatural);
    const QMargins margins = ChartFrame(chart, width).margins();
    return {width, margins.top() + std::max(chart.bodySize.height(), 20) + margins.bottom()};
}

QSize bitmapSize(const Chart& chart, const ChartOptions& options)
{
    constexpr double SmallestLegibleScale = 0.5;
    const QSizeF size = pictureSize(chart, options);
    const double largestScale = std::min(MaxBitmapSide / std::max(size.width(), size.height()),
                                         std::sqrt(MaxBitmapPixels / (size.width() * size.height())));
    if (options.scale > largestScale && (options.size || largestScale < SmallestLegibleScale)) {
        throw Error(u"A picture of %1×%2 pixels is too large for a bitmap, which can have %3 a side and %4 in all. "
                    "Export it as SVG or PDF, or choose a smaller size or scale."_s.arg(
                        formatCount(qRound64(size.width() * options.scale)),
                        formatCount(qRound64(size.height() * options.scale)), formatCount(MaxBitmapSide),
                        formatCount(MaxBitmapPixels)));
    }
    return (size * std::min(options.scale, largestScale)).toSize().expandedTo({1, 1});
}

QImage renderChart(const Chart& chart, const ChartOptions& options)
{
    QImage image(bitmapSize(chart, options), QImage::Format_RGB32);
    if (image.isNull())
        throw Error(u"There is not enough memory for this bitmap. Export it as SVG or PDF, or make it smaller."_s);
    image.fill(options.theme().background);
    const double scale = static_cast<double>(image.width()) / pictureSize(chart, options).width();
    paintPicture(image, chart, options, scale, false);
    return image;
}

QByteArray chartBodyAsSvg(const Chart& chart, QSize size, const Theme& theme)
{
    QBuffer picture;
    QSvgGenerator generator;
    prepareSvg(generator, picture, size);
    QCPPainter painter(&generator);
    setModes(painter, true);
    painter.setFont(QGuiApplication::font());
    painter.setPen(theme.text);
    paintChartBody(painter, chart, size, theme, true);
    painter.end();
    return picture.data();
}

void writeChart(const Chart& chart, const ChartOptions& options, const QString& path, QString format)
{
    if (format.isEmpty())
        format = QFileInfo(path).suffix().toLower();
    QBuffer picture;
    picture.open(QIODevice::WriteOnly);
    if (format == u"png")
        renderChart(chart, options).save(&picture, "PNG");
    else if (format == u"svg")
        writeSvg(picture, chart, options);
    else if (format == u"pdf")
        writePdf(picture, chart, options);
    else if (format == u"dot" && chart.asDot)
        picture.write(chart.asDot(QStringList{chart.title, chart.partial, chart.subtitle, chart.source}.join(u'\n')));
    else
        throw Error(u"Cannot tell the format of %1. End its name with .png, .svg or .pdf."_s.arg(path));

    OutputFile file(path);
    file.write(picture.data());
    file.commit();
}

} // namespace nnscope
