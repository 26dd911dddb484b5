// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/operatormatch.h"

#include "model/compare/disjointsets.h"
#include "model/text/format.h"
#include "model/trace/families.h"

#include <array>
#include <iterator>
#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t MostOperatorsNamed = 3;

struct SideOfRows {
    const ComparedSide& side;
    std::vector<Index> LayerMatch::*layers;
};

std::array<SideOfRows, 2> bothSides(const ComparedSide& before, const ComparedSide& after)
{
    return {{{before, &LayerMatch::before}, {after, &LayerMatch::after}}};
}

/// Rows that are collected under their names.
class NamedRows {
public:
    LayerChange& at(const QString& name, ChangeStatus status)
    {
        LayerChange& row = m_rows[{status, name}];
        row.name = row.label = row.kind = name;
        row.status = status;
        return row;
    }

    LayerMatch& leftOver(const Layer& layer, const QString& otherwise)
    {
        return at(layer.role == LayerRole::Constant   ? u"Weights"_s
                      : layer.role == LayerRole::Copy ? u"Inputs, outputs and copies"_s
                                                      : otherwise,
                  ChangeStatus::Unmatched)
            .layers;
    }

    void appendTo(std::vector<LayerChange>& rows) const
    {
        for (const auto& entry : m_rows)
            std::ranges::sort(rows.emplace_back(entry.second).operators);
    }

private:
    std::map<std::pair<ChangeStatus, QString>, LayerChange> m_rows;
};

/// The operator whose row the layer's time belongs in, or NoIndex.
Index anchorOf(const Layer& layer)
{
    if (!layer.place.operators.empty())
        return layer.place.operators.front();
    return layer.role == LayerRole::Constant ? NoIndex : layer.place.host;
}

/// A reshape or a conversion that only serves an operator does not measure it.
bool doesWork(const Trace& trace, const std::vector<Index>& layers)
{
    return std::ranges::any_of(layers, [&](Index id) { return !trace.layers[id].place.operators.empty(); });
}

QString ownKindOf(const Layer& layer)
{
    return layer.details.kind.isEmpty() ? u"Layers of unknown kind"_s : printable(layer.details.kind);
}

/// What the model calls it, which is how to find it there.
QString nameInModel(const ModelGraph& graph, const Operator& each)
{
    constexpr qsizetype Longest = 40;
    const QString name =
        !each.name.isEmpty() || each.outputs.empty() ? each.name : graph.tensors[each.outputs.front()].name;
    return printable(name.size() > Longest ? name.left(Longest / 2) + u'…' + name.right(Longest / 2) : name);
}

void nameByOperators(LayerChange& row, const ModelGraph& graph)
{
    // The unpacking of weights says nothing about the work that it serves.
    std::vector<Index> named = row.operators;
    std::erase_if(named, [&](Index id) { return graph.operators[id].isConstant; });
    if (named.empty())
        named = row.operators;

    QStringList names;
    QStringList kinds;
    for (const Index id : named) {
        kinds << printable(graph.operators[id].kind);
        names << kinds.back() + u' ' + QString::number(id);
    }
    kinds.removeDuplicates();
    row.name = row.label = named.size() <= MostOperatorsNamed
        ? names.join(u" + "_s)
        : u"%1 … %2 (%3)"_s.arg(names.front(), names.back(), countOf(std::ssize(named), "operator"));
    row.kind = std::cmp_less_equal(kinds.size(), MostOperatorsNamed + 1) ? kinds.join(u" + "_s) : u"Mixed groups"_s;
    const auto worker = std::ranges::find_if(named, [&](Index id) { return graph.operators[id].weights != NoIndex; });
    row.remark = nameInModel(graph, graph.operators[worker == named.end() ? named.front() : *worker]);
}

class OperatorRows {
public:
    OperatorRows(const ComparedSide& before, const ComparedSide& after)
        : m_before(before)
        , m_after(after)
        , m_graph(*after.firstNetwork().modelGraph())
        , m_groups(m_graph.operators.size())
    {
    }

