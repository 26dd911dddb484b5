// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/graph/dotlayout.h"

#include "model/base/error.h"
#include "model/text/format.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTextStream>

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double PointsPerInch = 72;

/// Past this, dot's curved edges, frames and balanced placement take longer than anyone would wait.
bool needsQuickLayout(const FoldedGraph& graph)
{
    std::size_t reach = 0; // An edge costs dot as much as a node in every row that it crosses.
    for (const FoldedGraph::Edge& edge : graph.edges)
        reach += std::max(edge.from, edge.to) - std::min(edge.from, edge.to);
    return graph.nodes.size() + graph.edges.size() > 2000 || graph.edges.size() > 3 * graph.nodes.size() + 50
        || reach > 40'000;
}

/// All that a quick layout goes by: the edge from each node's last input, and that to its first output.
std::vector<bool> backboneOf(const FoldedGraph& graph)
{
    std::vector<Index> lastInput(graph.nodes.size(), 0);
    std::vector<Maybe<Index>> firstOutput(graph.nodes.size());
    for (const FoldedGraph::Edge& edge : graph.edges) {
        if (edge.from < edge.to) {
            lastInput[edge.to] = std::max(lastInput[edge.to], edge.from);
            firstOutput[edge.from] = std::min(firstOutput[edge.from], Maybe<Index>(edge.to));
        }
    }
    std::vector<bool> backbone;
    backbone.reserve(graph.edges.size());
    for (const FoldedGraph::Edge& edge : graph.edges)
        backbone.push_back(lastInput[edge.to] == edge.from || firstOutput[edge.from] == edge.to);
    return backbone;
}

/// A label that takes up this much room and has no text.
QString blankLabel(QSizeF size)
{
    return u"<<table border=\"0\" cellpadding=\"0\" cellspacing=\"0\" fixedsize=\"true\" width=\"%1\" height=\"%2\">"
           "<tr><td></td></tr></table>>"_s.arg(qRound(size.width()))
               .arg(qRound(size.height()));
}

void writeClusters(QTextStream& out, const FoldedGraph& graph, const GraphSizes& sizes)
{
    std::vector<std::vector<Index>> nodesIn(graph.frames.size());
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        if (graph.nodes[node].frame)
            nodesIn[*graph.nodes[node].frame].push_back(node);
    }
    std::vector<Index> enclosing;
    for (Index frame = 0; frame < graph.frames.size(); ++frame) {
        for (; !enclosing.empty() && enclosing.back() != graph.frames[frame].parent; enclosing.pop_back())
            out << "}\n";
        enclosing.push_back(frame);
        out << "subgraph cluster" << frame << " { margin=8; label=" << blankLabel(sizes.frameTitles[frame]) << ";\n";
        for (const Index node : nodesIn[frame])
            out << node << ";\n";
    }
    out << QByteArray(static_cast<qsizetype>(enclosing.size()), '}');
}

QByteArray dotSource(const FoldedGraph& graph, const GraphSizes& sizes)
{
    const bool quick = needsQuickLayout(graph);
    QByteArray source;
    QTextStream out(&source);
    out << "digraph { nodesep=0.22;\n"
        << (quick ? "nslimit=0; mclimit=0.1; splines=none; ranksep=0.05;\n" : "nslimit=20; ranksep=0.3;\n")
        << "node [shape=box, fixedsize=true, label=\"\"]; edge [arrowsize=0.6];\n";
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        const QSizeF inches = sizes.nodes[node] / PointsPerInch;
        out << node << " [width=" << inches.width() << ", height=" << (quick ? 0.1 : inches.height()) << "];\n";
    }
    if (!quick)
        writeClusters(out, graph, sizes);
    const std::vector<bool> backbone = backboneOf(graph);
    for (Index edge = 0; edge < graph.edges.size(); ++edge) {
        if (quick && !backbone[edge])
            continue;
        out << graph.edges[edge].from << " -> " << graph.edges[edge].to << " [id=" << edge;
        if (!quick && !sizes.edgeLabels[edge].isEmpty())
            out << ", label=" << blankLabel(sizes.edgeLabels[edge]);
        out << "];\n";
    }
    out << "}\n" << Qt::flush;
    return source;
}

