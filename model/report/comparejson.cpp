// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/explanation.h"
#include "model/base/ratio.h"
#include "model/report/comparereport.h"
#include "model/report/tabledata.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The keys that were released with the medians keep them.
void addTimes(QJsonObject& json, const QString& side, bool isPresent, const Distribution& time)
{
    json[side + u"_ns"_s] = isPresent ? QJsonValue(qint64(time.median)) : QJsonValue();
    json[side + u"_typical_ns"_s] = isPresent ? QJsonValue(qint64(time.typical)) : QJsonValue();
}

QJsonValue runsNeededJson(const Verdict& verdict)
{
    return verdict.runsNeeded ? QJsonValue(*verdict.runsNeeded) : QJsonValue();
}

QJsonValue gateJson(const Verdict& verdict)
{
    return verdict.gate ? QJsonValue(nameOf(*verdict.gate)) : QJsonValue();
}

QJsonValue runsJson(const Pairing& sides, RunSetPtr SetPair::*side)
{
    QStringList paths;
    for (const SetPair& pair : sides.pairs) {
        for (const Run& run : (pair.*side)->runs())
            paths << run.files.first();
    }
    paths.removeDuplicates();
    return QJsonArray::fromStringList(paths);
}

QJsonObject changeJson(const NetworkComparison& network, const LayerChange& layer)
{
    QJsonObject json{
        {u"name"_s, layer.name},
        {u"status"_s, nameOf(layer.status)},

        {u"before_layers"_s, displayNamesOf(*network.runs.before->trace(), layer.layers.before)},
        {u"after_layers"_s, displayNamesOf(*network.runs.after->trace(), layer.layers.after)},
        {u"operators"_s, numbersJson(layer.operators)},
        {u"inferred"_s, layer.isInferred},
        {u"measured"_s, layer.isMeasured},
        {u"beside_others_percent"_s, layer.beside ? QJsonValue(layer.beside->estimate * 100) : QJsonValue()},
        {u"interval_percent"_s, intervalJson(network.noise == Noise::BetweenRuns ? layer.beside : std::nullopt)},
        {u"remark"_s, layer.remark},
        {u"network"_s, network.name},
    };
    addTimes(json, u"before"_s, !layer.layers.before.empty(), layer.before);
    addTimes(json, u"after"_s, !layer.layers.after.empty(), layer.after);
    return json;
}

QJsonObject comparedNetworkJson(const NetworkComparison& network)
{
    QJsonArray kinds;
    for (const KindChange& kind : network.kinds.empty() ? network.kinds : kindsOf(network, &Distribution::median)) {
        kinds << QJsonObject{{u"name"_s, kind.name},
                             {u"before_ns"_s, static_cast<qint64>(kind.before)},
                             {u"after_ns"_s, static_cast<qint64>(kind.after)}};
    }
    QJsonArray unmatched;
    qint64 unmatchedBefore = 0;
    qint64 unmatchedAfter = 0;
    for (const LayerChange& row : network.layers) {
        if (row.status != ChangeStatus::Unmatched)
            continue;
        unmatched << changeJson(network, row);
        unmatchedBefore += row.before.median;
        unmatchedAfter += row.after.median;
    }
    const auto number = [](Maybe<NetworkId> index) { return !index ? QJsonValue() : qint64(*index) + 1; };
    const Verdict& verdict = network.verdict;
    const double ofMedians =
        ratioOf(network.after.median - network.before.median, std::max<Nanos>(network.before.median, 1));
    QJsonObject json{
        {u"name"_s, network.name},
        {u"before_network"_s, number(network.networks.before)},
        {u"after_network"_s, number(network.networks.after)},

        {u"before_inferences"_s, static_cast<qint64>(network.before.count)},
        {u"after_inferences"_s, static_cast<qint64>(network.after.count)},
        {u"change_percent"_s, network.isMatched() ? QJsonValue(ofMedians * 100) : QJsonValue()},
        {u"typical_change_percent"_s, network.isMatched() ? QJsonValue(network.relativeChange() * 100) : QJsonValue()},
        {u"interval_percent"_s, intervalJson(network.interval)},
        {u"verdict"_s, network.isMatched() ? QJsonValue(verdict.name()) : QJsonValue()},
        {u"headline"_s, network.headline()},
        {u"gate"_s, gateJson(verdict)},
        {u"runs_needed"_s, runsNeededJson(verdict)},
        {u"work_percent"_s, network.work ? QJsonValue(network.work->estimate * 100) : QJsonValue()},
        {u"common_shift_percent"_s, network.commonShift ? QJsonValue(*network.commonShift * 100) : QJsonValue()},
        {u"noise_judged"_s, network.noise != Noise::Unknown},
        {u"compared_by"_s, nameOf(network.relation)},
        {u"figure"_s, network.isOfMeans ? u"mean"_s : u"median"_s},
        {u"before_partitions"_s, numbersJson(network.beforePartitions, 1)},
        {u"after_partitions"_s, numbersJson(network.afterPartitions, 1)},
        {u"unmatched_before_ns"_s, unmatchedBefore},
        {u"unmatched_after_ns"_s, unmatchedAfter},
        {u"unmatched"_s, unmatched},
        {u"kinds"_s, kinds},
        {u"warnings"_s, QJsonArray::fromStringList(network.warnings)},
    };
    addTimes(json, u"before"_s, network.networks.before.hasValue(), network.before);
    addTimes(json, u"after"_s, network.networks.after.hasValue(), network.after);
    return json;
}

} // namespace

QJsonValue intervalJson(const std::optional<ChangeInterval>& interval)
{
    return interval ? QJsonValue(QJsonArray{interval->low * 100, interval->high * 100}) : QJsonValue();
}

QJsonObject compareJson(const CompareResult& result)
{
    QJsonArray networks;
    std::multimap<Nanos, QJsonObject, std::greater<>> bySize;
    for (const NetworkComparison& network : result.networks) {
        networks << comparedNetworkJson(network);
        for (const LayerChange& layer : network.layers) {
            if (layer.status != ChangeStatus::Unmatched)
                bySize.emplace(std::abs(layer.after.median - layer.before.median), changeJson(network, layer));
        }
    }
    QJsonArray layers;
    for (const auto& entry : bySize)
        layers << entry.second;
    const Verdict& verdict = result.verdict;
    return {{u"before"_s, result.beforePath},
            {u"after"_s, result.afterPath},
            {u"before_runs"_s, runsJson(*result.sides, &SetPair::before)},
            {u"after_runs"_s, runsJson(*result.sides, &SetPair::after)},
            {u"unused"_s, QJsonArray::fromStringList(result.sides->unused)},
            {u"unjudged"_s, QJsonArray::fromStringList(result.unjudged)},
            {u"gate"_s, gateJson(verdict)},
            {u"verdict"_s, verdict.name()},
            {u"reason"_s, verdict.reason},
            {u"runs_needed"_s, runsNeededJson(verdict)},
            {u"failures"_s, QJsonArray::fromStringList(verdict.failures)},
            {u"networks"_s, networks},
            {u"layers"_s, layers}};
}

} // namespace nnscope
