// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphpainter.h"

#include "views/graph/graphtext.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double CornerRadius = 4;
constexpr double DimmedOpacity = 0.25;
constexpr double NameBaseline = 16;
constexpr double DetailBaseline = 32;

} // namespace

GraphPainter::GraphPainter(QPainter& painter, const GraphScene& scene, const GraphLooks& looks, const QRectF& visible)
    : m_painter(painter)
    , m_scene(scene)
    , m_looks(looks)
    , m_theme(*looks.theme)
    , m_pixel(1 / painter.transform().m11(), 1 / painter.transform().m22())
{
    m_boldFont.setBold(true);
    const double margin = 6 + 6 * m_pixel.height();
    m_visible = visible.adjusted(-margin, -margin, margin, margin);
}

std::vector<Index> GraphPainter::thoseInSight(const std::vector<QRectF>& places, const std::vector<QRectF>& runs) const
{
    std::vector<Index> found;
    for (Index place = 0; place < places.size(); ++place) {
        if (place % GraphScene::RunLength == 0 && !runs[place / GraphScene::RunLength].intersects(m_visible))
            place += GraphScene::RunLength - 1;
        else if (places[place].intersects(m_visible))
            found.push_back(place);
    }
    return found;
}

void GraphPainter::drawInDetail(bool hasArrows)
{
    m_hasArrows = hasArrows;
    const GraphLayout& layout = m_scene.layout;
    m_painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<Index> frames = thoseInSight(layout.frames, m_scene.frameRuns);
    for (const Index frame : frames)
        drawFrame(frame);
    for (const Index edge : thoseInSight(m_scene.edgeBounds, m_scene.edgeRuns)) {
        drawEdge(edge, edgeColor(), 1);
        drawTensorShape(edge);
    }
    for (const Index frame : frames) {
        if (m_scene.frameTitle(frame).intersects(m_visible))
            drawFrameTitle(frame);
    }
    for (const Index node : thoseInSight(layout.nodes, m_scene.nodeRuns)) {
        m_painter.setOpacity(m_looks.nodes[node].isDimmed ? DimmedOpacity : 1);
        drawNode(node);
        drawNodeText(node);
    }
    m_painter.setOpacity(1);
}

void GraphPainter::drawCoarsely()
{
    const GraphLayout& layout = m_scene.layout;
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    for (Index frame = 0; frame < layout.frames.size(); ++frame)
        m_painter.fillRect(layout.frames[frame] & m_visible, frameColor(frame));

    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setBrush(Qt::NoBrush);
    m_painter.setPen(QPen(m_theme.mutedText, 0));
    for (Index frame = 0; frame < layout.frames.size(); ++frame) {
        if (m_scene.graph.frames[frame].isPartition && layout.frames[frame].intersects(m_visible))
            m_painter.drawRect(layout.frames[frame] & m_visible);
    }
    m_painter.setPen(QPen(m_theme.border, 0));
    for (const Index edge : thoseInSight(m_scene.edgeBounds, m_scene.edgeRuns)) {
        if (m_scene.edgeBounds[edge].height() > 2 * m_pixel.height())
            m_painter.drawPath(m_scene.edgePath(edge));
    }

    std::vector<Index> nodes = thoseInSight(layout.nodes, m_scene.nodeRuns);
    // Where nodes share a pixel, the hottest is on top.
    std::ranges::stable_sort(nodes, {}, [this](Index node) { return m_looks.nodes[node].share; });
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Index node : nodes) {
        QRectF box(QPointF(), layout.nodes[node].size().expandedTo(2 * m_pixel));
        box.moveCenter(layout.nodes[node].center());
        const NodeLook& look = m_looks.nodes[node];
        m_painter.fillRect(box, look.isDimmed ? Theme::blend(m_theme.background, look.fill, DimmedOpacity) : look.fill);
    }
}

void GraphPainter::drawTraced(Index node)
{
    m_painter.setRenderHint(QPainter::Antialiasing);
    for (Index edge = 0; edge < m_scene.graph.edges.size(); ++edge) {
        const FoldedGraph::Edge& ends = m_scene.graph.edges[edge];
        if (m_scene.graph.isExecutionOrder || (ends.from != node && ends.to != node))
            continue;
        if (m_scene.edgeBounds[edge].intersects(m_visible))
            drawEdge(edge, m_theme.accent, std::max(1.8, m_pixel.height()));
        drawRing(ends.from == node ? ends.to : ends.from, m_theme.accent, 1.2, 0);
    }
    drawRing(node, m_theme.accent, 2.5, 1);
}

void GraphPainter::drawRing(Index node, const QColor& color, double pixels, double gap)
{
    drawRing(m_scene.layout.nodes[node], color, pixels, gap);
}

