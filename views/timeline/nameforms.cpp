// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/nameforms.h"

#include "model/text/format.h"
#include "views/timeline/rownames.h"
#include "views/timeline/spantext.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Among several networks, which one it is of comes before its number.
QStringList inferenceForms(const Trace& trace, const Inference& inference, const QString& name)
{
    if (!inference.network)
        return {name};
    const QString number = formatCount(std::int64_t(inference.number) + 1);
    if (trace.networks.size() == 1)
        return {name, number};
    const QString network = networkTag(*inference.network);
    return {name + u" · "_s + trace.networks[*inference.network].label, name + u" · "_s + network,
            number + u" · "_s + network, network};
}

/// Constants are too short to have a name drawn, and would take the numbers of the layers that they feed.
QStringList labelsOf(const Trace& trace, const std::vector<LayerId>& layers)
{
    QStringList labels;
    for (const LayerId layer : layers) {
        if (!trace.layers[layer].foldsInto)
            labels << trace.layers[layer].label;
    }
    return labels;
}

/// The costliest of a small scope, such as the convolution of `expand`, may go by the scope's name.
bool standsFor(const Statistics& statistics, LayerId layer, const LayerGroup& scope)
{
    constexpr std::size_t Small = 16;
    const auto costOf = [&](LayerId each) { return statistics.layers[each].time.typical; };
    return scope.kind == LayerGroup::Scope && scope.layers.size() <= Small
        && std::ranges::max(scope.layers, {}, costOf) == layer;
}

} // namespace

QStringList NameForms::ofSpan(const Statistics& statistics, SpanRef span)
{
    const Trace& trace = *statistics.trace;
    const Maybe<LayerId> layer = layerOfSpan(trace, span);
    if (const LayerGroup* group = groupOfRun(statistics, span)) {
        const NetworkId network = trace.layers[*layer].network;
        const bool isBlock = span.grouping == Grouping::Blocks;
        return among({isBlock ? Blocks : Stages, network, 0}, group->name, [&](QStringList& names) {
            for (const LayerGroup& other : statistics.groupsOf(network).groups) {
                if (isBlock ? other.kind == LayerGroup::Block : other.kind < LayerGroup::Block)
                    names << other.name;
            }
        });
    }
    if (layer && span.sort != SpanSort::Activity)
        return ofLayerInBlock(statistics, *layer);
    const QString name = spanName(trace, span);
    if (isActivity(trace, span, Activity::KernelRun)) {
        return among({Kernels, {}, 0}, name, [&](QStringList& names) {
            for (const Layer& each : trace.layers) {
                for (const Kernel& kernel : each.details.kernels)
                    names << printable(kernel.name);
            }
            names.removeDuplicates();
        });
    }
    if (span.sort == SpanSort::Activity) {
        return among({Steps, {}, 0}, name, [&](QStringList& names) {
            for (const QString& each : trace.names)
                names << printable(each);
        });
    }
    if (span.sort == SpanSort::Life)
        return {name, networkTag(NetworkId(*span.id))};
    return span.sort == SpanSort::Inference ? inferenceForms(trace, trace.inferences[InferenceId(*span.id)], name)
                                            : QStringList{name};
}

QStringList NameForms::ofLayer(const Trace& trace, LayerId layer)
{
    const NetworkId network = trace.layers[layer].network;
    return among({Layers, network, 0}, trace.layers[layer].label,
                 [&](QStringList& names) { names = labelsOf(trace, trace.networks[network].layers); });
}

QStringList NameForms::ofLayerInBlock(const Statistics& statistics, LayerId layer)
{
    const Trace& trace = *statistics.trace;
    const LayerGroups& groups = statistics.groupsOf(trace.layers[layer].network);
    QStringList forms = ofLayer(trace, layer);
    if (groups.blocks.size() < 2)
        return forms;
    const LayerGroups::Place place = groups.places.value(layer);
    QStringList inBlock = among({LayersOfBlock, groups.network, place.block}, forms.first(), [&](QStringList& names) {
        names = labelsOf(trace, groups.groups[place.block].layers);
    });
    if (const LayerGroup& scope = groups.groups[place.innermost]; standsFor(statistics, layer, scope))
        inBlock << scope.name;
    for (const QString& form : std::as_const(inBlock)) {
        if (form.size() < forms.last().size())
            forms << form;
    }
    return forms;
}

QStringList NameForms::ofRow(const TimelineRows& rows, const Row& row)
{
    const QString name = rowName(rows, row);
    if (row.kind != RowKind::Layer) {
        return among({Rows, {}, 0}, name, [&](QStringList& names) {
            names << name;
            for (const Row& other : rows.all()) {
                if (other.kind != RowKind::Layer && other.kind != RowKind::Caveat)
                    names << rowName(rows, other);
            }
        });
    }
    QStringList forms = ofLayer(rows.trace(), LayerId(*row.subject));
    const QString place = name.mid(forms.first().size());
    for (QString& form : forms)
        form += place;
    return forms;
}

void NameForms::doubt()
{
    for (auto& [key, set] : m_sets)
        set.isCurrent = false;
}

QStringList NameForms::among(const Key& key, const QString& name, const std::function<void(QStringList&)>& listNames)
{
    NameSet& set = m_sets[key];
    if (!std::exchange(set.isCurrent, true)) {
        QStringList names;
        listNames(names);
        if (std::exchange(set.names, names) != names) {
            set.shortNames = ShortNames(names);
            set.forms.clear();
        }
    }
    QStringList& forms = set.forms[name];
    if (forms.isEmpty())
        forms = set.shortNames.formsOf(name);
    return forms;
}

} // namespace nnscope
