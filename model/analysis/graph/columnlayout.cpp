// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/graph/columnlayout.h"

#include <QLineF>

#include <algorithm>
#include <map>

namespace nnscope {
namespace {

constexpr double BoxGap = 12;
constexpr double LaneGap = 7;
constexpr double Turn = 5; ///< How far from a box a link turns.
constexpr double ColumnGap = 22;
constexpr Index MostLanes = 8;

Spline withRoundCorners(const QList<QPointF>& points)
{
    Spline spline{points.front()};
    for (qsizetype corner = 1; corner + 1 < points.size(); ++corner) {
        QLineF back(points[corner], points[corner - 1]);
        QLineF ahead(points[corner], points[corner + 1]);
        const double radius = std::min({Turn, back.length() / 2, ahead.length() / 2});
        if (radius == 0)
            continue;
        back.setLength(radius);
        ahead.setLength(radius);
        addLineTo(spline, back.p2());
        spline << points[corner] << points[corner] << ahead.p2();
    }
    addLineTo(spline, points.back());
    return spline;
}

class ColumnArranger {
public:
    ColumnArranger(const Level& level, double tallest)
        : m_level(level)
        , m_gapsAbove(level.boxes.size(), BoxGap)
    {
        for (const Level::Link& link : level.links) {
            if (link.from.box && link.to.box == *link.from.box + 1)
                m_gapsAbove[*link.to.box] = std::max(m_gapsAbove[*link.to.box], BoxGap + link.label.height());
        }
        cutIntoColumns(tallest);
        for (Column& column : m_columns)
            assignLanes(column);
        placeBoxes();
        placePorts();
        for (const Level::Link& link : level.links)
            route(link);
    }

    LevelLayout layout;

private:
    struct Column {
        Index first = 0;
        Index end = 0;
        std::map<Index, Index> lanes{}; ///< By source.
        double right = 0; ///< Of its boxes.

        double laneX(Index source) const { return right + LaneGap * (lanes.at(source) + 1); }
    };

    // A port counts as a box before the first or after the last.
    static int rankOfStart(const Level::Link& link) { return link.from.box ? static_cast<int>(*link.from.box) : -1; }
    int rankOfEnd(const Level::Link& link) const
    {
        return static_cast<int>(link.to.box.valueOr(static_cast<Index>(m_level.boxes.size())));
    }
    const Column& columnAt(int rank) const
    {
        return *std::ranges::find_if(m_columns.begin(), m_columns.end() - 1,
                                     [&](const Column& column) { return rank < static_cast<int>(column.end); });
    }
    bool isStraight(const Level::Link& link) const
    {
        return rankOfStart(link) + 1 == rankOfEnd(link) && &columnAt(rankOfStart(link)) == &columnAt(rankOfEnd(link));
    }
    bool entersFromAbove(const Level::Link& link) const
    {
        const Column& column = columnAt(rankOfEnd(link));
        return link.to.box == column.first && &column != &columnAt(rankOfStart(link));
    }

    void cutIntoColumns(double tallest)
    {
        m_columns.emplace_back();
        double height = 0;
        for (Index box = 0; box < m_level.boxes.size(); ++box) {
            height += m_gapsAbove[box] + m_level.boxes[box].size.height();
            if (box > 0 && height > tallest) {
                m_columns.push_back({box});
                height = m_level.boxes[box].size.height();
            }
            m_columns.back().end = box + 1;
        }
    }

    /// The shortest get the nearest lanes. Links from one source share theirs.
    void assignLanes(Column& column) const
    {
        std::map<Index, std::pair<int, int>> reaches;
        for (const Level::Link& link : m_level.links) {
            const bool starts = &columnAt(rankOfStart(link)) == &column;
            const bool ends = &columnAt(rankOfEnd(link)) == &column && !entersFromAbove(link);
            if (isStraight(link) || (!starts && !ends))
                continue;
            const auto [top, bottom] = std::minmax({starts ? rankOfStart(link) : -1, ends ? rankOfEnd(link) : -1});
            auto& reach = reaches.try_emplace(link.source, top, bottom).first->second;
            reach = {std::min(reach.first, top), std::max(reach.second, bottom)};
        }
        std::vector<std::pair<Index, std::pair<int, int>>> byLength(reaches.begin(), reaches.end());
        std::ranges::stable_sort(byLength, {}, [](const auto& each) { return each.second.second - each.second.first; });
        std::vector<std::vector<std::pair<int, int>>> taken(MostLanes);
        for (const auto& entry : byLength) {
            const auto overlaps = [reach = entry.second](std::pair<int, int> other) {
                return other.first < reach.second && reach.first < other.second;
            };
            Index lane = 0;
            while (lane + 1 < MostLanes && std::ranges::any_of(taken[lane], overlaps))
                ++lane;
            taken[lane].push_back(entry.second);
            column.lanes[entry.first] = lane;
        }
    }