std::optional<QByteArray> runDot(const QByteArray& source, const std::stop_token& stop)
{
    QProcess dot;
    dot.start(u"dot"_s, {u"-Tjson0"_s});
    if (!dot.waitForStarted()) {
        throw Error(u"The graph needs Graphviz's dot program, which could not be started. "
                    "Install it with: sudo apt install graphviz"_s);
    }
    dot.write(source);
    dot.closeWriteChannel();
    while (dot.state() != QProcess::NotRunning) {
        if (stop.stop_requested())
            dot.kill();
        dot.waitForFinished(10);
    }
    if (stop.stop_requested())
        return std::nullopt;
    QByteArray output = dot.readAllStandardOutput();
    // It also exits with 1 after troubles that it got over, so the output decides.
    if (dot.exitStatus() == QProcess::CrashExit || output.isEmpty()) {
        const QString said = QString::fromLocal8Bit(dot.readAllStandardError()).section(u'\n', 0, 0).left(200);
        throw Error(u"Graphviz's dot could not lay out the graph: %1"_s.arg(
            said.isEmpty() ? u"it ended without a result."_s : printable(said)));
    }
    return output;
}

/// Reads dot's coordinates, whose y axis points up.
struct DotCoordinates {
    double height = 0;

    QPointF point(const QString& text, int field = 0) const
    {
        return {text.section(u',', field, field).toDouble(),
                height - text.section(u',', field + 1, field + 1).toDouble()};
    }

    QRectF box(const QString& text) const { return QRectF(point(text), point(text, 2)).normalized(); }
};

void readRoute(const QJsonObject& edge, DotCoordinates coordinates, GraphLayout::Route& route)
{
    QList<QPointF> spline;
    std::optional<QPointF> tip;
    for (const QString& part : edge[u"pos"].toString().split(u' ', Qt::SkipEmptyParts)) {
        if (part.startsWith(u'e'))
            tip = coordinates.point(part, 1);
        else
            spline.append(coordinates.point(part));
    }
    if (tip && spline.size() >= 4) {
        const QPointF middle = (spline[(spline.size() - 1) / 2] + spline[spline.size() / 2]) / 2;
        route = {spline, *tip, edge.contains(u"lp") ? coordinates.point(edge[u"lp"].toString()) : middle};
    }
}

/// Dot prints five digits, too few for thousands of rows at their real height. So a quick layout has flat nodes, and
/// its rows get their height here. Nodes that have grown since push their neighbours aside.
void spreadRows(GraphLayout& layout)
{
    constexpr double RowGap = 28;
    constexpr double NodeGap = 14;
    constexpr double RoomToSwing = 60;
    std::map<int, std::vector<QRectF*>> rows;
    for (QRectF& node : layout.nodes)
        rows[qRound(2 * node.center().y())].push_back(&node);
    QRectF whole;
    double top = 0;
    for (auto& [y, row] : rows) {
        std::ranges::sort(row, {}, [](const QRectF* node) { return node->center().x(); });
        double left = row.front()->left();
        for (QRectF* node : row) {
            node->moveTopLeft({std::max(left, node->left()), top});
            left = node->right() + NodeGap;
            whole |= *node;
        }
        top = whole.bottom() + RowGap;
    }
    for (QRectF& node : layout.nodes)
        node.translate(-whole.left(), 0);
    layout.size = {whole.width() + RoomToSwing, whole.height()};
}

/// Without dot's help, a partition's frame is the box around its nodes.
void outlinePartitions(const FoldedGraph& graph, const GraphSizes& sizes, GraphLayout& layout)
{
    constexpr QMarginsF Room(4, 21, 4, 4);
    if (std::ranges::none_of(graph.frames, &FoldedGraph::Frame::isPartition))
        return;
    layout.size = layout.size.grownBy(Room);
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        layout.nodes[node].translate(Room.left(), Room.top());
        for (Maybe<Index> frame = graph.nodes[node].frame; frame; frame = graph.frames[*frame].parent) {
            if (!graph.frames[*frame].isPartition)
                continue;
            QRectF& box = layout.frames[*frame];
            box |= layout.nodes[node] + Room;
            box.setWidth(std::max(box.width(), sizes.frameTitles[*frame].width()));
        }
    }
}

