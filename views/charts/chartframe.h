// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

#include <qcustomplot.h>

#include <QFont>
#include <QPicture>

class QFontMetrics;

namespace nnscope {

/// Paints from (0, 0), and returns the chart's targets with their areas in pixels.
std::vector<ChartTarget> paintChartBody(QCPPainter& painter, const Chart& chart, QSize size, const Theme& theme,
                                        bool vector);

/// Places a chart's words and legend around its body, in a given width.
class ChartFrame {
public:
    /// A panel is short of room, and the window around it has the title, the coverage and the source.
    enum Use { Picture, Panel };

    static constexpr int PictureMargin = 16;

    /// With a `title`, that takes the place of the chart's own heading.
    ChartFrame(const Chart& chart, int width, Use use = Picture, const std::optional<QString>& title = {});

    /// In full, and empty in a panel.
    const QString& heading() const { return m_heading; }

    /// The room that the body must leave on each side.
    QMargins margins() const;

    /// Paints the whole chart but for its background, and returns its targets with their areas in the painter's
    /// coordinates.
    std::vector<ChartTarget> paint(QCPPainter& painter, int height, const Theme& theme, bool vector) const;

    /// The legend takes a widget. Once the GUI thread has recorded it here, paint() needs none for it.
    void recordLegend(QCPPainter::PainterModes modes, const Theme& theme);

private:
    struct Spacing {
        int margin;
        int gap;
        int mostLines;
    };

    void fitHeading();
    int headingFlags() const;
    int legendHeight() const;
    void fitLegend(const QFontMetrics& metrics);
    void paintWords(QCPPainter& painter, int height, const Theme& theme) const;
    void paintLegend(QCPPainter& painter, const Theme& theme) const;

    const Chart& m_chart;
    Spacing m_spacing;
    int m_width;
    QFont m_headingFont;
    QFont m_noteFont;
    QString m_heading;
    QString m_shownHeading;
    int m_headingHeight = 0;
    QString m_subtitle;
    int m_subtitleHeight = 0;
    QString m_source;
    int m_sourceHeight = 0;
    std::vector<LegendEntry> m_legend;
    std::size_t m_columns = 1;
    QPicture m_recordedLegend;
};

} // namespace nnscope
