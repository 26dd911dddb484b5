// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/export/chartwriter.h"

#include "model/base/error.h"
#include "model/files/outputfile.h"
#include "model/text/format.h"

#include <QBuffer>
#include <QFileInfo>
#include <QGuiApplication>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <qcustomplot.h>

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Places the title, subtitle and legend around the body of a picture of a given width.
class ChartFrame {
public:
    static constexpr int Margin = 16;
    static constexpr int NarrowestNatural = 560;

    ChartFrame(const Chart& chart, int width)
        : m_chart(chart)
        , m_width(std::max(1, width - 2 * Margin))
    {
        m_titleFont.setPixelSize(17);
        m_titleFont.setBold(true);
        m_noteFont.setPixelSize(12);
        wrapSubtitle();
        placeLegend();
    }

    int above() const { return Margin + TitleHeight + static_cast<int>(m_subtitle.size()) * LineHeight + Gap; }
    int below() const { return Margin + (m_legend.empty() ? 0 : Gap + m_legend.back().place.y() + LineHeight); }

    void paint(QPainter& painter, int height, const Theme& theme) const
    {
        painter.setFont(m_titleFont);
        painter.setPen(theme.text);
        painter.drawText(Margin, Margin + 16,
                         QFontMetrics(m_titleFont).elidedText(printable(m_chart.title), Qt::ElideMiddle, m_width));
        painter.setFont(m_noteFont);
        painter.setPen(theme.mutedText);
        int baseline = Margin + TitleHeight + Ascent;
        for (const QString& line : m_subtitle) {
            painter.drawText(Margin, baseline, line);
            baseline += LineHeight;
        }
        painter.setPen(theme.text);
        for (const PlacedEntry& entry : m_legend) {
            const QPoint corner = entry.place + QPoint(Margin, height - below() + Gap);
            painter.fillRect(corner.x(), corner.y() + 2, Swatch, Swatch, entry.color);
            painter.drawText(corner.x() + Swatch + 6, corner.y() + Ascent, entry.label);
        }
    }

private:
    static constexpr int TitleHeight = 24;
    static constexpr int LineHeight = 17;
    static constexpr int Ascent = 12;
    static constexpr int Gap = 10;
    static constexpr int Swatch = 12;
    static constexpr int MostLines = 4;

    struct PlacedEntry {
        QPoint place;
        QColor color;
        QString label;
    };

    void wrapSubtitle()
    {
        const QFontMetrics metrics(m_noteFont);
        for (const QString& word : printable(m_chart.subtitle).split(u' ', Qt::SkipEmptyParts)) {
            const bool continues = !m_subtitle.isEmpty()
                && (m_subtitle.size() == MostLines
                    || metrics.horizontalAdvance(m_subtitle.last() + u' ' + word) <= m_width);
            if (continues)
                m_subtitle.last() += u' ' + word;
            else
                m_subtitle << word;
        }
        for (QString& line : m_subtitle)
            line = metrics.elidedText(line, Qt::ElideRight, m_width);
    }

    void placeLegend()
    {
        const QFontMetrics metrics(m_noteFont);
        QPoint place;
        for (const LegendEntry& entry : m_chart.legend) {
            const QString label = metrics.elidedText(printable(entry.label), Qt::ElideMiddle, m_width - 2 * Swatch);
            const int width = Swatch + 6 + metrics.horizontalAdvance(label);
            if (place.x() > 0 && place.x() + width > m_width)
                place = {0, place.y() + LineHeight};
            if (place.y() == MostLines * LineHeight) {
                const auto rest = static_cast<std::int64_t>(m_chart.legend.size() - m_legend.size());
                m_legend.push_back({place, Qt::transparent, u"and %1 more"_s.arg(formatCount(rest))});
                return;
            }
            m_legend.push_back({place, entry.color, label});
            place.rx() += width + Margin;
        }
    }

    const Chart& m_chart;
    int m_width;
    QFont m_titleFont;
    QFont m_noteFont;
    QStringList m_subtitle;
    std::vector<PlacedEntry> m_legend;
};

QRect bodyOfPicture(const ChartFrame& frame, QSize size)
{
    const QRect body =
        QRect(QPoint(), size).adjusted(ChartFrame::Margin, frame.above(), -ChartFrame::Margin, -frame.below());
    if (body.width() < 40 || body.height() < 20) {
        throw Error(u"A picture of %1×%2 leaves no room for the chart. Choose a larger size."_s.arg(size.width())
                        .arg(size.height()));
    }
    return body;
}

void paintPicture(QPaintDevice& device, const Chart& chart, const ChartOptions& options, double scale, bool vector)
{
    const QSize size = pictureSize(chart, options);
    const ChartFrame frame(chart, size.width());
    const QRect body = bodyOfPicture(frame, size);

    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, vector);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.scale(scale, scale);
    painter.fillRect(QRect(QPoint(), size), options.theme().background);

    painter.save();
    painter.translate(body.topLeft());
    painter.setClipRect(QRect(QPoint(), body.size()));
    painter.setFont(QGuiApplication::font());
    painter.setPen(options.theme().text);
    chart.paintBody(painter, body.size(), vector);
    painter.restore();

    frame.paint(painter, size.height(), options.theme());
}

// Text is laid out with the screen's font metrics, so a vector file must turn points into pixels as the screen does.
int textResolution()
{
    return qRound(QFontMetricsF(QGuiApplication::font()).fontDpi());
}

void writeSvg(QIODevice& output, const Chart& chart, const ChartOptions& options)
{
    const QSize size = pictureSize(chart, options);
    QSvgGenerator generator;
    generator.setOutputDevice(&output);
    generator.setResolution(textResolution());
    generator.setSize(size);
    generator.setViewBox(QRect(QPoint(), size));
    // Qt 6.4 writes the title without escaping it, so it cannot hold a name.
    generator.setTitle(u"Chart"_s);
    generator.setDescription(u"Made with nnscope"_s);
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
    const int width = std::max(chart.bodySize.width() + 2 * ChartFrame::Margin, ChartFrame::NarrowestNatural);
    const ChartFrame frame(chart, width);
    return {width, frame.above() + std::max(chart.bodySize.height(), 20) + frame.below()};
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

void writeChart(const Chart& chart, const ChartOptions& options, const QString& path)
{
    const QString format = QFileInfo(path).suffix().toLower();
    QBuffer picture;
    picture.open(QIODevice::WriteOnly);
    if (format == u"png")
        renderChart(chart, options).save(&picture, "PNG");
    else if (format == u"svg")
        writeSvg(picture, chart, options);
    else if (format == u"pdf")
        writePdf(picture, chart, options);
    else
        throw Error(u"Cannot tell the format of %1. End its name with .png, .svg or .pdf."_s.arg(path));

    OutputFile file(path);
    file.write(picture.data());
    file.commit();
}

void paintPlot(QCustomPlot& plot, QPainter& painter, QSize size)
{
    // paintPicture() makes every painter that a chart is given.
    plot.toPainter(static_cast<QCPPainter*>(&painter), size.width(), size.height());
}

} // namespace nnscope