void GraphPainter::drawRing(const QRectF& place, const QColor& color, double pixels, double gap)
{
    if (!place.intersects(m_visible))
        return;
    const double distance = (gap + pixels / 2) * m_pixel.height();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(color, pixels * m_pixel.height()));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRoundedRect(place.adjusted(-distance, -distance, distance, distance), CornerRadius + distance,
                              CornerRadius + distance);
}

void GraphPainter::drawChosenWorkload(const QRectF& place)
{
    m_painter.fillRect(place, Theme::translucent(m_theme.accent, 40));
    drawRing(place, m_theme.accent, 2, -2);
}

QColor GraphPainter::frameColor(Maybe<Index> frame) const
{
    int depth = 0;
    for (; frame; frame = m_scene.graph.frames[*frame].parent)
        ++depth;
    return Theme::blend(m_theme.background, m_theme.inference, (m_theme.isDark ? 0.06 : 0.045) * std::min(depth, 4));
}

QColor GraphPainter::edgeColor() const
{
    return Theme::blend(m_theme.mutedText, m_theme.background, 0.2);
}

void GraphPainter::drawFrame(Index frame)
{
    // Cut to what is visible, since Qt would otherwise trace all of a frame that is many screens high.
    const QRectF box = m_scene.layout.frames[frame] & m_visible.adjusted(-20, -20, 20, 20);
    m_painter.setPen(m_scene.graph.frames[frame].isPartition ? QPen(m_theme.mutedText, 1.6)
                                                             : QPen(m_theme.border, 0.8));
    m_painter.setBrush(frameColor(frame));
    m_painter.drawRoundedRect(box, CornerRadius + 2, CornerRadius + 2);
}

void GraphPainter::drawFrameTitle(Index frame)
{
    NodeLook look = m_looks.frames[frame];
    look.fill = frameColor(frame);
    drawRow(m_scene.frameTitle(frame), m_scene.frameTitles[frame], look, m_theme.text, true);
}

void GraphPainter::drawEdge(Index edge, const QColor& color, double width)
{
    QPen pen(color, width, Qt::SolidLine, Qt::FlatCap);
    if (m_scene.graph.isExecutionOrder)
        pen.setDashPattern({3, 2});
    m_painter.strokePath(m_scene.edgePath(edge), pen);

    const GraphLayout::Route& route = m_scene.layout.edges[edge];
    const QPointF base = route.spline.back();
    const QPointF side = QPointF(base.y() - route.tip.y(), route.tip.x() - base.x()) * 0.5;
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    m_painter.drawPolygon(QPolygonF{route.tip, base + side, base - side});
}

void GraphPainter::drawTensorShape(Index edge)
{
    const QString& shape = m_scene.graph.edges[edge].shape;
    const std::optional<QPointF> center = m_scene.layout.edges[edge].label;
    if (!center)
        return;
    const double width = QFontMetricsF(m_detailFont).horizontalAdvance(shape);
    m_painter.setFont(m_detailFont);
    m_painter.setPen(m_theme.mutedText);
    m_painter.drawText(*center + QPointF(-width / 2, 3), shape);
}

void GraphPainter::drawNode(Index node)
{
    const QRectF& box = m_scene.layout.nodes[node];
    const NodeLook& look = m_looks.nodes[node];
    m_painter.setPen(QPen(Theme::blend(look.fill, m_theme.text, 0.2), 0.8));
    m_painter.setBrush(look.fill);
    m_painter.drawRoundedRect(box, CornerRadius, CornerRadius);
    if (m_looks.isOverlay || !look.hasShare || look.share <= 0 || !m_scene.contents[node].workloads.empty())
        return;

    const double length = (graphmetrics::NarrowestRow - 2 * CornerRadius) * look.share / m_looks.greatestShare;
    QRectF bar(box.left() + CornerRadius, box.bottom() - graphmetrics::BarHeight - 1.5, length,
               graphmetrics::BarHeight);
    if (look.stripes.empty())
        m_painter.fillRect(bar, Theme::blend(look.fill, Theme::textOn(look.fill), 0.6));
    // Each has a least width, so that a short fallback still shows.
    const double least = 2;
    const double rest = std::max(0.0, length - least * static_cast<double>(look.stripes.size()));
    for (const NodeStripe& each : look.stripes) {
        bar.setWidth(least + each.fraction * rest);
        m_painter.fillRect(bar, Theme::blend(each.color, m_theme.text, 0.1));
        bar.translate(bar.width(), 0);
    }
}

void GraphPainter::drawRow(const QRectF& box, const NodeContent& content, const NodeLook& look, const QColor& ink,
                           std::optional<bool> isOpenGroup)
{
    using namespace graphmetrics;
    const QFont& font = isOpenGroup ? m_groupFont : m_nameFont;
    QPointF start = box.topLeft() + QPointF(Padding, NameBaseline - 1);
    if (isOpenGroup && m_hasArrows) {
        drawChevron(start + QPointF(3, -4), *isOpenGroup, ink);
        start.rx() += ToggleWidth;
    }
    const double nameWidth = QFontMetricsF(font).horizontalAdvance(content.name) + Padding;
    // An edge may pass behind a frame's title.
    if (isOpenGroup == true)
        m_painter.fillRect(QRectF(start.x(), box.top() + 4,
                                  nameWidth + QFontMetricsF(m_detailFont).horizontalAdvance(content.badge),
                                  LineHeight - 1),
                           look.fill);
    m_painter.setPen(ink);
    m_painter.setFont(font);
    m_painter.drawText(start, content.name);
    start.rx() += nameWidth;
    drawLine(start, box.right() - Padding - start.x(), content.badge, rowFigure(m_looks, look), m_detailFont);
}

