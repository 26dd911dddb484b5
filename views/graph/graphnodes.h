// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/graph/foldedgraph.h"
#include "views/graph/graphmetrics.h"
#include "views/graph/graphworkloads.h"

#include <QFontMetricsF>

namespace nnscope {

/// What a node says whatever the figures are, top to bottom, and the room that takes.
struct NodeContent {
    QString name;
    QString badge; ///< The count of a layer's hidden constants, or of a group's blocks.
    QStringList facts; ///< The line of figures comes after these.
    QStringList constants;
    std::vector<WorkloadBox> workloads; ///< Empty unless it is an open layer.
    bool isRow = false; ///< It has only its name and a figure, in one line.
    bool hasMoreWorkloads = false;
    bool opens = false; ///< To its workloads, or for a network to its layers.
    QSizeF size;
};

/// Such as `Convolution2d 3×3`, or else the layer's family. Empty if neither is known.
QString kindAndKernelOf(const Layer& layer);

/// Those that its layers run on, ready to show.
QStringList backendsOf(const Trace& trace, const Network& network);

/// Words and measures the nodes of one scene.
class NodeComposer {
public:
    /// With `fullNames`, nodes grow to fit their layers' full names, and list their constants.
    NodeComposer(const Trace& trace, const LayerGroups& groups, const FoldedGraph& graph, bool fullNames,
                 double figureWidth);

    NodeContent ofNetwork(NetworkId network) const;
    NodeContent ofGroup(Index group) const;
    NodeContent asRow(const FoldedGraph::Node& node) const;
    NodeContent ofLayer(const FoldedGraph::Node& node, bool isOpen) const;

    double detailWidth(const QString& text) const { return m_details.horizontalAdvance(text); }

private:
    QString nameOf(const FoldedGraph::Node& node) const;
    QString nameIn(double width, const QString& name, const QFontMetricsF& metrics) const;
    void addKindAndShape(const Layer& layer, NodeContent& content) const;
    void measure(NodeContent& content, double besideName, double narrowest) const;
    void addWorkloads(const FoldedGraph::Node& node, NodeContent& content) const;

    const Trace& m_trace;
    const LayerGroups& m_groups;
    const FoldedGraph& m_graph;
    bool m_fullNames;
    double m_widest;
    double m_figureWidth;
    QHash<QString, QStringList> m_forms; ///< Of the names in the scene, by name.
    QFontMetricsF m_names{graphmetrics::nameFont()};
    QFontMetricsF m_groupNames{graphmetrics::groupFont()};
    QFontMetricsF m_details{graphmetrics::detailFont()};
};

} // namespace nnscope
