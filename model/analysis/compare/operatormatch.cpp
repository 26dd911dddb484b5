// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/operatormatch.h"

#include "model/analysis/compare/disjointsets.h"
#include "model/analysis/compare/layermatch.h"
#include "model/analysis/compare/networkcomparison.h"
#include "model/text/format.h"
#include "model/trace/families.h"

#include <QSet>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <utility>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t MostOperatorsNamed = 3;
constexpr QStringView Conversions = u"Conversions";

bool onlyCallsSteps(const Layer& layer)
{
    return layer.isUpkeep && layer.instruction;
}

/// What the model calls it, which is how to find it there.
QString nameInModel(const ModelGraph& graph, const Operator& each)
{
    constexpr qsizetype Longest = 40;
    const QString name =
        !each.name.isEmpty() || each.outputs.empty() ? each.name : graph.tensors[each.outputs.front()].name;
    return printable(name.size() > Longest ? name.left(Longest / 2) + u'…' + name.right(Longest / 2) : name);
}

/// Gives a row that has its operators a name such as `CONV_2D 2 + RELU 3`, a kind, and the model's own name as a
/// remark.
void nameByOperators(LayerChange& row, const ModelGraph& graph)
{
    // The unpacking of weights says nothing about the work that it serves.
    std::vector<OperatorId> named = row.operators;
    std::erase_if(named, [&](OperatorId id) { return graph.operators[id].isConstant; });
    if (named.empty())
        named = row.operators;

    QStringList names;
    QStringList kinds;
    for (const OperatorId id : named) {
        kinds << printable(graph.operators[id].kind);
        names << kinds.back() + u' ' + QString::number(id);
    }
    kinds.removeDuplicates();
    row.name = row.label = named.size() <= MostOperatorsNamed
        ? names.join(u" + "_s)
        : u"%1 … %2 (%3)"_s.arg(names.front(), names.back(), countOf(std::ssize(named), "operator"));
    row.kind = std::cmp_less_equal(kinds.size(), MostOperatorsNamed + 1) ? kinds.join(u" + "_s) : u"Mixed groups"_s;
    const auto worker =
        std::ranges::find_if(named, [&](OperatorId id) { return graph.operators[id].weights.hasValue(); });
    row.remark = nameInModel(graph, graph.operators[worker == named.end() ? named.front() : *worker]);
}

/// Names the operator families of some layers of two runs. One runtime may run a 1×1 convolution as a matrix product,
/// or not tell a depthwise one apart. Where layers seem to have moved between such families, those get one name.
class FamilyNames {
public:
    FamilyNames(const Trace& before, const Trace& after, const LayerMatch& layers);

    /// Empty for a layer that is no operator, or whose family is unknown.
    QString of(const Layer& layer) const;

private:
    std::vector<OperatorFamily> m_merged{OperatorFamily::Convolution};
};

FamilyNames::FamilyNames(const Trace& before, const Trace& after, const LayerMatch& layers)
{
    const auto growthOf = [&](OperatorFamily family) {
        return std::ranges::count(layers.after, family, [&](LayerId id) { return after.layers[id].family; })
            - std::ranges::count(layers.before, family, [&](LayerId id) { return before.layers[id].family; });
    };
    for (const OperatorFamily family : {OperatorFamily::DepthwiseConvolution, OperatorFamily::MatrixProduct}) {
        if (growthOf(family) * growthOf(OperatorFamily::Convolution) < 0)
            m_merged.push_back(family);
    }
}

QString FamilyNames::of(const Layer& layer) const
{
    if (layer.role != LayerRole::Operator || layer.family == OperatorFamily::Unknown || layer.quantises
        || onlyCallsSteps(layer))
        return {};
    if (std::ranges::count(m_merged, layer.family) == 0)
        return familyName(layer.family);
    QStringList names;
    for (const OperatorFamily family : m_merged)
        names << familyName(family);
    return names.join(u" + "_s);
}

