// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphpainter.h"

#include "model/text/format.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double CornerRadius = 5;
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
    const double margin = 6 + 6 * m_pixel.height();
    m_visible = visible.adjusted(-margin, -margin, margin, margin);
}

void GraphPainter::drawInDetail()
{
    const GraphLayout& layout = m_scene.layout;
    m_painter.setRenderHint(QPainter::Antialiasing);
    for (Index frame = 0; frame < layout.frames.size(); ++frame) {
        if (layout.frames[frame].intersects(m_visible))
            drawFrame(frame);
    }
    for (Index edge = 0; edge < layout.edges.size(); ++edge) {
        if (m_scene.edgeBounds[edge].intersects(m_visible)) {
            drawEdge(edge, edgeColor(), 1);
            drawTensorShape(edge);
        }
    }
    for (Index frame = 0; frame < layout.frames.size(); ++frame) {
        if (m_scene.frameTitle(frame).intersects(m_visible))
            drawFrameTitle(frame);
    }
    for (Index node = 0; node < layout.nodes.size(); ++node) {
        if (layout.nodes[node].intersects(m_visible)) {
            drawNode(node);
            drawNodeText(node);
        }
    }
}

void GraphPainter::drawCoarsely()
{
    const GraphLayout& layout = m_scene.layout;
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    for (Index frame = 0; frame < layout.frames.size(); ++frame)
        m_painter.fillRect(layout.frames[frame] & m_visible, frameColor(frame));

    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(m_theme.border, 0));
    m_painter.setBrush(Qt::NoBrush);
    for (Index edge = 0; edge < layout.edges.size(); ++edge) {
        const QRectF& bounds = m_scene.edgeBounds[edge];
        if (bounds.height() > 2 * m_pixel.height() && bounds.intersects(m_visible))
            m_painter.drawPath(m_scene.edgePaths[edge]);
    }

    std::vector<Index> nodes;
    for (Index node = 0; node < layout.nodes.size(); ++node) {
        if (layout.nodes[node].intersects(m_visible))
            nodes.push_back(node);
    }
    // Where nodes share a pixel, the hottest is on top.
    std::ranges::stable_sort(nodes, {}, [this](Index node) { return m_looks.nodes[node].share; });
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Index node : nodes) {
        QRectF box(QPointF(), layout.nodes[node].size().expandedTo(2 * m_pixel));
        box.moveCenter(layout.nodes[node].center());
        m_painter.fillRect(box, m_looks.nodes[node].fill);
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
    if (!m_scene.layout.nodes[node].intersects(m_visible))
        return;
    const double distance = (gap + pixels / 2) * m_pixel.height();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(color, pixels * m_pixel.height()));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRoundedRect(m_scene.layout.nodes[node].adjusted(-distance, -distance, distance, distance),
                              CornerRadius + distance, CornerRadius + distance);
}

QColor GraphPainter::frameColor(Index frame) const
{
    int depth = 0;
    for (; frame != NoIndex; frame = m_scene.graph.frames[frame].parent)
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
    m_painter.setPen(QPen(m_theme.border, 0.8));
    m_painter.setBrush(frameColor(frame));
    m_painter.drawRoundedRect(box, CornerRadius + 2, CornerRadius + 2);
}

void GraphPainter::drawFrameTitle(Index frame)
{
    using namespace graphmetrics;
    const QRectF title = m_scene.frameTitle(frame);
    const QString text = m_looks.isOverlay || m_looks.frameShares[frame] == 0
        ? m_scene.frameNames[frame]
        : m_scene.frameNames[frame] + u" · "_s + formatPercent(m_looks.frameShares[frame]);
    const double width = ToggleWidth + QFontMetricsF(m_detailFont).horizontalAdvance(text);

    // It slides along a wide frame, to stay in sight.
    const double left =
        std::max(title.left() + Padding, std::min(m_visible.left() + 2 * Padding, title.right() - Padding - width));
    m_painter.fillRect(QRectF(left, title.top() + 4, width + 2, LineHeight), frameColor(frame));
    drawToggle({left + 5.5, title.top() + 11.5}, true, m_theme.mutedText);
    m_painter.setFont(m_detailFont);
    m_painter.drawText(QPointF(left + ToggleWidth - 1, title.top() + 15.5), text);
}

void GraphPainter::drawEdge(Index edge, const QColor& color, double width)
{
    QPen pen(color, width, Qt::SolidLine, Qt::FlatCap);
    if (m_scene.graph.isExecutionOrder)
        pen.setDashPattern({3, 2});
    m_painter.strokePath(m_scene.edgePaths[edge], pen);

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
    if (shape.isEmpty())
        return;
    const double width = QFontMetricsF(m_detailFont).horizontalAdvance(shape);
    m_painter.setFont(m_detailFont);
    m_painter.setPen(m_theme.mutedText);
    m_painter.drawText(m_scene.layout.edges[edge].label + QPointF(-width / 2, 3), shape);
}

