// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/displaynames.h"

#include "model/text/format.h"
#include "model/trace/networklabels.h"
#include "model/trace/trace.h"

#include <QHash>
#include <QSet>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr qsizetype LabelRoom = 32;

/// A label that can grow to the left, a group of its scope at a time.
struct GrowingLabel {
    QString whole;
    qsizetype begin = 0;

    QString text() const { return whole.sliced(begin); }
    qsizetype nextBegin() const { return begin < 2 ? 0 : whole.lastIndexOf(u'/', begin - 2) + 1; }
};

GrowingLabel firstLabelOf(const Layer& layer, bool hasModules)
{
    const QString own = printable(layer.shortName);
    if (own.trimmed().isEmpty())
        return {layer.displayName};
    // A part of a module's path would pass for the whole of another's.
    if (hasModules)
        return {layer.module.isEmpty() ? own : printable(layer.module) + u'/' + own};
    GrowingLabel label{layer.scope.isEmpty() ? own : printable(layer.scope) + u'/' + own};
    label.begin = label.whole.size() - own.size();
    while (label.begin > 0 && label.whole.size() - label.nextBegin() <= LabelRoom)
        label.begin = label.nextBegin();
    return label;
}

QString cutInTheMiddle(const QString& text, qsizetype room)
{
    if (text.size() <= room)
        return text;
    QString head = text.first((room - 1) / 2);
    QString tail = text.last(room - 1 - head.size());
    head.chop(head.back().isHighSurrogate() ? 1 : 0);
    tail.remove(0, tail.front().isLowSurrogate() ? 1 : 0);
    return head + u'…' + tail;
}

void growUntilApart(std::vector<GrowingLabel>& labels)
{
    constexpr int DeepestScope = 8;
    bool hasGrown = std::ranges::any_of(labels, [](const GrowingLabel& label) { return label.begin > 0; });
    for (int round = 0; hasGrown && round < DeepestScope; ++round) {
        QHash<QString, int> uses;
        for (const GrowingLabel& label : labels)
            ++uses[label.text()];
        hasGrown = false;
        for (GrowingLabel& label : labels) {
            if (label.begin > 0 && uses[label.text()] > 1) {
                label.begin = label.nextBegin();
                hasGrown = true;
            }
        }
    }
}

/// Gives each layer of the network a label that no other there has: its short name, after as much of its scope as fits
/// or as tells it apart. That of a fused layer has at most 32 characters. The layers need their display names.
void labelLayers(IdList<Layer>& layers, const Network& network)
{
    const bool hasModules =
        std::ranges::any_of(network.layers, [&](LayerId id) { return !layers[id].module.isEmpty(); });
    std::vector<GrowingLabel> labels;
    for (const LayerId id : network.layers)
        labels.push_back(firstLabelOf(layers[id], hasModules));
    growUntilApart(labels);

    const auto fitted = [&](std::size_t position, const QString& suffix) {
        const bool isFused = layers[network.layers[position]].parts.size() > 1;
        const QString text = labels[position].text();
        return (isFused ? cutInTheMiddle(text, LabelRoom - suffix.size()) : text) + suffix;
    };
    QHash<QString, int> uses;
    uses.reserve(std::ssize(labels));
    for (std::size_t position = 0; position < labels.size(); ++position)
        ++uses[layers[network.layers[position]].label = fitted(position, {})];

    QHash<QString, int> lastNumber;
    for (std::size_t position = 0; position < labels.size(); ++position) {
        QString& label = layers[network.layers[position]].label;
        if (uses.value(label) == 1)
            continue;
        int& number = lastNumber[label];
        while (uses.contains(label))
            label = fitted(position, u" (%1)"_s.arg(++number));
        uses.insert(label, 1);
    }
}

void nameLayers(IdList<Layer>& layers)
{
    const QString unnamed = u"Unnamed"_s;
    QHash<QString, int> uses{{unnamed, 1}};
    uses.reserve(std::ssize(layers) + 1);
    for (Layer& layer : layers) {
        layer.displayName = printable(layer.fullName);
        if (layer.displayName.trimmed().isEmpty())
            layer.displayName = unnamed;
        ++uses[layer.displayName];
    }
    for (LayerId index{}; index < layers.size(); ++index) {
        Layer& layer = layers[index];
        if (uses.value(layer.displayName) == 1)
            continue;
        layer.displayName += u" #%1"_s.arg(layer.guid.value_or(index));
        while (uses.contains(layer.displayName))
            layer.displayName += u" (network %1)"_s.arg(layer.network + 1);
        uses.insert(layer.displayName, 1);
    }
}

} // namespace

void giveDisplayNames(Trace& trace)
{
    nameLayers(trace.layers);
    for (const NetworkId index : trace.networks.ids()) {
        Network& network = trace.networks[index];
        if (network.displayName.isEmpty())
            network.displayName = u"Network %1"_s.arg(index + 1);
        labelLayers(trace.layers, network);
    }
    labelNetworks(trace);
}

} // namespace nnscope