struct SideOfRows {
    const ComparedSide& side;
    std::vector<LayerId> LayerMatch::*layers;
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
        return at(layer.quantises && layer.role == LayerRole::Operator ? Conversions.toString()
                      : layer.role == LayerRole::Constant              ? u"Weights"_s
                      : layer.role == LayerRole::Copy                  ? u"Inputs, outputs and copies"_s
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

/// The operator whose row the layer's time belongs in, if any.
Maybe<OperatorId> anchorOf(const Layer& layer)
{
    if (!layer.place.operators.empty())
        return layer.place.operators.front();
    return layer.role == LayerRole::Constant || layer.quantises || onlyCallsSteps(layer) ? std::nullopt
                                                                                         : layer.place.host;
}

/// A reshape or a conversion that only serves an operator does not measure it.
bool doesWork(const Trace& trace, const std::vector<LayerId>& layers)
{
    return std::ranges::any_of(layers, [&](LayerId id) { return !trace.layers[id].place.operators.empty(); });
}

void append(LayerMatch& to, const LayerMatch& more)
{
    std::ranges::copy(more.before, std::back_inserter(to.before));
    std::ranges::copy(more.after, std::back_inserter(to.after));
}

QString ownKindOf(const Layer& layer)
{
    return layer.details.kind.isEmpty() ? u"Layers of unknown kind"_s : printable(layer.details.kind);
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
        collectLeftOver().appendTo(m_rows);
        return m_rows;
    }

private:
    void joinWhatEitherSideFused()
    {
        for (const ComparedSide* side : {&m_before, &m_after}) {
            for (const LayerId id : side->layers()) {
                const Layer& layer = side->trace().layers[id];
                for (const OperatorId each : layer.place.operators)
                    m_groups.join(each, *anchorOf(layer));
            }
        }
    }

    std::map<std::size_t, LayerChange> layersByGroup()
    {
        std::map<std::size_t, LayerChange> groups;
        for (const auto& [side, layers] : bothSides(m_before, m_after)) {
            for (const LayerId id : side.layers()) {
                const Layer& layer = side.trace().layers[id];
                if (!anchorOf(layer)) {
                    (m_unplaced.*layers).push_back(id);
                    continue;
                }
                LayerChange& group = groups[m_groups.rootOf(*anchorOf(layer))];
                (group.layers.*layers).push_back(id);
                group.isInferred |= layer.place.isInferred;
            }
        }
        for (const OperatorId id : m_graph.operators.ids()) {
            if (const auto group = groups.find(m_groups.rootOf(id)); group != groups.end())
                group->second.operators.push_back(id);
        }
        return groups;
    }

    void addGroup(LayerChange group)
    {
        nameByOperators(group, m_graph);
        const bool isOnBothSides =
            doesWork(m_before.trace(), group.layers.before) && doesWork(m_after.trace(), group.layers.after);
        (isOnBothSides ? m_rows : m_oneSided).push_back(std::move(group));
    }

    // Layers that have no place go by family, and the operators that they may be go with them.
    NamedRows collectLeftOver() const
    {
        LayerMatch all = m_unplaced;
        for (const LayerChange& group : m_oneSided)
            append(all, group.layers);
        const FamilyNames families(m_before.trace(), m_after.trace(), all);
        NamedRows rows;
        std::set<QString> unplacedFamilies;
        for (const auto& [side, layers] : bothSides(m_before, m_after)) {
            for (const LayerId id : m_unplaced.*layers) {
                const Layer& layer = side.trace().layers[id];
                const QString family = families.of(layer);
                (rows.leftOver(layer, family.isEmpty() ? ownKindOf(layer) : family).*layers).push_back(id);
                if (!family.isEmpty())
                    unplacedFamilies.insert(family);
            }
        }
        for (const LayerChange& group : m_oneSided) {
            const bool isWeights =
                std::ranges::all_of(group.operators, [&](OperatorId id) { return m_graph.operators[id].isConstant; });
            const QString family = families.of(workerOf(group));
            const QString name = isWeights ? u"Weights"_s : unplacedFamilies.contains(family) ? family : group.kind;
            LayerChange& row = rows.at(name, ChangeStatus::Unmatched);
            append(row.layers, group.layers);
            std::ranges::copy(group.operators, std::back_inserter(row.operators));
        }
        return rows;
    }

    /// The costliest layer of a group that at most one side measures.
    const Layer& workerOf(const LayerChange& group) const
    {
        const bool isBefore = group.layers.after.empty() || doesWork(m_before.trace(), group.layers.before);
        const Statistics& figures = (isBefore ? m_before : m_after).statistics();
        return figures.trace->layers[std::ranges::max(isBefore ? group.layers.before : group.layers.after, {},
                                                      [&](LayerId id) { return figures.layers[id].time.typical; })];
    }

    // So that a model which explains only some layers does not lose what their names would have matched.
    void pairUnplacedByName(const std::stop_token& stop)
    {
        const auto byName = [](const Trace& trace, const std::vector<LayerId>& layers) {
            std::map<QString, std::vector<LayerId>> found;
            for (const LayerId id : layers) {
                const Layer& layer = trace.layers[id];
                if (layer.role == LayerRole::Operator && layer.family != OperatorFamily::Rearranging
                    && !layer.name.isEmpty())
                    found[layer.name].push_back(id);
            }
            return found;
        };
        std::set<LayerId> pairedBefore;
        std::set<LayerId> pairedAfter;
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
            pairedBefore.insert(layers.front());
            pairedAfter.insert(partners[name].front());
        }
        std::erase_if(m_unplaced.before, [&](LayerId id) { return pairedBefore.contains(id); });
        std::erase_if(m_unplaced.after, [&](LayerId id) { return pairedAfter.contains(id); });
    }