void GraphPainter::drawNode(Index node)
{
    const QRectF& box = m_scene.layout.nodes[node];
    const NodeLook& look = m_looks.nodes[node];
    m_painter.setPen(QPen(Theme::blend(look.fill, m_theme.text, 0.25), 0.8));
    if (m_scene.graph.nodes[node].group != NoIndex) {
        m_painter.setBrush(Theme::blend(look.fill, m_theme.background, 0.45));
        m_painter.drawRoundedRect(box.translated(3, 3), CornerRadius, CornerRadius);
    }
    m_painter.setBrush(look.fill);
    m_painter.drawRoundedRect(box, CornerRadius, CornerRadius);

    if (look.stripes.empty())
        return;
    QRectF stripe(box.left() + CornerRadius, box.bottom() - 5,
                  (box.width() - 2 * CornerRadius) / static_cast<double>(look.stripes.size()), 4.5);
    for (const QColor& color : look.stripes) {
        m_painter.fillRect(stripe, color);
        stripe.translate(stripe.width(), 0);
    }
}

void GraphPainter::drawNodeText(Index node)
{
    using namespace graphmetrics;
    const QRectF box = m_scene.layout.nodes[node].adjusted(Padding, 0, -Padding, 0);
    const FoldedGraph::Node& source = m_scene.graph.nodes[node];
    const QStringList& names = m_scene.nodeNames[node];
    const NodeLook& look = m_looks.nodes[node];
    const QColor ink = Theme::textOn(look.fill);
    const bool isGroup = source.group != NoIndex;

    if (isGroup)
        drawToggle(box.topLeft() + QPointF(5.5, 12), false, ink);
    m_painter.setPen(ink);
    m_painter.setFont(m_nameFont);
    m_painter.drawText(box.topLeft() + QPointF(isGroup ? ToggleWidth : 0, NameBaseline), names.front());

    double room = box.width();
    if (look.time && !m_looks.isOverlay) {
        QFont bold = m_detailFont;
        bold.setBold(true);
        const QString share = formatPercent(look.share);
        const double width = QFontMetricsF(bold).horizontalAdvance(share);
        m_painter.setFont(bold);
        m_painter.drawText(box.topRight() + QPointF(-width, DetailBaseline), share);
        room -= width + 3;
    }

    const QFontMetricsF metrics(m_detailFont);
    m_painter.setFont(m_detailFont);
    m_painter.setPen(Theme::blend(ink, look.fill, 0.15));
    m_painter.drawText(box.topLeft() + QPointF(0, DetailBaseline),
                       metrics.elidedText(detailOf(node), Qt::ElideMiddle, room));
    for (qsizetype line = 1; line < names.size(); ++line) {
        const QPointF start = box.topLeft() + QPointF(0, DetailBaseline + LineHeight * static_cast<double>(line));
        m_painter.drawText(start, u"+"_s);
        m_painter.drawText(start + QPointF(12, 0), names[line]);
    }
    if (!isGroup && names.size() == 1 && source.members.size() > 1) {
        const QString badge = u"+%1"_s.arg(source.members.size() - 1);
        m_painter.drawText(box.topRight() + QPointF(-metrics.horizontalAdvance(badge), NameBaseline), badge);
    }
}

void GraphPainter::drawToggle(QPointF center, bool isOpen, const QColor& color)
{
    m_painter.setPen(QPen(color, 1, Qt::SolidLine, Qt::FlatCap));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRoundedRect(QRectF(center - QPointF(5, 5), QSizeF(10, 10)), 2, 2);
    m_painter.drawLine(center - QPointF(3, 0), center + QPointF(3, 0));
    if (!isOpen)
        m_painter.drawLine(center - QPointF(0, 3), center + QPointF(0, 3));
}

QString GraphPainter::detailOf(Index node) const
{
    const FoldedGraph::Node& source = m_scene.graph.nodes[node];
    const NodeLook& look = m_looks.nodes[node];
    QStringList parts;
    if (source.group != NoIndex)
        parts.append(countOf(std::ssize(source.members), "layer"));
    if (!look.caption.isEmpty())
        parts.append(printable(look.caption));
    if (!m_looks.isOverlay && look.time)
        parts.append(look.isQueueing ? u"queueing"_s : formatDuration(*look.time));
    return parts.join(u" · ");
}

} // namespace nnscope
