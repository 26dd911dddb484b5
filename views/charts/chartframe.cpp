// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/chartframe.h"

#include "model/text/format.h"
#include "views/charts/plotstyle.h"

#include <QGuiApplication>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr int FrameLineHeight = 18;
constexpr int LegendIcon = 16;
constexpr int LegendGap = 16;
constexpr int AroundLegendLabel = LegendIcon + 4 + LegendGap;
constexpr int NoteFlags = Qt::TextWordWrap | Qt::TextDontClip;

} // namespace

std::vector<ChartTarget> paintChartBody(QCPPainter& painter, const Chart& chart, QSize size, const Theme& theme,
                                        bool vector)
{
    if (!chart.fillPlot)
        return chart.paintBody(painter, size, vector);
    QCustomPlot plot;
    stylePlot(plot, theme, 12);
    std::vector<ChartTarget> targets = chart.fillPlot(plot, size);
    plot.toPainter(&painter, size.width(), size.height());
    const auto pixelOf = [&](QPointF place) {
        return QPointF(plot.xAxis->coordToPixel(place.x()), plot.yAxis->coordToPixel(place.y()));
    };
    for (ChartTarget& target : targets)
        target.area = QRectF(pixelOf(target.area.topLeft()), pixelOf(target.area.bottomRight())).normalized();
    return targets;
}

ChartFrame::ChartFrame(const Chart& chart, int width, Use use, const std::optional<QString>& title)
    : m_chart(chart)
    , m_spacing(use == Picture ? Spacing{PictureMargin, 10, 4} : Spacing{6, 2, 2})
    , m_width(std::max(1, width - 2 * m_spacing.margin))
{
    m_noteFont.setPixelSize(12);
    const QFontMetrics metrics(m_noteFont);
    const auto heightOf = [&](const QString& text) {
        return text.isEmpty() ? 0 : metrics.boundingRect(0, 0, m_width, 0, Qt::TextWordWrap, text).height() + 2;
    };
    QString subtitle = chart.subtitle;
    if (use == Picture) {
        m_heading = printable(title.value_or(chart.heading()));
        subtitle = chart.notesUnder(title.value_or(chart.heading())).join(u" · ");
        fitHeading();
    }
    if (!chart.partial.isEmpty())
        subtitle.prepend(chart.partial + u' ');
    m_subtitle = metrics.elidedText(printable(subtitle), Qt::ElideRight, m_spacing.mostLines * m_width);
    m_subtitleHeight = heightOf(m_subtitle);
    m_source = metrics.elidedText(printable(chart.source), Qt::ElideMiddle, m_spacing.mostLines * m_width);
    if (use == Picture && !chart.coverage.isEmpty())
        m_source = (printable(chart.coverage) + u'\n' + m_source).trimmed();
    m_sourceHeight = heightOf(m_source);
    fitLegend(metrics);
}

void ChartFrame::fitHeading()
{
    if (m_heading.isEmpty())
        return;
    m_headingFont.setBold(true);
    m_headingFont.setPixelSize(20);
    if (QFontMetrics(m_headingFont).horizontalAdvance(m_heading) > m_width)
        m_headingFont.setPixelSize(17);
    const QFontMetrics metrics(m_headingFont);
    m_shownHeading = metrics.elidedText(m_heading, Qt::ElideRight, m_width * 5 / 2)
        + (m_chart.partial.isEmpty() ? QString() : u" (partial)"_s);
    m_headingHeight = metrics.boundingRect(0, 0, m_width, 0, headingFlags(), m_shownHeading).height() + 4;
}

// A name can be longer than a line.
int ChartFrame::headingFlags() const
{
    const QFontMetrics metrics(m_headingFont);
    const bool wordsFit = metrics.boundingRect(0, 0, m_width, 0, NoteFlags, m_shownHeading).width() <= m_width;
    return wordsFit ? NoteFlags : Qt::TextWrapAnywhere | Qt::TextDontClip;
}

