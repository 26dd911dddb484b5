// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphdot.h"

#include "model/text/format.h"
#include "views/graph/graphtext.h"

#include <QTextStream>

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
        out << "subgraph cluster" << frame
            << " {\nlabel=" << dotLines({dotPair(scene.frameTitles[frame].name, rowFigure(looks, looks.frames[frame]))})
            << "; penwidth=" << (graph.frames[frame].isPartition ? 2 : 1) << ";\n";
        for (const Index node : nodesIn[frame])
            writeDotNode(out, scene, looks, node);
    }
    out << QByteArray("}\n").repeated(std::ssize(enclosing));
}

} // namespace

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

} // namespace nnscope
