// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "views/common/theme.h"

#include <qcustomplot.h>

#include <functional>

namespace nnscope {

/// The unit that an axis up to some duration is numbered in.
struct AxisUnit {
    explicit AxisUnit(double longest);

    template <typename Number>
    double of(Number nanoseconds) const
    {
        return static_cast<double>(nanoseconds) / size;
    }

    double size = 1;
    QString name;
};

/// The smallest of 1, 2, 5, 10, 20 and so on that is at least `least`.
std::int64_t roundStep(double least);

/// Ticks at round whole numbers, for counts and nanoseconds. A double cannot hold the last digits of a long capture, so
/// an axis can count from an origin near its range, which the ticker adds back.
class RoundTicker : public QCPAxisTicker {
public:
    using Label = std::function<QString(std::int64_t value, std::int64_t step)>;

    RoundTicker(int mostSteps, Label label, std::int64_t origin = 0);

protected:
    double getTickStep(const QCPRange& range) override;
    int getSubTickCount(double step) override { return step >= 5 ? 4 : 0; }
    QString getTickLabel(double tick, const QLocale&, QChar, int) override;

private:
    Label m_label;
    std::int64_t m_origin;
    std::int64_t m_step = 1;
};

void tickCounts(QCPAxis& axis, int mostSteps);

/// Each label has its unit, and with `isSigned` its sign. Coordinates are nanoseconds.
void tickDurations(QCPAxis& axis, int mostSteps, bool isSigned = false);

/// Each in its longest form that fits. Different names stay different, however little room there is.
QStringList fittedNames(const QStringList& names, const QFontMetrics& metrics, int width);

void styleAxis(QCPAxis& axis, const Theme& theme, const QFont& font);
void stylePlot(QCustomPlot& plot, const Theme& theme, int fontPixels);

/// In place of those that the axes would choose.
void fixMargins(QCustomPlot& plot, const QMargins& margins);

// The plot owns what these add. Places are in the coordinates of its xAxis and yAxis.
QCPBars* addBars(QCustomPlot& plot, const QBrush& brush, double width, Qt::Orientation direction = Qt::Vertical);
void addLine(QCustomPlot& plot, QPointF from, QPointF to, const QPen& pen);
void addText(QCustomPlot& plot, QPointF place, Qt::Alignment side, const QString& text, const QColor& color);

} // namespace nnscope
