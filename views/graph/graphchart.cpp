// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphchart.h"

#include "model/analysis/work.h"
#include "model/base/error.h"
#include "model/text/format.h"
#include "views/graph/graphcolumns.h"
#include "views/graph/graphlooks.h"
#include "views/graph/graphpainter.h"
#include "views/graph/graphtext.h"

#include <QTextStream>
#include <qcustomplot.h>
#include <utility>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// A string of lines that are flush left. Graphviz gives a meaning to backslashes and to entities.
QString dotLines(const QStringList& lines)
{
    QString text;
    for (const QString& line : lines) {
        if (!line.isEmpty())
            text +=
                printable(line).replace(u'\\', u"\\\\"_s).replace(u'"', u"\\\""_s).replace(u'&', u"&amp;"_s) + u"\\l"_s;
    }
    return u'"' + text + u'"';
}

QString dotColor(const QColor& color)
{
    return u'"' + color.name() + u'"';
}

QString dotPair(const QString& text, const QString& figure)
{
    return text.isEmpty() || figure.isEmpty() ? text + figure : text + u" · "_s + figure;
}

void writeDotNode(QTextStream& out, const GraphScene& scene, const GraphLooks& looks, Index node)
{
    const NodeContent& content = scene.contents[node];
    QStringList lines{content.name};
    lines << content.facts << dotPair(nodeFigures(scene, looks, node), nodeShare(looks, node));
    for (const QString& constant : content.constants)
        lines << u"+ "_s + constant;
    for (const WorkloadBox& box : content.workloads) {
        QString lead = u"▸ "_s;
        for (const WorkloadLine& line :
             workloadLines(*looks.statistics->trace, box, looks.statistics->layers[box.layer]))
            lines << std::exchange(lead, u"    "_s) + dotPair(line.text, line.figure);
    }
    if (content.hasMoreWorkloads)
        lines << u"and more workloads"_s;
    const QColor& fill = looks.nodes[node].fill;
    out << 'n' << node << " [label=" << dotLines(lines) << ", fillcolor=" << dotColor(fill)
        << ", fontcolor=" << dotColor(Theme::textOn(fill)) << "];\n";
}

void writeDotNodes(QTextStream& out, const GraphScene& scene, const GraphLooks& looks)
{
    const FoldedGraph& graph = scene.graph;
    std::vector<std::vector<Index>> nodesIn(graph.frames.size());
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        if (!graph.nodes[node].frame)
            writeDotNode(out, scene, looks, node);
        else
            nodesIn[*graph.nodes[node].frame].push_back(node);
    }
    std::vector<Index> enclosing;
    for (Index frame = 0; frame < graph.frames.size(); ++frame) {
        for (; !enclosing.empty() && enclosing.back() != graph.frames[frame].parent; enclosing.pop_back())
            out << "}\n";
        enclosing.push_back(frame);
        out << "subgraph cluster" << frame << " {\nlabel=" << dotLines({frameTitleText(scene, looks, frame)})
            << "; penwidth=" << (graph.frames[frame].isPartition ? 2 : 1) << ";\n";
        for (const Index node : nodesIn[frame])
            writeDotNode(out, scene, looks, node);
    }
    out << QByteArray("}\n").repeated(std::ssize(enclosing));
}

/// The scene in Graphviz's language, with its words and colours and without its layout.
QByteArray graphAsDot(const GraphScene& scene, const GraphLooks& looks, const QString& caption)
{
    const Theme& theme = *looks.theme;
    const QString pen = u"fontname=\"sans-serif\", fontsize=11, color=%1, fontcolor=%2"_s.arg(dotColor(theme.mutedText),
                                                                                              dotColor(theme.text));
    QByteArray source;
    QTextStream out(&source);
    out << "digraph nnscope {\ngraph [" << pen << ", bgcolor=" << dotColor(theme.background)
        << ", labelloc=t, labeljust=l, label=" << dotLines(caption.split(u'\n')) << "];\n"
        << "node [" << pen << ", shape=box, style=\"filled,rounded\"];\n"
        << "edge [" << pen << (scene.graph.isExecutionOrder ? ", style=dashed" : "") << "];\n";
    writeDotNodes(out, scene, looks);
    for (const FoldedGraph::Edge& edge : scene.graph.edges) {
        out << 'n' << edge.from << " -> n" << edge.to;
        if (!edge.shape.isEmpty())
            out << " [label=" << dotLines({edge.shape}) << ']';
        out << ";\n";
    }
    if (!looks.legend.empty()) {
        out << "legend [shape=plain, style=\"\", label=<<table border=\"0\">";
        for (const LegendEntry& entry : looks.legend) {
            out << "<tr><td width=\"14\" bgcolor=" << dotColor(entry.color) << "></td><td align=\"left\">"
                << printable(entry.label).toHtmlEscaped().replace(u'\\', u"\\\\"_s) << "</td></tr>";
        }
        out << "</table>>];\n";
    }
    out << "}\n" << Qt::flush;
    return source;
}