    const ComparedSide& m_before;
    const ComparedSide& m_after;
    const ModelGraph& m_graph;
    DisjointSets m_groups; ///< Of operators.
    LayerMatch m_unplaced;
    std::vector<LayerChange> m_rows;
    std::vector<LayerChange> m_oneSided;
};

void addRowsByFamily(std::vector<LayerChange>& rows, const ComparedSide& before, const ComparedSide& after,
                     const LayerMatch& among)
{
    const FamilyNames names(before.trace(), after.trace(), among);
    NamedRows families;
    for (const auto& [side, layers] : bothSides(before, after)) {
        for (const LayerId id : among.*layers) {
            const Layer& layer = side.trace().layers[id];
            const QString name = names.of(layer);
            LayerMatch& row = name.isEmpty() ? families.leftOver(layer, ownKindOf(layer))
                                             : families.at(name, ChangeStatus::Same).layers;
            (row.*layers).push_back(id);
        }
    }
    families.appendTo(rows);
}

/// Empty for a conversion, which only one side may need.
QString moduleOf(const Layer& layer)
{
    return layer.quantises ? QString() : layer.module;
}

QSet<QString> sharedModules(const ComparedSide& before, const ComparedSide& after)
{
    const auto modulesOf = [](const ComparedSide& side) {
        QSet<QString> modules;
        for (const LayerId id : side.layers())
            modules << moduleOf(side.trace().layers[id]);
        modules.remove(QString());
        return modules;
    };
    return modulesOf(before) & modulesOf(after);
}

/// The module in whose row each layer counts. One that the other side lacks may be fused there into what feeds it.
QHash<LayerId, QString> hostModules(const ComparedSide& side, const QSet<QString>& shared)
{
    QHash<LayerId, QString> hosts;
    Maybe<LayerId> previous{};
    for (const LayerId id : side.layers()) {
        const Layer& layer = side.trace().layers[id];
        const Maybe<LayerId> feeder = !side.firstNetwork().connectionsKnown() ? previous
            : layer.inputs.size() == 1                                        ? layer.inputs.front()
                                                                              : Maybe<LayerId>();
        const bool fuses = layer.family == OperatorFamily::Normalisation || layer.family == OperatorFamily::Activation;
        const QString own = moduleOf(layer);
        const QString fed = feeder ? hosts.value(*feeder) : QString();
        hosts.insert(id, fuses && !own.isEmpty() && !shared.contains(own) && shared.contains(fed) ? fed : own);
        previous = id;
    }
    return hosts;
}