    void placeBoxes()
    {
        double widestNode = 0;
        for (const Level::Box& box : m_level.boxes)
            widestNode = std::max(widestNode, box.isFrame ? 0 : box.size.width());
        const double top = m_columns.size() > 1 ? 2 * BoxGap : m_level.inPorts > 0 ? BoxGap - 2 : 0;
        double left = 0;
        for (Column& column : m_columns) {
            double axis = left + widestNode / 2;
            for (Index box = column.first; box < column.end; ++box)
                axis = std::max(axis, left + m_level.boxes[box].axis);
            double y = top - m_gapsAbove[column.first];
            for (Index box = column.first; box < column.end; ++box) {
                const Level::Box& own = m_level.boxes[box];
                y += m_gapsAbove[box];
                layout.boxes.emplace_back(axis - (own.isFrame ? own.axis : widestNode / 2), y,
                                          own.isFrame ? own.size.width() : widestNode, own.size.height());
                y += own.size.height();
                column.right = std::max(column.right, layout.boxes.back().right());
            }
            left = column.right;
            for (const auto& [source, lane] : column.lanes)
                left = std::max(left, column.laneX(source) + 1);
            const bool isLeftBelow = m_level.outPorts > 0 || m_columns.size() > 1;
            layout.size = layout.size.expandedTo({left, y + (isLeftBelow ? BoxGap - 4 : 0)});
            layout.axis = column.first == 0 ? axis : layout.axis;
            left += ColumnGap;
        }
    }

    double xOf(const Level::End& end) const
    {
        const QRectF& box = layout.boxes[*end.box];
        return m_level.boxes[*end.box].isFrame ? box.left() + end.x : box.center().x();
    }

    /// A port lies in line with the box next to it if they are linked, and otherwise on its lane.
    void placePorts()
    {
        layout.inPorts.resize(m_level.inPorts);
        layout.outPorts.resize(m_level.outPorts);
        for (const Level::Link& link : m_level.links) {
            if (!link.from.box && !isStraight(link))
                layout.inPorts[link.from.port] = m_columns.front().laneX(link.source);
            if (!link.to.box && !isStraight(link))
                layout.outPorts[link.to.port] = m_columns.back().laneX(link.source);
        }
        Index sideBySide = 0;
        for (const Level::Link& link : m_level.links) {
            if (!link.from.box && isStraight(link)) {
                const bool sharesNode = !m_level.boxes.front().isFrame;
                layout.inPorts[link.from.port] = xOf(link.to) + (sharesNode ? LaneGap * (sideBySide++ % MostLanes) : 0);
            }
            if (!link.to.box && isStraight(link))
                layout.outPorts[link.to.port] = xOf(link.from);
        }
    }

    /// From where the link starts to a lane. A node is left at its side, so that the way along the column stays clear.
    QList<QPointF> wayOut(const Level::Link& link, double lane) const
    {
        if (!link.from.box)
            return {{layout.inPorts[link.from.port], 0}, {layout.inPorts[link.from.port], 2}, {lane, 2}};
        const QRectF& box = layout.boxes[*link.from.box];
        if (!m_level.boxes[*link.from.box].isFrame)
            return {{box.right(), box.center().y() + Turn}, {lane, box.center().y() + Turn}};
        return {{xOf(link.from), box.bottom()}, {xOf(link.from), box.bottom() + 3}, {lane, box.bottom() + 3}};
    }

    QList<QPointF> wayIn(const Level::Link& link, double lane) const
    {
        if (!link.to.box)
            return {{lane, layout.size.height()}};
        const QRectF& box = layout.boxes[*link.to.box];
        if (!m_level.boxes[*link.to.box].isFrame)
            return {{lane, box.center().y() - Turn}, {box.right(), box.center().y() - Turn}};
        return {{lane, box.top() - Turn}, {xOf(link.to), box.top() - Turn}, {xOf(link.to), box.top()}};
    }

    void routeStraight(const Level::Link& link)
    {
        const QPointF start = link.from.box ? QPointF(xOf(link.from), layout.boxes[*link.from.box].bottom())
                                            : QPointF(layout.inPorts[link.from.port], 0);
        QPointF end(start.x(), link.to.box ? layout.boxes[*link.to.box].top() : layout.size.height());
        if (link.to.box && m_level.boxes[*link.to.box].isFrame)
            end.setX(xOf(link.to));
        else if (link.to.box)
            end.setX(std::clamp(end.x(), layout.boxes[*link.to.box].left() + BoxGap,
                                layout.boxes[*link.to.box].right() - BoxGap));
        const double middle = (start.y() + end.y()) / 2;
        layout.links.push_back(withRoundCorners({start, {start.x(), middle}, {end.x(), middle}, end}));
        layout.labels.emplace_back(QPointF(end.x() + link.label.width() / 2 + 2, middle));
    }

    void route(const Level::Link& link)
    {
        if (isStraight(link))
            return routeStraight(link);
        const Column& from = columnAt(rankOfStart(link));
        const Column& to = columnAt(rankOfEnd(link));
        QList<QPointF> points = wayOut(link, from.laneX(link.source));
        if (&from != &to) {
            const double overhead = BoxGap - 3 * (from.lanes.at(link.source) % 4);
            const double down = entersFromAbove(link) ? xOf(link.to) : to.laneX(link.source);
            points << QPointF(points.back().x(), overhead) << QPointF(down, overhead);
        }
        if (entersFromAbove(link))
            points << QPointF(points.back().x(), layout.boxes[*link.to.box].top());
        else
            points << wayIn(link, points.back().x());
        layout.links.push_back(withRoundCorners(points));
        layout.labels.emplace_back();
    }

    const Level& m_level;
    std::vector<double> m_gapsAbove;
    std::vector<Column> m_columns;
};

} // namespace

LevelLayout layOutAsColumn(const Level& level, double tallest)
{
    return ColumnArranger(level, tallest).layout;
}

} // namespace nnscope