constexpr std::size_t MostLayersInFull = 2500;
constexpr double SmallestBitmapText = 0.15;
constexpr double ChartMargin = 20; // Room for the note below a column.
constexpr int NarrowestChart = 720; // Room for the title and the legend.

NetworkId wantedNetwork(const Trace& trace, const ChartOptions& options)
{
    if (options.network)
        return *options.network;
    if (options.layer.isIn(trace.layers))
        return trace.layers[*options.layer].network;
    if (options.inference.isIn(trace.inferences))
        return *trace.inferences[*options.inference].network;
    const auto described =
        std::ranges::find_if(trace.networks, [](const Network& each) { return !each.layers.empty(); });
    return NetworkId(described - trace.networks.begin());
}

GraphSceneRequest requestToChart(const Statistics& statistics, const ChartOptions& options)
{
    const Trace& trace = *statistics.trace;
    if (options.level == GraphLevel::Network && !trace.networks.empty())
        return {.trace = statistics.trace, .level = options.level, .network = std::nullopt};
    const NetworkId network = wantedNetwork(trace, options);
    if (network >= trace.networks.size() || trace.networks[network].layers.empty())
        throw Error(whyNoGraph(trace));
    return {.trace = statistics.trace,
            .level = options.level,
            .network = network,
            .shownLayers = presentOf<LayerId>({hottestGraphLayer(statistics, network), options.layer})};
}

QSizeF withChartMargin(QSizeF size)
{
    return size + 2 * QSizeF(ChartMargin, ChartMargin);
}

QSize naturalChartSize(QSizeF size)
{
    return withChartMargin(size).toSize().expandedTo({NarrowestChart, 0});
}

// Qt's SVG has no clipping, so the edges that run on into other columns are painted over.
void paintColumnEnds(QPainter& painter, const QRectF& piece, const GraphScene& scene, const Theme& theme)
{
    const double height = scene.layout.size.height();
    const double left = piece.left() - GraphColumns::Gap / 2;
    const double width = piece.width() + GraphColumns::Gap;
    if (piece.top() > 0)
        painter.fillRect(QRectF(QPointF(left, -ChartMargin), QPointF(left + width, piece.top())), theme.background);
    if (qFuzzyCompare(piece.bottom(), height))
        return;
    painter.fillRect(QRectF(left, piece.bottom(), width, height), theme.background);
    painter.setPen(QPen(theme.mutedText, 1, Qt::DotLine));
    painter.drawLine(piece.bottomLeft(), piece.bottomRight());
    painter.setFont(graphmetrics::detailFont());
    painter.drawText(piece.bottomLeft() + QPointF(0, graphmetrics::LineHeight), u"Continued in the next column"_s);
}

void paintGraphChart(QPainter& painter, QSize size, bool vector, const GraphScene& scene, const GraphLooks& looks,
                     Maybe<Index> tracedNode)
{
    const GraphColumns columns = columnsToFill(scene, size);
    const QSizeF whole = withChartMargin(columns.size());
    const double zoom = std::min({size.width() / whole.width(), size.height() / whole.height(), 2.0});
    QPointF corner(-columns.size().width() / 2, -columns.size().height() / 2);
    for (const QRectF& piece : columns.pieces) {
        painter.save();
        painter.translate(size.width() / 2.0, size.height() / 2.0);
        painter.scale(zoom, zoom);
        painter.translate(corner - piece.topLeft());
        GraphPainter graph(painter, scene, looks, piece);
        if (vector || zoom >= SmallestBitmapText)
            graph.drawInDetail();
        else
            graph.drawCoarsely();
        if (tracedNode)
            graph.drawTraced(*tracedNode);
        paintColumnEnds(painter, piece, scene, *looks.theme);
        painter.restore();
        corner.rx() += piece.width() + GraphColumns::Gap;
    }
}

