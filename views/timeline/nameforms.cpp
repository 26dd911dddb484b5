// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/nameforms.h"

#include "model/text/format.h"
#include "model/text/shortnames.h"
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

} // namespace

QStringList NameForms::ofSpan(const Statistics& statistics, SpanRef span)
{
    const Trace& trace = *statistics.trace;
    const Maybe<LayerId> layer = layerOfSpan(trace, span);
    if (const LayerGroup* group = groupOfRun(statistics, span)) {
        const NetworkId network = trace.layers[*layer].network;
        const bool isBlock = span.grouping == Grouping::Blocks;
        return among(isBlock ? Blocks : Stages, network, group->name, [&](QStringList& names) {
            for (const LayerGroup& other : statistics.groupsOf(network).groups) {
                if (isBlock ? other.kind == LayerGroup::Block : other.kind < LayerGroup::Block)
                    names << other.name;
            }
        });
    }
    if (layer && span.sort != SpanSort::Activity)
        return ofLayer(trace, *layer);
    const QString name = spanName(trace, span);
    if (isActivity(trace, span, Activity::KernelRun)) {
        return among(Kernels, {}, name, [&](QStringList& names) {
            for (const Layer& each : trace.layers) {
                for (const Kernel& kernel : each.details.kernels)
                    names << printable(kernel.name);
            }
        });
    }
    if (span.sort == SpanSort::Activity) {
        return among(Steps, {}, name, [&](QStringList& names) {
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
    return among(Layers, network, trace.layers[layer].label, [&](QStringList& names) {
        for (const LayerId other : trace.networks[network].layers)
            names << trace.layers[other].label;
    });
}

QStringList NameForms::ofRow(const TimelineRows& rows, const Row& row)
{
    const QString name = rowName(rows, row);
    if (row.kind != RowKind::Layer) {
        return among(Rows, {}, name, [&](QStringList& names) {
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
    for (auto& [sort, set] : m_sets)
        set.isCurrent = false;
}

QStringList NameForms::among(Sort sort, Maybe<NetworkId> network, const QString& name,
                             const std::function<void(QStringList&)>& listNames)
{
    NameSet& set = m_sets[{sort, network}];
    if (!std::exchange(set.isCurrent, true)) {
        QStringList names;
        listNames(names);
        names.removeDuplicates();
        if (std::exchange(set.names, names) != names) {
            set.forms.clear();
            for (qsizetype position = 0; const QStringList& forms : shortFormsOf(names))
                set.forms.insert(names[position++], forms);
        }
    }
    return set.forms.value(name, {name});
}

} // namespace nnscope
