// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/export/chartwriter.h"

#include "model/base/error.h"
#include "model/files/outputfile.h"
#include "model/text/format.h"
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
        const QFontMetrics metrics(m_noteFont);
        const QString subtitle = chart.partial.isEmpty() ? chart.subtitle : chart.partial + u' ' + chart.subtitle;
        m_subtitle = metrics.elidedText(printable(subtitle), Qt::ElideRight, MostLines * m_width);
        if (!m_subtitle.isEmpty())
            m_subtitleHeight = metrics.boundingRect(0, 0, m_width, 0, Qt::TextWordWrap, m_subtitle).height() + 2;
        fitLegend(metrics);
    }

    int above() const { return Margin + TitleHeight + m_subtitleHeight + Gap; }
    int below() const { return Margin + (m_legend.empty() ? 0 : Gap + legendHeight()); }

    void paint(QCPPainter& painter, int height, const Theme& theme) const
    {
        painter.setFont(m_titleFont);
        painter.setPen(theme.text);
        const QString title = m_chart.partial.isEmpty() ? m_chart.title : m_chart.title + u" (partial)"_s;
        painter.drawText(Margin, Margin + 16,
                         QFontMetrics(m_titleFont).elidedText(printable(title), Qt::ElideMiddle, m_width));
        painter.setFont(m_noteFont);
        painter.setPen(theme.mutedText);
        painter.drawText(QRect(Margin, Margin + TitleHeight, m_width, m_subtitleHeight),
                         Qt::TextWordWrap | Qt::TextDontClip, m_subtitle);
        if (m_legend.empty())
            return;
        painter.translate(Margin, height - below() + Gap);
        paintLegend(painter, theme);
    }

private:
    static constexpr int TitleHeight = 24;
    static constexpr int LineHeight = 18;
    static constexpr int Gap = 10;
    static constexpr int Icon = 16;
    static constexpr int AroundLabel = Icon + 4 + Margin;
    static constexpr int MostLines = 4;

    int legendHeight() const { return static_cast<int>((m_legend.size() + m_columns - 1) / m_columns) * LineHeight; }

    /// One line if it can be, and otherwise columns as wide as the widest entry.
    void fitLegend(const QFontMetrics& metrics)
    {
        int widest = 1;
        int inOneLine = 0;
        for (const LegendEntry& entry : m_chart.legend) {
            m_legend.push_back(
                {entry.color, metrics.elidedText(printable(entry.label), Qt::ElideMiddle, m_width - AroundLabel)});
            const int width = AroundLabel + metrics.horizontalAdvance(m_legend.back().label);
            widest = std::max(widest, width);
            inOneLine += width;
        }
        m_columns = std::max<std::size_t>(inOneLine <= m_width ? m_legend.size() : m_width / widest, 1);
        if (const std::size_t most = MostLines * m_columns; m_legend.size() > most) {
            m_legend.resize(most + 1);
            m_legend.back() = {Qt::transparent, u"and %1 more"_s.arg(formatCount(std::ssize(m_chart.legend) - most))};
        }
    }

    void paintLegend(QCPPainter& painter, const Theme& theme) const
    {
        QCustomPlot plot;
        plot.setBackground(Qt::NoBrush);
        fixMargins(plot, {});
        plot.xAxis->setVisible(false);
        plot.yAxis->setVisible(false);
        plot.axisRect()->insetLayout()->setInsetAlignment(0, Qt::AlignLeft | Qt::AlignTop);
        plot.axisRect()->insetLayout()->setMargins({});
        QCPLegend& legend = *plot.legend;
        legend.setVisible(true);
        legend.setFillOrder(QCPLegend::foColumnsFirst);
        legend.setWrap(static_cast<int>(m_columns));
        legend.setMargins({});
        legend.setRowSpacing(LineHeight - Icon);
        legend.setColumnSpacing(Margin);
        legend.setIconSize(Icon, Icon);
        legend.setIconTextPadding(4);
        legend.setBorderPen(Qt::NoPen);
        legend.setBrush(Qt::NoBrush);
        legend.setFont(m_noteFont);
        legend.setTextColor(theme.text);
        for (const LegendEntry& entry : m_legend)
            addBars(plot, entry.color, 1)->setName(entry.label);
        plot.toPainter(&painter, m_width + Margin, legendHeight() + Margin);
    }

    const Chart& m_chart;
    int m_width;
    QFont m_titleFont;
    QFont m_noteFont;
    QString m_subtitle;
    int m_subtitleHeight = 0;
    std::vector<LegendEntry> m_legend;
    std::size_t m_columns = 1;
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
    painter.setMode(QCPPainter::pmNoCaching);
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
    else
        throw Error(u"Cannot tell the format of %1. End its name with .png, .svg or .pdf."_s.arg(path));

    OutputFile file(path);
    file.write(picture.data());
    file.commit();
}

} // namespace nnscope
