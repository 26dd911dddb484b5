// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/inferencebars.h"

#include "model/text/format.h"
#include "views/charts/plotstyle.h"
#include "views/timeline/spans.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {

QColor inferenceColor(const Statistics& statistics, const Inference& inference, const Theme& theme)
{
    if (!inference.network || statistics.isIncomplete(inference))
        return Theme::blend(theme.background, theme.inference, 0.5);
    return statistics.isWarmUp(inference) ? theme.neutral
        : statistics.isOutlier(inference) ? theme.outlier
                                          : theme.inference;
}

InferenceBars::InferenceBars(StatisticsPtr statistics, NetworkId network, std::optional<TimeRange> range,
                             const std::stop_token& stop)
    : m_statistics(std::move(statistics))
    , m_network(network)
{
    const Trace& trace = *m_statistics->trace;
    if (network >= trace.networks.size())
        return;
    const AppendList<InferenceId>& ids = trace.networks[network].inferences;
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
        const Nanos length = inference.finished ? inference.span().length() : 0;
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

void InferenceBars::addTo(QCustomPlot& plot, QSize size, const Theme& theme, Maybe<InferenceId> selected) const
{
    if (empty())
        return;
    const Trace& trace = *m_statistics->trace;
    const std::vector<Bar> bars = fitted(size.width());
    const double pitch = size.width() / static_cast<double>(bars.size());
    const double keysPerBar = m_count / static_cast<double>(bars.size());
    const double width = keysPerBar * (1 - (pitch >= 24 ? 3 : pitch >= 4 ? 1 : 0) / pitch);
    const QCPRange keys(m_firstNumber + 0.5, m_firstNumber + m_count + 0.5);
    const auto top = static_cast<double>(m_top);
    const double pixel = top / std::max(size.height(), 2);
    const auto heightOf = [&](Nanos length) { return std::min(std::max(static_cast<double>(length), pixel), top); };
    const auto keyOf = [&](std::size_t position) {
        return keys.lower + (static_cast<double>(position) + 0.5) * keysPerBar;
    };
    plot.xAxis->setRange(keys);
    plot.yAxis->setRange(0, top);

    std::map<QRgb, QCPBars*> byColor;
    for (std::size_t position = 0; position < bars.size(); ++position) {
        const Inference& inference = trace.inferences[*bars[position].inference];
        const QColor color = inferenceColor(*m_statistics, inference, theme);
        QCPBars*& series = byColor[color.rgb()];
        if (!series)
            series = addBars(plot, color, width);
        series->addData(keyOf(position), heightOf(bars[position].length));
    }
    // Two stripes say that a bar is cut off.
    for (const int depth : {5, 9}) {
        QCPBars* stripes = addBars(plot, theme.background, width);
        stripes->setBaseValue(top - depth * pixel);
        for (std::size_t position = 0; position < bars.size(); ++position) {
            if (bars[position].length > m_top)
                stripes->addData(keyOf(position), 2 * pixel);
        }
    }

    if (const Distribution& time = m_statistics->networks[*m_network].time; time.count > 0) {
        addLine(plot, {keys.lower, heightOf(time.typical)}, {keys.upper, heightOf(time.typical)},
                QPen(theme.text, 0, Qt::DashLine));
    }

    for (std::size_t position = 0; position < bars.size() && pitch >= 56; ++position) {
        const Inference& inference = trace.inferences[*bars[position].inference];
        const QString figure = !inference.finished
            ? u"unfinished"_s
            : (inference.isEstimated() ? u"≈ "_s : QString()) + formatDuration(bars[position].length);
        const double height = heightOf(bars[position].length);
        const bool fitsInside = height >= 14 * pixel;
        addText(plot, {keyOf(position), fitsInside ? 0 : height}, Qt::AlignHCenter | Qt::AlignBottom, figure,
                fitsInside ? Theme::textOn(inferenceColor(*m_statistics, inference, theme)) : theme.text);
    }

    if (selected.isIn(trace.inferences) && trace.inferences[*selected].network == m_network) {
        if (const Index offset = trace.inferences[*selected].number - m_firstNumber; offset < m_count) {
            const std::size_t position = offset * m_bars.size() / m_count * bars.size() / m_bars.size();
            auto* outline = new QCPItemRect(&plot);
            outline->topLeft->setCoords(keyOf(position) - width / 2, heightOf(bars[position].length));
            outline->bottomRight->setCoords(keyOf(position) + width / 2, 0);
            outline->setPen(QPen(theme.text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            outline->setClipToAxisRect(false);
            outline->setAntialiased(false);
        }
    }
}

} // namespace nnscope
