// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphnodes.h"

#include "model/analysis/parts.h"
#include "model/text/format.h"
#include "model/text/shortnames.h"
#include "views/common/widgettext.h"

#include <cmath>
#include <set>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

bool hasWorkloads(const Trace& trace, const FoldedGraph::Node& node)
{
    return std::ranges::any_of(node.members, [&](LayerId member) { return !trace.layers[member].workloads.empty(); });
}

} // namespace

QString kindAndKernelOf(const Layer& layer)
{
    const QString kind = printable(kindOf(layer));
    return (kind + u' '
            + (layer.details.kernelSize.empty() ? QString() : Tensor{{}, {}, layer.details.kernelSize}.shapeText()))
        .trimmed();
}

QStringList backendsOf(const Trace& trace, const Network& network)
{
    std::set<QString> backends;
    for (const LayerId layer : network.layers)
        backends.insert(trace.layers[layer].backend);
    backends.erase(QString());
    QStringList names;
    for (const QString& backend : backends)
        names << printable(backend);
    return names;
}

NodeComposer::NodeComposer(const Trace& trace, const LayerGroups& groups, const FoldedGraph& graph, bool fullNames,
                           double figureWidth)
    : m_trace(trace)
    , m_groups(groups)
    , m_graph(graph)
    , m_fullNames(fullNames)
    , m_widest(fullNames ? graphmetrics::WidestFullName : graphmetrics::WidestLabel)
    , m_figureWidth(figureWidth)
{
    QStringList names;
    for (const FoldedGraph::Node& node : graph.nodes)
        names << (node.group ? groups.groups[*node.group].name : node.layer ? nameOf(node) : QString());
    for (const FoldedGraph::Frame& frame : graph.frames)
        names << groups.groups[frame.group].name;
    for (qsizetype name = 0; const QStringList& forms : shortFormsOf(names))
        m_forms.insert(names[name++], forms);
}

NodeContent NodeComposer::ofNetwork(NetworkId network) const
{
    using namespace graphmetrics;
    const Network& source = m_trace.networks[network];
    const double widest = std::max(m_widest, WidestLabel + 2 * Padding);
    QString facts = source.layers.empty() ? u"Its layers are not known"_s : countOf(std::ssize(source.layers), "layer");
    if (const QStringList backends = backendsOf(m_trace, source); !backends.isEmpty())
        facts = (source.label.contains(facts) ? u"On "_s : facts + u" on "_s) + backends.join(u", ");

    NodeContent content;
    content.name = shortened(printable(source.label), m_names, widest);
    content.facts << shortened(facts, m_details, widest);
    content.opens = !source.layers.empty();
    measure(content, ToggleWidth, WidestLabel + 6 * Padding);
    content.size.rheight() += BarHeight;
    return content;
}

NodeContent NodeComposer::ofGroup(Index group) const
{
    using namespace graphmetrics;
    const LayerGroup& source = m_groups.groups[group];
    NodeContent content{nameIn(m_fullNames ? m_widest : WidestRowName, source.name, m_groupNames)};
    if (source.areBlocksAlike)
        content.badge = u"%1 alike"_s.arg(formatCount(source.blocks));
    else if (source.blocks > 1)
        content.badge = countOf(source.blocks, "block");
    content.isRow = true;
    const double badge = content.badge.isEmpty() ? 0 : Padding + detailWidth(content.badge);
    content.size = {std::max(NarrowestRow,
                             std::ceil(ToggleWidth + m_groupNames.horizontalAdvance(content.name) + badge
                                       + m_figureWidth + 2 * Padding)),
                    RowHeight};
    return content;
}

NodeContent NodeComposer::asRow(const FoldedGraph::Node& node) const
{
    using namespace graphmetrics;
    NodeContent content{nameIn(WidestRowName, nameOf(node), m_names)};
    content.isRow = true;
    content.opens = hasWorkloads(m_trace, node);
    content.size = {
        std::max(NarrowestRow, std::ceil(m_names.horizontalAdvance(content.name)) + m_figureWidth + 2 * Padding),
        RowHeight};
    return content;
}

