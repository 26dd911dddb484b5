// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/histogram.h"

#include "model/text/format.h"

#include <QPainterPath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

std::int64_t tallestBin(const DurationBins& durations)
{
    return std::ranges::max(durations.bins, {}, &DurationBins::Bin::count).count;
}

bool isTooLowToSee(const DurationBins::Bin& bin, std::int64_t tallest)
{
    return bin.count > 0 && bin.count * 50 < tallest;
}

/// A triangle with its tip on the top of the bar. One run among a million must still be seen.
void addLowBarMarker(QCustomPlot& plot, QPointF top, const QColor& color)
{
    QPainterPath triangle;
    triangle.addPolygon(QPolygonF({{0, 0}, {-4, -8}, {4, -8}, {0, 0}}));
    QCPGraph* marker = plot.addGraph();
    marker->setScatterStyle(QCPScatterStyle(triangle, QPen(color), color));
    marker->addData(top.x(), top.y());
}

} // namespace

AxisUnit plotHistogram(QCustomPlot& plot, const DurationBins& durations, const Theme& theme, double headroom)
{
    AxisUnit unit(durations.bins.back().to);
    const double width = unit.of(durations.bins.front().to - durations.bins.front().from);
    const std::int64_t tallest = tallestBin(durations);
    QCPBars* usual = addBars(plot, theme.inference, width * 0.9);
    QCPBars* slow = addBars(plot, theme.outlier, width * 0.9);
    for (const DurationBins::Bin& bin : durations.bins) {
        if (bin.count == 0)
            continue;
        const bool isOpen = durations.lastBinIsOpen && &bin == &durations.bins.back();
        const QPointF top(unit.of((bin.from + bin.to) / 2), static_cast<double>(bin.count));
        (isOpen ? slow : usual)->addData(top.x(), top.y());
        if (isTooLowToSee(bin, tallest))
            addLowBarMarker(plot, top, isOpen ? theme.outlier : theme.inference);
    }

    plot.xAxis->setLabel(u"Duration (%1)"_s.arg(unit.name));
    const double margin = durations.bins.size() == 1 ? 4 * width : width / 2;
    plot.xAxis->setRange(unit.of(durations.bins.front().from) - margin, unit.of(durations.bins.back().to) + margin);
    plot.yAxis->setRange(0, static_cast<double>(tallest) * (1 + headroom));
    return unit;
}

double placeInHistogram(const DurationBins& durations, Nanos duration)
{
    const DurationBins::Bin& last = durations.bins.back();
    const bool isBeyond = durations.lastBinIsOpen && durations.binOf(duration) + 1 == durations.bins.size();
    return AxisUnit(last.to).of(isBeyond ? (last.from + last.to) / 2 : static_cast<double>(duration));
}

QString describeBin(const DurationBins& durations, const DurationBins::Bin& bin, const char* noun)
{
    const bool isOpen = durations.lastBinIsOpen && &bin == &durations.bins.back();
    return u"%1 from %2 to %3"_s.arg(countOf(bin.count, noun), formatDuration(bin.from),
                                     isOpen ? formatDuration(durations.time.max) : formatDuration(bin.to));
}

QString histogramMarkerNote(const DurationBins& durations)
{
    const auto isMarked = [&](const DurationBins::Bin& bin) { return isTooLowToSee(bin, tallestBin(durations)); };
    return std::ranges::any_of(durations.bins, isMarked) ? u"Triangles mark very low bars."_s : QString();
}

} // namespace nnscope