QMargins ChartFrame::margins() const
{
    const auto withGap = [this](int height) { return height > 0 ? m_spacing.gap + height : 0; };
    return QMargins(0, m_headingHeight + m_subtitleHeight + m_spacing.gap, 0,
                    withGap(legendHeight()) + withGap(m_sourceHeight))
        + m_spacing.margin;
}

std::vector<ChartTarget> ChartFrame::paint(QCPPainter& painter, int height, const Theme& theme, bool vector) const
{
    const QRect whole(0, 0, m_width + 2 * m_spacing.margin, height);
    const QRect body = whole - margins();

    painter.save();
    painter.translate(body.topLeft());
    painter.setClipRect(QRect(QPoint(), body.size()));
    painter.setFont(QGuiApplication::font());
    painter.setPen(theme.text);
    std::vector<ChartTarget> targets = paintChartBody(painter, m_chart, body.size(), theme, vector);
    painter.restore();
    for (ChartTarget& target : targets)
        target.area.translate(body.topLeft());

    paintWords(painter, height, theme);
    if (!m_legend.empty()) {
        painter.save();
        painter.translate(m_spacing.margin, body.top() + body.height() + m_spacing.gap);
        if (m_recordedLegend.isNull())
            paintLegend(painter, theme);
        else
            painter.drawPicture(0, 0, m_recordedLegend);
        painter.restore();
    }
    return targets;
}

void ChartFrame::recordLegend(QCPPainter::PainterModes modes, const Theme& theme)
{
    QCPPainter painter(&m_recordedLegend);
    painter.setModes(modes);
    paintLegend(painter, theme);
}

void ChartFrame::paintWords(QCPPainter& painter, int height, const Theme& theme) const
{
    const int margin = m_spacing.margin;
    if (m_headingHeight > 0) {
        painter.setFont(m_headingFont);
        painter.setPen(theme.text);
        painter.drawText(QRect(margin, margin, m_width, m_headingHeight), headingFlags(), m_shownHeading);
    }
    painter.setFont(m_noteFont);
    painter.setPen(theme.mutedText);
    painter.drawText(QRect(margin, margin + m_headingHeight, m_width, m_subtitleHeight), NoteFlags, m_subtitle);
    painter.drawText(QRect(margin, height - margin - m_sourceHeight, m_width, m_sourceHeight), NoteFlags, m_source);
}

int ChartFrame::legendHeight() const
{
    return static_cast<int>((m_legend.size() + m_columns - 1) / m_columns) * FrameLineHeight;
}

// One line if it can be, and otherwise columns as wide as the widest entry.
void ChartFrame::fitLegend(const QFontMetrics& metrics)
{
    int widest = 1;
    int inOneLine = 0;
    for (const LegendEntry& entry : m_chart.legend) {
        m_legend.push_back(
            {entry.color, metrics.elidedText(printable(entry.label), Qt::ElideMiddle, m_width - AroundLegendLabel)});
        const int width = AroundLegendLabel + metrics.horizontalAdvance(m_legend.back().label);
        widest = std::max(widest, width);
        inOneLine += width;
    }
    m_columns = std::max<std::size_t>(inOneLine <= m_width ? m_legend.size() : m_width / widest, 1);
    if (const std::size_t most = m_spacing.mostLines * m_columns; m_legend.size() > most) {
        m_legend.resize(most + 1);
        m_legend.back() = {Qt::transparent, u"and %1 more"_s.arg(formatCount(std::ssize(m_chart.legend) - most))};
    }
}

void ChartFrame::paintLegend(QCPPainter& painter, const Theme& theme) const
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
    legend.setRowSpacing(FrameLineHeight - LegendIcon);
    legend.setColumnSpacing(LegendGap);
    legend.setIconSize(LegendIcon, LegendIcon);
    legend.setIconTextPadding(4);
    legend.setBorderPen(Qt::NoPen);
    legend.setBrush(Qt::NoBrush);
    legend.setFont(m_noteFont);
    legend.setTextColor(theme.text);
    for (const LegendEntry& entry : m_legend)
        addBars(plot, entry.color, 1)->setName(entry.label);
    plot.toPainter(&painter, m_width + LegendGap, legendHeight() + LegendGap);
}

} // namespace nnscope