NodeContent NodeComposer::ofLayer(const FoldedGraph::Node& node, bool isOpen) const
{
    using namespace graphmetrics;
    const Layer& layer = m_trace.layers[*node.layer];

    NodeContent content;
    content.name = nameIn(m_widest, nameOf(node), m_names);
    content.opens = hasWorkloads(m_trace, node);
    if (m_fullNames && layer.displayName != layer.label)
        content.facts << shortened(layer.displayName, m_details, m_widest);
    addKindAndShape(layer, content);
    for (std::size_t member = 1; m_fullNames && member < node.members.size(); ++member)
        content.constants << shortened(m_trace.layers[node.members[member]].displayName, m_details, m_widest);
    if (!m_fullNames && node.members.size() > 1)
        content.badge = u"+%1"_s.arg(node.members.size() - 1);

    measure(content, (content.opens ? ToggleWidth : 0) + (content.badge.isEmpty() ? 0 : BadgeWidth), NarrowestNode);
    if (isOpen && content.opens)
        addWorkloads(node, content);
    return content;
}

/// The layer's label, less the scope that a frame around it shows.
QString NodeComposer::nameOf(const FoldedGraph::Node& node) const
{
    const QString& label = m_trace.layers[*node.layer].label;
    for (Maybe<Index> frame = node.frame; frame && !m_fullNames; frame = m_graph.frames[*frame].parent) {
        const QString scope = u'/' + m_groups.groups[m_graph.frames[*frame].group].name.section(u'/', -1) + u'/';
        if (const qsizetype start = (u'/' + label).lastIndexOf(scope);
            start >= 0 && start + scope.size() <= label.size())
            return label.sliced(start + scope.size() - 1);
    }
    return label;
}

QString NodeComposer::nameIn(double width, const QString& name, const QFontMetricsF& metrics) const
{
    const QStringList forms = m_forms.value(name);
    const QString fitting = fittingForm(forms, metrics, width);
    return fitting.isEmpty() ? graphmetrics::shortened(forms.last(), metrics, width) : fitting;
}

void NodeComposer::addKindAndShape(const Layer& layer, NodeContent& content) const
{
    using namespace graphmetrics;
    const QString shape = outputShapeOf(layer);
    QStringList lines{kindAndKernelOf(layer), shape.isEmpty() ? QString() : u"→ "_s + shape};
    lines.removeAll(QString());
    if (lines.size() == 2 && detailWidth(lines.join(u' ').left(100)) <= WidestLabel)
        lines = {lines.join(u' ')};
    for (const QString& line : std::as_const(lines))
        content.facts << shortened(line, m_details, m_widest);
}

void NodeComposer::measure(NodeContent& content, double besideName, double narrowest) const
{
    using namespace graphmetrics;
    double width = m_names.horizontalAdvance(content.name) + besideName;
    for (const QString& line : std::as_const(content.facts))
        width = std::max(width, detailWidth(line));
    for (const QString& line : std::as_const(content.constants))
        width = std::max(width, detailWidth(line) + ToggleWidth);
    content.size = {std::max(narrowest, std::ceil(width) + 2 * Padding),
                    NodeHeight + LineHeight * static_cast<double>(content.facts.size() + content.constants.size())};
}

void NodeComposer::addWorkloads(const FoldedGraph::Node& node, NodeContent& content) const
{
    using namespace graphmetrics;
    constexpr double KernelFigureWidth = 84;
    content.workloads = workloadBoxesOf(m_trace, node.members);

    double width = std::max(content.size.width(), NarrowestNode + 4 * Padding);
    double bottom = content.size.height();
    for (WorkloadBox& box : content.workloads) {
        const std::vector<WorkloadLine> lines = workloadLines(m_trace, box, {});
        for (std::size_t line = m_fullNames ? 0 : WorkloadHeadLines; line < lines.size(); ++line) {
            const double needed = detailWidth(lines[line].text.left(200)) + KernelFigureWidth + 4 * BoxPadding;
            width = std::max(width, std::min(std::ceil(needed), m_widest + 4 * Padding));
        }
        box.place = {BoxPadding, bottom, 0, LineHeight * static_cast<double>(lines.size()) + BoxPadding};
        bottom = box.place.bottom() + BoxPadding;
    }
    for (WorkloadBox& box : content.workloads)
        box.place.setWidth(width - 2 * BoxPadding);

    std::size_t count = 0;
    for (const LayerId member : node.members)
        count += m_trace.layers[member].workloads.size();
    content.hasMoreWorkloads = count > MostWorkloadsInNode;
    content.size = {width, bottom + (content.hasMoreWorkloads ? LineHeight : 0)};
}

} // namespace nnscope
