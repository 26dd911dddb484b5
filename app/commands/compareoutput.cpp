// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/compareoutput.h"

#include "app/commands/texttable.h"
#include "model/text/format.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct ChangeListing {
    QStringList notes;
    TextTable table;
    QString footer;
};

ChangeListing listChanges(const CompareResult& result, const NetworkComparison& network, bool everyLayer)
{
    constexpr std::int64_t AlwaysListed = 10;
    ChangeListing listing{{network.headline()},
                          TextTable({u"Before"_s, u"After"_s, u"Change"_s, u"Relative"_s, u"Status"_s, u"Layer"_s}, 4),
                          {}};
    if (network.isMatched()) {
        listing.notes << u"Before: %1. After: %2."_s.arg(result.before->describeCoverage(network.networks.before),
                                                         result.after->describeCoverage(network.networks.after));
    }
    listing.notes << network.describeLayers() << network.warnings;

    std::int64_t listed = 0;
    for (const LayerChange& layer : network.layers) {
        if (!everyLayer && listed >= AlwaysListed && layer.status == ChangeStatus::Same)
            continue;
        ++listed;
        const auto cell = [](const Distribution& time) {
            return time.count > 0 ? formatDuration(time.median) : u"-"_s;
        };
        const std::optional<double> relative = layer.relativeChange();
        listing.table.addRow({cell(layer.before), cell(layer.after),
                              layer.isMeasured ? formatChange(layer.change()) : u"-"_s,
                              relative ? formatRelativeChange(*relative) : u"-"_s, nameOf(layer.status),
                              layer.remark.isEmpty() ? layer.label : u"%1 (%2)"_s.arg(layer.label, layer.remark)});
    }
    if (listed < std::ssize(network.layers)) {
        listing.footer =
            u"%1 not flagged (--all lists them)\n"_s.arg(countOf(std::ssize(network.layers) - listed, "more layer"));
    }
    return listing;
}

QJsonValue medianOrNull(bool present, const Distribution& time)
{
    return present ? QJsonValue(static_cast<qint64>(time.median)) : QJsonValue();
}

QJsonArray displayNamesOf(const Trace& trace, const std::vector<Index>& layers)
{
    QJsonArray names;
    for (const Index layer : layers)
        names << trace.layers[layer].displayName;
    return names;
}

QJsonObject changeJson(const CompareResult& result, const NetworkComparison& network, const LayerChange& layer)
{
    return {
        {u"name"_s, layer.name},
        {u"status"_s, nameOf(layer.status)},
        {u"before_ns"_s, medianOrNull(!layer.layers.before.empty(), layer.before)},
        {u"after_ns"_s, medianOrNull(!layer.layers.after.empty(), layer.after)},
        {u"before_layers"_s, displayNamesOf(*result.before->trace, layer.layers.before)},
        {u"after_layers"_s, displayNamesOf(*result.after->trace, layer.layers.after)},
        {u"measured"_s, layer.isMeasured},
        {u"remark"_s, layer.remark},
        {u"network"_s, network.name},
    };
}

QJsonObject comparedNetworkJson(const NetworkComparison& network)
{
    const auto number = [](Index index) { return index == NoIndex ? QJsonValue() : qint64(index) + 1; };
    return {
        {u"name"_s, network.name},
        {u"before_network"_s, number(network.networks.before)},
        {u"after_network"_s, number(network.networks.after)},
        {u"before_ns"_s, medianOrNull(network.networks.before != NoIndex, network.before)},
        {u"after_ns"_s, medianOrNull(network.networks.after != NoIndex, network.after)},
        {u"before_inferences"_s, static_cast<qint64>(network.before.count)},
        {u"after_inferences"_s, static_cast<qint64>(network.after.count)},
        {u"change_percent"_s, network.isMatched() ? QJsonValue(network.relativeChange() * 100) : QJsonValue()},
        {u"common_shift_percent"_s, network.commonShift ? QJsonValue(*network.commonShift * 100) : QJsonValue()},
        {u"noise_judged"_s, network.isMatched() && network.isNoiseJudged},
        {u"warnings"_s, QJsonArray::fromStringList(network.warnings)},
    };
}

} // namespace

QString compareText(const CompareResult& result, bool everyLayer)
{
    QString text = u"Before: %1\nAfter:  %2\n"_s.arg(printable(result.beforePath), printable(result.afterPath));
    for (const NetworkComparison& network : result.networks) {
        const ChangeListing listing = listChanges(result, network, everyLayer);
        text += u"\n%1\n  %2\n\n%3"_s.arg(network.name, listing.notes.join(u"\n  "_s), listing.table.toText());
        if (!listing.footer.isEmpty())
            text += u"  "_s + listing.footer;
    }
    return text;
}

QString compareMarkdown(const CompareResult& result, bool everyLayer)
{
    QString text = u"## %1 → %2\n"_s.arg(escapeMarkdown(printable(result.beforePath)),
                                         escapeMarkdown(printable(result.afterPath)));
    for (const NetworkComparison& network : result.networks) {
        const ChangeListing listing = listChanges(result, network, everyLayer);
        text += u"\n### %1\n\n"_s.arg(escapeMarkdown(network.name));
        for (const QString& note : listing.notes)
            text += u"- %1\n"_s.arg(escapeMarkdown(note));
        text += u'\n' + listing.table.toMarkdown();
        if (!listing.footer.isEmpty())
            text += u'\n' + listing.footer;
    }
    return text;
}

QJsonObject compareJson(const CompareResult& result)
{
    QJsonArray networks;
    std::multimap<Nanos, QJsonObject, std::greater<>> bySize;
    for (const NetworkComparison& network : result.networks) {
        networks << comparedNetworkJson(network);
        for (const LayerChange& layer : network.layers)
            bySize.emplace(std::abs(layer.change()), changeJson(result, network, layer));
    }
    QJsonArray layers;
    for (const auto& entry : bySize)
        layers << entry.second;
    return {{u"before"_s, result.beforePath},
            {u"after"_s, result.afterPath},
            {u"networks"_s, networks},
            {u"layers"_s, layers}};
}

} // namespace nnscope