void GraphPainter::drawNodeText(Index node)
{
    using namespace graphmetrics;
    const QRectF& whole = m_scene.layout.nodes[node];
    const QRectF box = whole.adjusted(Padding, 0, -Padding, 0);
    const NodeContent& content = m_scene.contents[node];
    const QColor& fill = m_looks.nodes[node].fill;
    const QColor ink = Theme::textOn(fill);
    if (content.isRow)
        return drawRow(whole, content, m_looks.nodes[node], ink,
                       m_scene.graph.nodes[node].group ? std::optional(false) : std::nullopt);
    if (content.opens && m_hasArrows)
        drawChevron(box.topRight() + QPointF(-4, 12), !content.workloads.empty(), ink);
    m_painter.setPen(ink);
    m_painter.setFont(m_nameFont);
    m_painter.drawText(box.topLeft() + QPointF(0, NameBaseline), content.name);
    drawLine(box.topLeft() + QPointF(0, NameBaseline), box.width() - (content.opens ? ToggleWidth : 0), {},
             content.badge, m_detailFont);
    QPointF start = box.topLeft() + QPointF(0, DetailBaseline);
    for (const QString& fact : content.facts) {
        m_painter.drawText(start, fact);
        start.ry() += LineHeight;
    }
    drawLine(start, box.width(), nodeFigures(m_scene, m_looks, node), nodeShare(m_looks, node), m_boldFont);
    for (const QString& constant : content.constants) {
        start.ry() += LineHeight;
        m_painter.drawText(start, u"+"_s);
        m_painter.drawText(start + QPointF(12, 0), constant);
    }
    if (content.hasMoreWorkloads)
        m_painter.drawText(box.bottomLeft() - QPointF(0, 6), u"and more workloads"_s);

    for (const WorkloadBox& workload : content.workloads)
        drawWorkload(workload, whole.topLeft(), fill);
}

void GraphPainter::drawWorkload(const WorkloadBox& box, QPointF corner, const QColor& nodeFill)
{
    using namespace graphmetrics;
    const QRectF place = box.place.translated(corner);
    if (!place.intersects(m_visible))
        return;
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(m_theme.background);
    m_painter.drawRoundedRect(place, CornerRadius - 2, CornerRadius - 2);

    const Statistics& statistics = *m_looks.statistics;
    const std::vector<WorkloadLine> lines = workloadLines(*statistics.trace, box, statistics.layers[box.layer]);
    QRectF row(place.left() + BoxPadding, place.top() + BoxPadding / 2, place.width() - 2 * BoxPadding, LineHeight);
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (lines[line].fraction > 0) {
            m_painter.fillRect(
                QRectF(row.left() - 2, row.top() + 1, (row.width() + 4) * lines[line].fraction, LineHeight - 1),
                Theme::blend(m_theme.background, nodeFill, 0.3));
        }
        m_painter.setPen(line == 0 || lines[line].fraction > 0 ? m_theme.text : m_theme.mutedText);
        drawLine(row.bottomLeft() - QPointF(0, 3.5), row.width(), lines[line].text, lines[line].figure,
                 line == 0 ? m_boldFont : m_detailFont);
        row.translate(0, LineHeight);
    }
}

void GraphPainter::drawLine(QPointF start, double width, const QString& text, const QString& figure,
                            const QFont& figureFont)
{
    if (!figure.isEmpty()) {
        const QFontMetricsF metrics(figureFont);
        const QString fitted = graphmetrics::shortened(figure, metrics, width + graphmetrics::Padding / 2);
        width -= metrics.horizontalAdvance(fitted);
        m_painter.setFont(figureFont);
        m_painter.drawText(start + QPointF(width, 0), fitted);
        width -= 5;
    }
    m_painter.setFont(m_detailFont);
    if (!text.isEmpty())
        m_painter.drawText(start, graphmetrics::shortened(text, QFontMetricsF(m_detailFont), width));
}

void GraphPainter::drawChevron(QPointF center, bool isOpen, const QColor& color)
{
    const QPointF tip = isOpen ? QPointF(0, 1.75) : QPointF(1.75, 0);
    const QPointF side = 2 * tip.transposed();
    m_painter.setPen(QPen(color, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawPolyline(QPolygonF{center - tip - side, center + tip, center - tip + side});
}

} // namespace nnscope
