// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinescene.h"

#include "views/timeline/countertext.h"
#include "views/timeline/gaptrack.h"
#include "views/timeline/rownames.h"
#include "views/timeline/spansearch.h"
#include "views/timeline/spantext.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double MostCovered = 0.6; ///< Of the room, by rows that do not scroll.

// It counts letters, since measuring every name would take longer than a frame.
int widthForNames(const TimelineRows& rows)
{
    constexpr int LetterWidth = 6;
    qsizetype widest = 0;
    for (const Row& row : rows.all()) {
        if (row.kind == RowKind::Caveat || (row.isHeading() && row.lanes == 0))
            continue;
        const int besideName = row.kind == RowKind::Layer || row.kind == RowKind::Counter ? 90 : 30;
        widest = std::max(widest, besideName + LetterWidth * rowName(rows, row).size());
    }
    return static_cast<int>(std::clamp<qsizetype>(widest, 120, 340));
}

/// An export may have squeezed the row.
double stripHeightOf(const Row& row)
{
    return row.strip == Row::NoStrip ? 0 : std::min(Row::StripHeight, row.height / 5);
}

/// The text beside a narrow note counts as the note.
Maybe<Index> noteWrittenAt(const Trace& trace, const SpanColumns& columns, int column)
{
    constexpr int LetterWidth = 6;
    Maybe<Index> found{};
    for (const SpanColumns::Run& run : columns.runs()) {
        const qsizetype reach =
            run.end - run.first >= SpanColumns::LeastForText ? 0 : 12 + LetterWidth * trace.notes[*run.id].text.size();
        if (run.first <= column)
            found = column < run.end + reach ? run.id : std::nullopt;
    }
    return found;
}

} // namespace

void TimelineScene::divideWidth(std::optional<int> labelWidth)
{
    constexpr int WantedForTime = 700;
    constexpr int LeastForNames = 136;
    const int most = std::max(LeastForNames, std::min(size.width() - WantedForTime, size.width() / 4));
    const int wanted = labelWidth.value_or(std::min(widthForNames(rows), most));
    scale.left = std::min(std::max(wanted, 60), size.width() * 2 / 3);
    scale.width = std::max(1.0, size.width() - scale.left);
}

std::span<const Row> TimelineScene::frozenRows() const
{
    const std::span<const Row> top = rows.onTop();
    return !top.empty() && top.back().top + top.back().height <= MostCovered * room() ? top : top.first(0);
}

double TimelineScene::frozenHeight() const
{
    const std::span<const Row> frozen = frozenRows();
    return frozen.empty() ? 0 : frozen.back().top + frozen.back().height;
}

const Row* TimelineScene::stuckRow() const
{
    const double frozen = frozenHeight();
    const Row* row = rows.inferencesAbove(scroll + frozen);
    if (!row || frozen + row->height > MostCovered * room())
        return nullptr;
    // It gives way before it would cover the next one or its heading.
    constexpr double Heading = 20;
    return rows.inferencesAbove(scroll + frozen + row->height + Heading) == row ? row : nullptr;
}

double TimelineScene::coveredHeight() const
{
    const Row* stuck = stuckRow();
    return frozenHeight() + (stuck ? stuck->height : 0);
}

std::span<const Row> TimelineScene::visibleRows() const
{
    return rows.between(scroll + frozenHeight(), scroll + room());
}

QRectF TimelineScene::rectOf(const Row& row) const
{
    if (const Row* stuck = stuckRow(); stuck && RowKey(*stuck) == RowKey(row))
        return {scale.left, RulerHeight + frozenHeight(), scale.width, row.height};
    const bool isFrozen = row.staysOnTop && !frozenRows().empty();
    return {scale.left, RulerHeight + row.top - (isFrozen ? 0 : scroll), scale.width, row.height};
}

QRectF TimelineScene::laneRect(const Row& row, std::size_t lane) const
{
    const double margin = row.height >= 12 ? 1 : 0;
    const double pitch = (row.height - 2 * margin - stripHeightOf(row)) / std::max(row.lanes, 1);
    const double gap = pitch >= 8 ? 1 : 0;
    return {scale.left, rectOf(row).top() + margin + gap + pitch * static_cast<double>(lane), scale.width,
            pitch - 2 * gap};
}