/// Names it after its modules, and gives it the family of the layer that does most.
void nameByModules(LayerChange& row, const ComparedSide& before, const ComparedSide& after)
{
    QStringList modules;
    const Layer* worker = nullptr;
    for (const auto& [side, layers] : bothSides(before, after)) {
        for (const LayerId id : row.layers.*layers) {
            const Layer& layer = side.trace().layers[id];
            modules << printable(layer.module);
            row.isInferred |= layer.place.isInferred;
            worker = !worker || multiplies(layer.family) ? &layer : worker;
        }
    }
    modules.removeDuplicates();
    row.name = row.label = modules.join(u" + "_s);
    row.kind = worker ? familyName(worker->family) : QString();
}

} // namespace

bool shareModules(const ComparedSide& before, const ComparedSide& after)
{
    const QSet<QString> shared = sharedModules(before, after);
    return !shared.isEmpty() && std::ranges::all_of(bothSides(before, after), [&](const SideOfRows& each) {
        std::ptrdiff_t balance = 0;
        for (const LayerId id : each.side.layers()) {
            const Layer& layer = each.side.trace().layers[id];
            balance += !multiplies(layer.family) ? 0 : shared.contains(layer.module) ? 1 : -1;
        }
        return balance >= 0;
    });
}

std::vector<LayerChange> rowsByModule(const ComparedSide& before, const ComparedSide& after)
{
    const QSet<QString> shared = sharedModules(before, after);
    // A module that one side seems to lack may be among its layers of no module.
    std::set<OperatorFamily> unsure;
    for (const ComparedSide* side : {&before, &after}) {
        for (const LayerId id : side->layers()) {
            const Layer& layer = side->trace().layers[id];
            if (layer.module.isEmpty() && layer.role == LayerRole::Operator && !layer.quantises)
                unsure.insert(layer.family);
        }
    }
    std::map<QString, LayerChange> byModule;
    LayerMatch others;
    for (const auto& [side, layers] : bothSides(before, after)) {
        const QHash<LayerId, QString> hosts = hostModules(side, shared);
        for (const LayerId id : side.layers()) {
            const QString host = hosts[id];
            const bool hasRow =
                shared.contains(host) || (!host.isEmpty() && !unsure.contains(side.trace().layers[id].family));
            ((hasRow ? byModule[host].layers : others).*layers).push_back(id);
        }
    }
    std::vector<LayerChange> rows;
    for (auto& entry : byModule)
        nameByModules(rows.emplace_back(std::move(entry.second)), before, after);
    addRowsByFamily(rows, before, after, others);
    return rows;
}

std::vector<LayerChange> rowsByOperator(const ComparedSide& before, const ComparedSide& after,
                                        const std::stop_token& stop)
{
    return OperatorRows(before, after).make(stop);
}

void gatherConversions(std::vector<LayerChange>& rows, const ComparedSide& before, const ComparedSide& after)
{
    const auto converts = [](const ComparedSide& side, const std::vector<LayerId>& layers) {
        return std::ranges::all_of(layers, [&](LayerId id) { return side.trace().layers[id].quantises; });
    };
    LayerChange all{.name = Conversions.toString(), .label = Conversions.toString()};
    const auto gathered = std::erase_if(rows, [&](const LayerChange& row) {
        const bool isOne = converts(before, row.layers.before) && converts(after, row.layers.after);
        if (isOne)
            append(all.layers, row.layers);
        return isOne;
    });
    if (gathered > 0)
        rows.push_back(all);
}

std::vector<LayerChange> rowsByFamily(const ComparedSide& before, const ComparedSide& after)
{
    std::vector<LayerChange> rows;
    addRowsByFamily(rows, before, after, {before.layers(), after.layers()});
    return rows;
}

} // namespace nnscope
