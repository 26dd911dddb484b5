// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinescene.h"

#include "model/items/layerrows.h"
#include "model/text/format.h"
#include "views/timeline/countertext.h"
#include "views/timeline/gaptrack.h"
#include "views/timeline/spancolumns.h"
#include "views/timeline/spansearch.h"
#include "views/timeline/spantext.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

// It counts letters, since measuring every name would take longer than a frame.
int widthForNames(const Trace& trace)
{
    constexpr int LetterWidth = 7;
    constexpr int FoldAndShare = 72;
    qsizetype longest = 0;
    for (const Layer& layer : trace.layers) {
        if (layer.foldsInto == NoIndex)
            longest = std::max(longest, layer.displayName.size());
    }
    return static_cast<int>(std::clamp<qsizetype>(FoldAndShare + LetterWidth * longest, 200, 420));
}

} // namespace

void TimelineScene::resize(QSize newSize, std::optional<int> labelWidth)
{
    size = newSize;
    // Enough for the end of a scoped name, which tells it from the others. The spans need the rest more.
    const int most = std::clamp(250, size.width() / 4, size.width() * 38 / 100);
    const int wanted = labelWidth.value_or(std::min(widthForNames(trace()), most));
    scale.left = std::min(std::max(wanted, 60), size.width() * 2 / 3);
    scale.width = std::max(1.0, size.width() - scale.left);
}

QRectF TimelineScene::rectOf(const Row& row) const
{
    return {scale.left, RulerHeight + row.top - scroll, scale.width, row.height};
}

QRectF TimelineScene::laneRect(const Row& row, std::size_t lane) const
{
    const double margin = row.height >= 12 ? 1 : 0;
    const double pitch = (row.height - 2 * margin) / std::max(row.lanes, 1);
    const double gap = pitch >= 8 ? 1 : 0;
    return {scale.left, rectOf(row).top() + margin + gap + pitch * static_cast<double>(lane), scale.width,
            pitch - 2 * gap};
}

QRectF TimelineScene::spanRect(const Row& row, SpanRef span) const
{
    if (!span || span.sort != row.sort() || row.kind == RowKind::Durations)
        return {};
    const TimeRange time = timeOf(trace(), span);
    if (!time.overlaps(scale.visible))
        return {};
    for (const Track* track : rows.tracksOf(row)) {
        for (std::size_t lane = 0; lane < track->lanes.size(); ++lane) {
            if (!laneHolds(trace(), track->lanes[lane], span))
                continue;
            QRectF rect = laneRect(row, lane);
            rect.setLeft(std::floor(scale.clampedX(time.begin)));
            rect.setRight(std::max(std::round(scale.clampedX(time.end)), rect.left() + 1));
            return rect;
        }
    }
    return {};
}

QRectF TimelineScene::foldRect(const Row& row) const
{
    return {row.indent * 10.0, rectOf(row).top(), 18, std::min(row.height, 24.0)};
}

TimelineHit TimelineScene::hitAt(QPointF position) const
{
    const double y = position.y() - RulerHeight + scroll;
    const std::span<const Row> found = rows.between(y, y);
    if (position.y() < RulerHeight || found.empty())
        return {};
    const Row& row = found.front();
    if (position.x() < scale.left || row.lanes == 0)
        return {&row};

    const auto wanted = static_cast<std::size_t>((y - row.top) / row.height * row.lanes);
    SpanColumns columns(scale.visible, static_cast<int>(scale.width));
    for (const Track* track : rows.tracksOf(row)) {
        for (std::size_t lane = 0; lane < track->lanes.size(); ++lane) {
            if (lane == wanted || row.kind == RowKind::Durations)
                columns.gather(trace(), track->lanes[lane], row.sort(), SpanColumns::EachColumn);
        }
    }
    return {&row, {row.sort(), columns.spanNear(static_cast<int>(position.x() - scale.left), 4)}};
}

QString TimelineScene::describe(QPointF position) const
{
    const bool overNames = position.x() < scale.left;
    if (position.y() < RulerHeight)
        return overNames ? u"The length of the visible range"_s : u"Drag along the axis to measure"_s;
    const TimelineHit hit = hitAt(position);
    if (hit.span)
        return describeSpan(*statistics, hit.span);
    if (!hit.row)
        return {};
    if (hit.row->kind == RowKind::Counter) {
        return describeCounter(rows.counterOf(*hit.row),
                               overNames ? std::nullopt : std::optional(scale.timeAt(position.x())),
                               trace().extent.begin);
    }
    if (!overNames && hit.row->kind != RowKind::Note)
        return describeGapAt(*this, position.x());
    if (hit.row->kind == RowKind::Durations)
        return u"Each execution is as high as it is long. The scale follows what is in view."_s;
    QString text = rows.labelOf(*hit.row);
    if (hit.row->kind == RowKind::Layer && statistics->layers[hit.row->subject].time.count > 0) {
        const LayerStatistics& figures = statistics->layers[hit.row->subject];
        text += u"\n%1 per inference, %2 of its network's workload time, median %3"_s.arg(
            formatDuration(perInference(*statistics, hit.row->subject)), formatPercent(figures.share),
            formatDuration(figures.time.median));
    }
    return text;
}

} // namespace nnscope