std::vector<Band> TimelineScene::bandsOf(const Row& row) const
{
    std::vector<Band> bands;
    for (int lane = 0; lane < row.lanes; ++lane)
        bands.push_back({.rect = laneRect(row, lane), .sort = row.sort(), .grouping = row.grouping()});
    for (const Track* track : rows.tracksOf(row)) {
        for (std::size_t lane = 0; lane < track->lanes.size(); ++lane)
            bands[std::min(lane, bands.size() - 1)].lanes.push_back(&track->lanes[lane]);
    }
    if (row.strip == Row::NoStrip)
        return bands;
    const double height = stripHeightOf(row);
    Band& strip = bands.emplace_back(Band{
        {scale.left, bands.back().rect.bottom() + height / 5, scale.width, height * 4 / 5}, row.stripSort(), {}, true});
    for (const Track* track : rows.stripTracksOf(row)) {
        for (const Lane& lane : track->lanes)
            strip.lanes.push_back(&lane);
    }
    return bands;
}

void TimelineScene::gather(const Band& band, SpanColumns& columns, SpanColumns::Detail detail) const
{
    columns.clear();
    for (const Lane* lane : band.lanes) {
        if (band.grouping == Grouping::None)
            columns.gather(trace(), *lane, band.sort, detail);
        else
            columns.gatherRuns(trace(), *lane, band.sort, rows.runsOf(band.grouping));
    }
}

QRectF TimelineScene::spanRect(const Row& row, SpanRef span) const
{
    if (!span || span.grouping != row.grouping())
        return {};
    const TimeRange time = timeOf(trace(), span);
    if (!time.overlaps(scale.visible))
        return {};
    for (const Band& band : bandsOf(row)) {
        if (band.sort != span.sort || std::ranges::none_of(band.lanes, [&](const Lane* lane) {
                return positionIn(trace(), *lane, span).has_value();
            }))
            continue;
        QRectF rect = band.rect;
        rect.setLeft(std::floor(scale.clampedX(time.begin)));
        rect.setRight(std::max(std::round(scale.clampedX(time.end)), rect.left() + 1));
        return rect;
    }
    return {};
}

QRectF TimelineScene::foldRect(const Row& row) const
{
    const bool isTall = row.height > 24 && (row.lanes > 1 || row.kind == RowKind::Counter);
    return {row.indent * 6.0, rectOf(row).top(), 16, isTall ? 24 : row.height};
}

TimelineHit TimelineScene::hitAt(QPointF position) const
{
    const double below = position.y() - RulerHeight;
    const double y = below < frozenHeight() ? below : below + scroll;
    const std::span<const Row> found = rows.between(y, y);
    if (position.y() < RulerHeight || found.empty())
        return {};
    const Row& row = below >= frozenHeight() && below < coveredHeight() ? *stuckRow() : found.front();
    if (position.x() < scale.left || row.lanes == 0)
        return {&row};

    const std::vector<Band> bands = bandsOf(row);
    const Band& band = *std::find_if(bands.begin(), bands.end() - 1,
                                     [&](const Band& each) { return position.y() <= each.rect.bottom(); });
    SpanColumns columns(scale.visible, static_cast<int>(scale.width));
    gather(band, columns);
    const auto column = static_cast<int>(position.x() - scale.left);
    const Maybe<Index> id = columns.spanNear(column, 4);
    if (!id && band.sort == SpanSort::Note)
        return {&row, {band.sort, noteWrittenAt(trace(), columns, column)}};
    return {&row, rows.barOf(row, {band.sort, id})};
}

std::vector<LayerId> TimelineScene::layersOf(const TimelineHit& hit) const
{
    if (const LayerGroup* group = groupOfRun(*statistics, hit.span))
        return group->layers;
    return presentOf<LayerId>({hit.span      ? layerOfSpan(trace(), hit.span)
                                   : hit.row ? rows.layerOf(*hit.row)
                                             : std::nullopt});
}

QString TimelineScene::describe(QPointF position) const
{
    const bool overNames = position.x() < scale.left;
    if (position.y() < RulerHeight)
        return overNames ? QString() : u"Drag to measure a range, and with Shift to move"_s;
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
    if (!overNames && hit.row->kind != RowKind::Caveat)
        return describeGapAt(*this, position.x());
    return describeRow(*statistics, rows, *hit.row);
}

} // namespace nnscope
