// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphcolumns.h"

#include <cmath>

namespace nnscope {
namespace {

constexpr int MostColumns = 12;

/// The heights at which a line across the graph meets no node, no shape on an edge and no frame's title.
std::vector<double> gapsBetweenRows(const GraphScene& scene)
{
    std::vector<QRectF> boxes = scene.layout.nodes;
    for (Index frame = 0; frame < scene.layout.frames.size(); ++frame) {
        // A title stays with the row below it.
        if (!scene.layout.frames[frame].isEmpty())
            boxes.push_back(scene.frameTitle(frame).adjusted(0, 0, 0, graphmetrics::NodeHeight / 2));
    }
    for (Index edge = 0; edge < scene.graph.edges.size(); ++edge) {
        if (!scene.graph.edges[edge].shape.isEmpty())
            boxes.emplace_back(scene.layout.edges[edge].label - QPointF(0, 6), QSizeF(1, 12));
    }
    std::ranges::sort(boxes, {}, &QRectF::top);
    std::vector<double> gaps;
    double bottom = boxes.front().bottom();
    for (const QRectF& box : boxes) {
        if (box.top() > bottom)
            gaps.push_back((bottom + box.top()) / 2);
        bottom = std::max(bottom, box.bottom());
    }
    return gaps;
}

QRectF pieceBetween(const GraphScene& scene, double top, double bottom)
{
    QRectF used;
    for (const std::vector<QRectF>* boxes : {&scene.layout.nodes, &scene.layout.frames, &scene.edgeBounds}) {
        for (const QRectF& box : *boxes) {
            if (box.top() < bottom && box.bottom() > top)
                used |= box;
        }
    }
    return {used.left(), top, used.width(), bottom - top};
}

GraphColumns cutIntoColumns(const GraphScene& scene, int count)
{
    const std::vector<double> gaps = gapsBetweenRows(scene);
    const double height = scene.layout.size.height();
    GraphColumns columns;
    double top = 0;
    for (int column = 1; column < count && !gaps.empty(); ++column) {
        const double even = height * column / count;
        const double cut = std::ranges::min(gaps, {}, [even](double gap) { return std::abs(gap - even); });
        if (cut > top)
            columns.pieces.push_back(pieceBetween(scene, std::exchange(top, cut), cut));
    }
    columns.pieces.push_back(pieceBetween(scene, top, height));
    return columns;
}

} // namespace

QSizeF GraphColumns::size() const
{
    QSizeF size(-Gap, 0);
    for (const QRectF& piece : pieces)
        size = {size.width() + Gap + piece.width(), std::max(size.height(), piece.height())};
    return size;
}

GraphColumns columnsForPage(const GraphScene& scene)
{
    constexpr double PageHeight = 1400;
    for (int count = 1;; ++count) {
        GraphColumns columns = cutIntoColumns(scene, count);
        if (count == MostColumns || columns.size().height() <= std::max(PageHeight, columns.size().width()))
            return columns;
    }
}

GraphColumns columnsToFill(const GraphScene& scene, QSizeF room)
{
    constexpr double Legible = 0.9;
    const auto zoomOf = [room](const GraphColumns& columns) {
        return std::min(room.width() / columns.size().width(), room.height() / columns.size().height());
    };
    GraphColumns best = cutIntoColumns(scene, 1);
    for (int count = 2; count <= MostColumns && zoomOf(best) < Legible; ++count) {
        if (GraphColumns more = cutIntoColumns(scene, count); zoomOf(more) > zoomOf(best))
            best = std::move(more);
    }
    return best;
}

} // namespace nnscope
