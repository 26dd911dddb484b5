// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/inferencebars.h"

#include "model/text/format.h"
#include "views/timeline/spans.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace nnscope {

QColor inferenceColor(const Statistics& statistics, const Inference& inference, const Theme& theme)
{
    if (inference.network == NoIndex || statistics.isIncomplete(inference))
        return Theme::blend(theme.background, theme.inference, 0.5);
    return statistics.isWarmUp(inference) ? theme.neutral
        : statistics.isOutlier(inference) ? theme.warning
                                          : theme.inference;
}

InferenceBars::InferenceBars(StatisticsPtr statistics, Index network, std::optional<TimeRange> range,
                             const std::stop_token& stop)
    : m_statistics(std::move(statistics))
    , m_network(network)
{
    const Trace& trace = *m_statistics->trace;
    if (network >= trace.networks.size())
        return;
    const AppendList<Index>& ids = trace.networks[network].inferences;
    const auto isOutside = [&](std::size_t number) {
        return range && !trace.inferences[ids[number]].span().overlaps(*range);
    };
    std::size_t first = 0;
    std::size_t end = ids.size();
    while (first < end && isOutside(first))
        ++first;
    while (first < end && isOutside(end - 1))
        --end;
    m_firstNumber = static_cast<Index>(first);
    m_count = static_cast<Index>(end - first);
    m_bars.resize(std::min<std::size_t>(m_count, MostBars));

    Nanos longest = 0;
    Nanos longestSteady = 0;
    TimeRange place{trace.extent.begin, trace.extent.begin};
    for (std::size_t number = first; number < end && !stop.stop_requested(); ++number) {
        const Inference& inference = trace.inferences[ids[number]];
        // One whose start was lost has no time of its own, and stays with its predecessor.
        if (hasPlaceInTime(inference))
            place = inference.span();
        const Nanos length = inference.finished ? place.length() : 0;
        merge(m_bars[(number - first) * m_bars.size() / m_count], {ids[number], length, place, 1});
        longest = std::max(longest, length);
        if (!m_statistics->isWarmUp(inference) && !m_statistics->isIncomplete(inference))
            longestSteady = std::max(longestSteady, length);
    }
    // A warm-up that is many times slower would flatten the rest.
    m_top = std::max<Nanos>(longestSteady > 0 ? std::min(longest, longestSteady * 3 / 2) : longest, 1) * 11 / 10;
}

void InferenceBars::merge(Bar& bar, const Bar& next)
{
    if (bar.count == 0) {
        bar = next;
        return;
    }
    if (next.length > bar.length) {
        bar.inference = next.inference;
        bar.length = next.length;
    }
    bar.extent = bar.extent.united(next.extent);
    bar.count += next.count;
}

std::vector<InferenceBars::Bar> InferenceBars::fitted(double width) const
{
    std::vector<Bar> bars(std::min(m_bars.size(), static_cast<std::size_t>(std::max(width, 1.0))));
    for (std::size_t position = 0; position < m_bars.size(); ++position)
        merge(bars[position * bars.size() / m_bars.size()], m_bars[position]);
    return bars;
}

void InferenceBars::paint(QPainter& painter, Lettering& lettering, const QRectF& area, const Theme& theme,
                          Index selected, std::optional<TimeRange> visible) const
{
    if (empty())
        return;
    const Trace& trace = *m_statistics->trace;
    const std::vector<Bar> bars = fitted(area.width());
    const double pitch = area.width() / static_cast<double>(bars.size());
    const double gap = pitch >= 24 ? 3 : pitch >= 4 ? 1 : 0;
    const auto edgeOf = [&](double position) { return std::round(area.left() + position * pitch); };
    const auto yOf = [&](Nanos length) {
        const double part = std::min(1.0, static_cast<double>(length) / static_cast<double>(m_top));
        return area.bottom() - std::max(2.0, std::round(part * area.height()));
    };
    const auto rectOf = [&](std::size_t position) {
        const auto place = static_cast<double>(position);
        return QRectF(QPointF(edgeOf(place), yOf(bars[position].length)),
                      QPointF(edgeOf(place + 1) - gap, area.bottom()));
    };
    const auto colorOf = [&](const Bar& bar) {
        return inferenceColor(*m_statistics, trace.inferences[bar.inference], theme);
    };

    // The visible range is shaded from the first bar in it to the last, and to parts of a bar that is wide enough.
    if (visible) {
        const auto placeOf = [&](Nanos time) {
            const auto bar = std::ranges::find_if(bars, [&](const Bar& each) { return each.extent.end >= time; });
            const double part = bar == bars.end() || time <= bar->extent.begin
                ? 0
                : static_cast<double>(time - bar->extent.begin) / static_cast<double>(bar->extent.length());
            return edgeOf(static_cast<double>(bar - bars.begin()) + part);
        };
        const double from = std::min(placeOf(visible->begin), area.right() - 3);
        const double width = std::max(3.0, placeOf(visible->end) - from);
        painter.fillRect(QRectF(from, area.top() - 4, width, area.height() + 6),
                         Theme::blend(theme.background, theme.accent, 0.18));
        painter.fillRect(QRectF(from, area.bottom() + 2, width, 3), theme.accent);
    }

    for (std::size_t position = 0; position < bars.size(); ++position) {
        const QRectF rect = rectOf(position);
        painter.fillRect(rect, colorOf(bars[position]));
        for (int cut = 0; cut < 2 && bars[position].length > m_top; ++cut)
            painter.fillRect(QRectF(rect.left(), rect.top() + 3 + 4 * cut, rect.width(), 2), theme.background);
    }

    if (const Distribution& time = m_statistics->networks[m_network].time; time.count > 0) {
        painter.setPen(QPen(theme.text, 0, Qt::DashLine));
        painter.drawLine(QPointF(area.left(), yOf(time.median)), QPointF(area.right(), yOf(time.median)));
    }

    for (std::size_t position = 0; position < bars.size() && pitch >= 56; ++position) {
        const Inference& inference = trace.inferences[bars[position].inference];
        const QString figure = !inference.finished
            ? u"unfinished"_s
            : (inference.isEstimated() ? u"≈ "_s : QString()) + formatDuration(bars[position].length);
        QRectF rect = rectOf(position);
        const bool fitsInside = rect.height() >= 17;
        rect = {rect.left(), (fitsInside ? rect.bottom() : rect.top()) - 16, rect.width(), 16};
        lettering.draw(painter, rect, figure, fitsInside ? Theme::textOn(colorOf(bars[position])) : theme.text,
                       Qt::AlignHCenter);
    }

    if (selected < trace.inferences.size() && trace.inferences[selected].network == m_network) {
        const Index offset = trace.inferences[selected].number - m_firstNumber;
        if (offset < m_count) {
            painter.setPen(QPen(theme.text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(rectOf(offset * m_bars.size() / m_count * bars.size() / m_bars.size()));
        }
    }
}

} // namespace nnscope
