// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/export/chartwriter.h"

#include "model/base/error.h"
#include "model/files/outputfile.h"
#include "model/jobs/task.h"
#include "model/text/format.h"
#include "views/charts/plotstyle.h"

#include <QBuffer>
#include <QFileInfo>
#include <QGuiApplication>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>
#include <utility>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QCPPainter::PainterModes modesFor(bool vector)
{
    return QCPPainter::pmNonCosmetic | QCPPainter::pmNoCaching
        | (vector ? QCPPainter::pmVectorized : QCPPainter::pmDefault);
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

void paintAtOnce(ChartPicture& picture)
{
    while (!picture.paintWidgets()) { }
    picture.paintTheRest();
}

} // namespace

QSize pictureSize(const Chart& chart, const ChartOptions& options)
{
    if (options.size)
        return *options.size;
    constexpr int NarrowestNatural = 560;
    const int width = std::max(chart.bodySize.width() + 2 * ChartFrame::PictureMargin, NarrowestNatural);
    const QMargins margins = ChartFrame(chart, width, ChartFrame::Picture, options.title).margins();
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

ChartPicture::ChartPicture(Chart chart, const ChartOptions& options, QString format, QString path)
    : m_chart(std::move(chart))
    , m_options(options)
    , m_format(format.isEmpty() ? QFileInfo(path).suffix().toLower() : std::move(format))
    , m_path(std::move(path))
    , m_size(pictureSize(m_chart, options))
    , m_frame(m_chart, m_size.width(), ChartFrame::Picture, options.title)
{
    if (m_format == u"dot" && m_chart.asDot)
        return;
    if (m_format != u"png" && m_format != u"svg" && m_format != u"pdf")
        throw Error(u"Cannot tell the format of %1. End its name with .png, .svg or .pdf."_s.arg(m_path));
    if (m_format == u"png") {
        m_image = QImage(bitmapSize(m_chart, options), QImage::Format_RGB32);
        if (m_image.isNull())
            throw Error(u"There is not enough memory for this bitmap. Export it as SVG or PDF, or make it smaller."_s);
        m_image.fill(options.theme().background);
    }
    if (const QSize body = m_size.shrunkBy(m_frame.margins()); body.width() < 40 || body.height() < 20) {
        throw Error(u"A picture of %1×%2 leaves no room for the chart. Choose a larger size."_s.arg(m_size.width())
                        .arg(m_size.height()));
    }
}

bool ChartPicture::paintWidgets()
{
    constexpr int StripPixels = 4'000'000;
    if (m_chart.paintsOnAnyThread) {
        m_frame.recordLegend(modesFor(m_image.isNull()), m_options.theme());
        return true;
    }
    if (m_image.isNull())
        paint();
    else
        paintStrip(std::min(StripPixels / m_image.width(), m_image.height() - m_paintedHeight));
    return m_paintedHeight == m_image.height();
}

void ChartPicture::paintTheRest()
{
    if (m_chart.paintsOnAnyThread)
        paint();
}

void ChartPicture::paint()
{
    QBuffer output(&m_bytes);
    output.open(QIODevice::WriteOnly);
    if (m_format == u"png") {
        paintStrip(m_image.height());
    } else if (m_format == u"svg") {
        QSvgGenerator generator;
        prepareSvg(generator, output, m_size);
        paintOn(generator, 1);
    } else if (m_format == u"pdf") {
        paintPdf(output);
    } else {
        QStringList lines{m_frame.heading(), m_chart.partial, m_chart.subtitle, m_chart.coverage, m_chart.source};
        lines.removeAll(QString());
        output.write(m_chart.asDot(lines.join(u'\n')));
    }
}

void ChartPicture::paintStrip(int height)
{
    const int top = std::exchange(m_paintedHeight, m_paintedHeight + height);
    QImage strip(m_image.scanLine(top), m_image.width(), height, m_image.bytesPerLine(), m_image.format());
    paintOn(strip, static_cast<double>(m_image.width()) / m_size.width(), top);
}

void ChartPicture::paintOn(QPaintDevice& device, double scale, int top) const
{
    const bool vector = m_image.isNull();
    QCPPainter painter(&device);
    painter.setModes(modesFor(vector));
    painter.translate(0, -top);
    painter.scale(scale, scale);
    if (vector)
        painter.fillRect(QRect(QPoint(), m_size), m_options.theme().background);
    m_frame.paint(painter, m_size.height(), m_options.theme(), vector);
}

void ChartPicture::paintPdf(QIODevice& output) const
{
    constexpr double LargestPage = 14'400; // In points; PDF readers refuse more.
    const QSizeF points = QSizeF(m_size) * 72 / textResolution();
    const double scale = std::min(1.0, LargestPage / std::max(points.width(), points.height()));
    QPdfWriter writer(&output);
    writer.setTitle(m_frame.heading());
    writer.setCreator(u"nnscope"_s);
    writer.setResolution(textResolution());
    writer.setPageSize(QPageSize(points * scale, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOn(writer, scale);
}

void ChartPicture::write(const std::stop_token& stop) const
{
    QBuffer png;
    if (!m_image.isNull() && !(png.open(QIODevice::WriteOnly) && m_image.save(&png, "PNG")))
        throw Error(u"There is not enough memory to write this bitmap."_s);
    if (stop.stop_requested())
        return;
    OutputFile file(m_path);
    file.write(m_image.isNull() ? m_bytes : png.data());
    file.commit();
}

void ChartPicture::freeInBackground()
{
    // Any other chart may hold fonts, which must not outlive the application.
    Chart chart = m_chart.paintsOnAnyThread ? std::move(m_chart) : Chart();
    releaseInBackground(std::make_shared<std::tuple<Chart, QImage, QByteArray>>(std::move(chart), std::move(m_image),
                                                                                std::move(m_bytes)));
}

QImage renderChart(const Chart& chart, const ChartOptions& options)
{
    ChartPicture picture(chart, options, u"png"_s);
    paintAtOnce(picture);
    return picture.image();
}

SvgBody chartBodyAsSvg(const Chart& chart, QSize size, const Theme& theme)
{
    QBuffer picture;
    QSvgGenerator generator;
    prepareSvg(generator, picture, size);
    QCPPainter painter(&generator);
    painter.setModes(modesFor(true));
    painter.setFont(QGuiApplication::font());
    painter.setPen(theme.text);
    std::vector<ChartTarget> targets = paintChartBody(painter, chart, size, theme, true);
    painter.end();
    return {picture.data(), std::move(targets)};
}

void writeChart(const Chart& chart, const ChartOptions& options, const QString& path, QString format)
{
    ChartPicture picture(chart, options, std::move(format), path);
    paintAtOnce(picture);
    picture.write();
}

} // namespace nnscope