// Painting a path fills a cache that its copies share, and the view may be painting the same scene on another thread.
GraphScene withOwnPaths(GraphScene scene)
{
    for (QPainterPath& path : scene.edgePaths)
        path.addPath(std::exchange(path, QPainterPath()));
    return scene;
}

QString graphChartSubject(const Trace& trace, const ChartOptions& options)
{
    const QString colors[]{ranksByWork(trace) ? u"Work"_s : u"Time"_s, u"Backend"_s, u"Kind"_s};
    const QString levels[]{u"network"_s, u"layer"_s, u"layer and workload"_s};
    return colors[static_cast<int>(options.colorMode)] + u" by "_s + levels[static_cast<int>(options.level)];
}

QString graphChartExtent(const Trace& trace, const GraphScene& scene)
{
    if (scene.level == GraphLevel::Network)
        return countOf(std::ssize(trace.networks), "network");
    const QString layers = countOf(std::ssize(trace.networks[scene.groups->network].layers), "layer");
    if (scene.graph.nodes.size() == scene.groups->layers.size())
        return layers;
    return layers + u", folded into "_s + countOf(std::ssize(scene.graph.nodes), "node");
}

} // namespace

Chart graphChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    GraphSceneRequest request = requestToChart(*statistics, options);
    if (request.level != GraphLevel::Network) {
        request.groups = std::make_shared<LayerGroups>(groupLayers(*request.trace, *request.network));
        request.open = request.groups->layers.size() <= MostLayersInFull
            ? OpenGroups(request.groups->groups.size(), true)
            : openToBlocks(*request.groups);
    }
    request.fullNames = true;
    const GraphScenePtr scene = makeGraphScene(request);
    Chart chart = graphChartOf(scene, statistics, options, std::nullopt);
    chart.bodySize = naturalChartSize(scene->layout.size);
    return chart;
}

Chart foldedGraphChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    return graphChartOf(nullptr, statistics, options, std::nullopt);
}

Chart graphChartOf(GraphScenePtr scene, const StatisticsPtr& statistics, const ChartOptions& options,
                   const std::optional<GraphOverlay>& overlay, const std::stop_token& stop)
{
    const GraphSceneRequest request = requestToChart(*statistics, options);
    if (!scene || scene->level != request.level || scene->groups->network != request.network)
        scene = makeGraphScene(request, stop);
    if (!scene)
        return {};
    const Trace& trace = *request.trace;
    const GraphLooks looks = makeGraphLooks(*scene, statistics, options.colorMode, options.theme(), overlay);
    const Maybe<Index> traced = scene->nodeOf(options.layer.isIn(trace.layers) ? Selected::ofLayer(trace, options.layer)
                                                                               : Selected::ofNetwork(options.network));
    Chart chart;
    chart.network = request.network;
    chart.title = overlay ? overlay->title : graphChartSubject(trace, options);
    if (request.network)
        chart.title += u": "_s + trace.networks[*request.network].label;
    chart.subtitle = graphChartExtent(trace, *scene) + u". "_s + describeGraph(*scene, looks);
    chart.legend = looks.legend;
    chart.bodySize = naturalChartSize(columnsForPage(*scene).size());
    chart.paintBody = [scene, looks, traced](QPainter& painter, QSize size, bool vector) {
        paintGraphChart(painter, size, vector, withOwnPaths(*scene), looks, traced);
        return std::vector<ChartTarget>();
    };
    chart.paintsOnAnyThread = true;
    chart.asDot = [scene, looks](const QString& caption) { return graphAsDot(*scene, looks, caption); };
    return chart;
}

} // namespace nnscope