    std::vector<LayerChange> make(const std::stop_token& stop)
    {
        joinWhatEitherSideFused();
        for (auto& entry : layersByGroup())
            addGroup(std::move(entry.second));
        if (m_before.trace().run.runtime.name == m_after.trace().run.runtime.name)
            pairUnplacedByName(stop);
        for (const auto& [side, layers] : bothSides(m_before, m_after)) {
            for (const Index id : m_unplaced.*layers) {
                const Layer& layer = side.trace().layers[id];
                (m_leftOver.leftOver(layer, ownKindOf(layer)).*layers).push_back(id);
            }
        }
        m_leftOver.appendTo(m_rows);
        return m_rows;
    }

private:
    void joinWhatEitherSideFused()
    {
        for (const ComparedSide* side : {&m_before, &m_after}) {
            for (const Index id : side->layers()) {
                const Layer& layer = side->trace().layers[id];
                for (const Index each : layer.place.operators)
                    m_groups.join(each, anchorOf(layer));
            }
        }
    }

    std::map<std::size_t, LayerChange> layersByGroup()
    {
        std::map<std::size_t, LayerChange> groups;
        for (const auto& [side, layers] : bothSides(m_before, m_after)) {
            for (const Index id : side.layers()) {
                const Layer& layer = side.trace().layers[id];
                if (anchorOf(layer) == NoIndex) {
                    (m_unplaced.*layers).push_back(id);
                    continue;
                }
                LayerChange& group = groups[m_groups.rootOf(anchorOf(layer))];
                (group.layers.*layers).push_back(id);
                group.isInferred |= layer.place.isInferred;
            }
        }
        for (Index id = 0; id < m_graph.operators.size(); ++id) {
            if (const auto group = groups.find(m_groups.rootOf(id)); group != groups.end())
                group->second.operators.push_back(id);
        }
        return groups;
    }

    void addGroup(LayerChange group)
    {
        nameByOperators(group, m_graph);
        if (doesWork(m_before.trace(), group.layers.before) && doesWork(m_after.trace(), group.layers.after))
            return m_rows.push_back(std::move(group));
        const bool isWeights =
            std::ranges::all_of(group.operators, [&](Index id) { return m_graph.operators[id].isConstant; });
        LayerChange& rest = m_leftOver.at(isWeights ? u"Weights"_s : group.kind, ChangeStatus::Unmatched);
        std::ranges::copy(group.layers.before, std::back_inserter(rest.layers.before));
        std::ranges::copy(group.layers.after, std::back_inserter(rest.layers.after));
        std::ranges::copy(group.operators, std::back_inserter(rest.operators));
    }

    // So that a model which explains only some layers does not lose what their names would have matched.
    void pairUnplacedByName(const std::stop_token& stop)
    {
        const auto byName = [](const Trace& trace, const std::vector<Index>& layers) {
            std::map<QString, std::vector<Index>> found;
            for (const Index id : layers) {
                const Layer& layer = trace.layers[id];
                if (layer.role == LayerRole::Operator && layer.family != OperatorFamily::Rearranging
                    && !layer.name.isEmpty())
                    found[layer.name].push_back(id);
            }
            return found;
        };
        auto partners = byName(m_after.trace(), m_unplaced.after);
        for (const auto& [name, layers] : byName(m_before.trace(), m_unplaced.before)) {
            if (stop.stop_requested() || layers.size() != 1 || partners[name].size() != 1)
                continue;
            const Layer& layer = m_after.trace().layers[partners[name].front()];
            m_rows.push_back({.layers = {layers, partners[name]},
                              .name = layer.displayName,
                              .label = layer.label,
                              .remark = u"matched by name"_s,
                              .kind = ownKindOf(layer)});
            std::erase(m_unplaced.before, layers.front());
            std::erase(m_unplaced.after, partners[name].front());
        }
    }

    const ComparedSide& m_before;
    const ComparedSide& m_after;
    const ModelGraph& m_graph;
    DisjointSets m_groups; ///< Of operators.
    LayerMatch m_unplaced;
    std::vector<LayerChange> m_rows;
    NamedRows m_leftOver;
};

} // namespace

std::vector<LayerChange> rowsByOperator(const ComparedSide& before, const ComparedSide& after,
                                        const std::stop_token& stop)
{
    return OperatorRows(before, after).make(stop);
}

std::vector<LayerChange> rowsByFamily(const ComparedSide& before, const ComparedSide& after)
{
    NamedRows families;
    for (const auto& [side, layers] : bothSides(before, after)) {
        for (const Index id : side.layers()) {
            const Layer& layer = side.trace().layers[id];
            LayerMatch& row = layer.role == LayerRole::Operator && layer.family != OperatorFamily::Unknown
                ? families.at(familyName(layer.family), ChangeStatus::Same).layers
                : families.leftOver(layer, ownKindOf(layer));
            (row.*layers).push_back(id);
        }
    }
    std::vector<LayerChange> rows;
    families.appendTo(rows);
    return rows;
}

} // namespace nnscope