/// For where dot gives no route. An edge that skips rows swings out, so as not to hide behind their nodes.
GraphLayout::Route plainRoute(const QRectF& from, const QRectF& to)
{
    const QPointF start(from.center().x(), from.bottom());
    const QPointF tip(to.center().x(), to.top());
    const QPointF end = tip - QPointF(0, 6);
    const double swing = std::abs(tip.y() - start.y()) > 2 * to.height() ? from.width() : 0;
    return {{start, start + QPointF(swing, 12), end + QPointF(swing, -12), end}, tip, (start + tip) / 2};
}

void completeLayout(const FoldedGraph& graph, const GraphSizes& sizes, GraphLayout& layout)
{
    if (needsQuickLayout(graph)) {
        spreadRows(layout);
        outlinePartitions(graph, sizes, layout);
    }
    for (const FoldedGraph::Edge& edge : graph.edges)
        layout.edges.push_back(plainRoute(layout.nodes[edge.from], layout.nodes[edge.to]));
}

GraphLayout readLayout(const QByteArray& output, const FoldedGraph& graph, const GraphSizes& sizes)
{
    const QJsonObject root = QJsonDocument::fromJson(output).object();
    const QString bounds = root[u"bb"].toString();
    const DotCoordinates coordinates{bounds.section(u',', 3, 3).toDouble()};

    GraphLayout layout;
    layout.size = coordinates.box(bounds).size();
    layout.nodes.resize(graph.nodes.size());
    layout.frames.resize(graph.frames.size());
    for (const auto& value : root[u"objects"].toArray()) {
        const QJsonObject object = value.toObject();
        QString name = object[u"name"].toString();
        const bool isFrame = name.startsWith(u"cluster");
        const Index id = name.remove(u"cluster"_s).toUInt();
        if (isFrame && id < layout.frames.size()) {
            layout.frames[id] = coordinates.box(object[u"bb"].toString());
        } else if (!isFrame && id < layout.nodes.size()) {
            layout.nodes[id].setSize(sizes.nodes[id]);
            layout.nodes[id].moveCenter(coordinates.point(object[u"pos"].toString()));
        }
    }
    if (layout.size.isEmpty() || std::ranges::any_of(layout.nodes, &QRectF::isEmpty))
        throw Error(u"Graphviz's dot could not lay out the graph: its result lacks some of the layers."_s);

    completeLayout(graph, sizes, layout);
    for (const auto& value : root[u"edges"].toArray()) {
        const QJsonObject edge = value.toObject();
        if (const Index id = edge[u"id"].toString().toUInt(); id < layout.edges.size())
            readRoute(edge, coordinates, layout.edges[id]);
    }
    return layout;
}

} // namespace

std::optional<GraphLayout> layOutWithDot(const FoldedGraph& graph, const GraphSizes& sizes, const std::stop_token& stop)
{
    const std::optional<QByteArray> output = runDot(dotSource(graph, sizes), stop);
    if (!output)
        return std::nullopt;
    return readLayout(*output, graph, sizes);
}

std::optional<GraphLayout> refitLayout(const GraphLayout& earlier, const FoldedGraph& graph, const GraphSizes& sizes)
{
    if (!needsQuickLayout(graph))
        return std::nullopt;
    GraphLayout layout;
    layout.frames.resize(graph.frames.size());
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        layout.nodes.emplace_back(QPointF(), sizes.nodes[node]);
        layout.nodes.back().moveCenter({earlier.nodes[node].center().x(), earlier.nodes[node].top()});
    }
    completeLayout(graph, sizes, layout);
    return layout;
}

} // namespace nnscope
