// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/compareoutput.h"

#include "app/commands/texttable.h"
#include "model/analysis/compare/explanation.h"
#include "model/analysis/compare/sharedmodel.h"
#include "model/text/format.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct ChangeListing {
    QStringList notes;
    std::optional<TextTable> kinds;
    TextTable table;
    QString footer;
};

/// With a bar for each, so that the terminal has the picture too.
TextTable kindsTable(const NetworkComparison& network, bool everyKind)
{
    constexpr std::size_t KindsListed = 8;
    constexpr double LongestBar = 20;
    TextTable table({u"Before"_s, u"After"_s, u"Change"_s, QString(), u"Kind"_s}, 3);
    const auto largest = static_cast<double>(std::max<Nanos>(std::abs(network.kinds.front().change()), 1));
    for (const KindChange& kind : largestKinds(network, everyKind ? network.kinds.size() : KindsListed)) {
        const auto length = std::lround(LongestBar * static_cast<double>(std::abs(kind.change())) / largest);
        // A remainder can be below 0, and is then no time that anything took.
        const auto cell = [](Nanos time) { return time < 0 ? u"-"_s : formatDuration(time); };
        table.addRow({cell(kind.before), cell(kind.after), formatChange(kind.change()),
                      QString(length, kind.change() < 0 ? u'-' : u'+'),
                      kind.isMatched ? u"%1 (%2)"_s.arg(kind.name, countOf(std::ssize(kind.rows), "row")) : kind.name});
    }
    return table;
}

ChangeListing listChanges(const CompareResult& result, const NetworkComparison& network, bool everyLayer)
{
    constexpr std::int64_t AlwaysListed = 10;
    const bool isByLayer = network.relation == Relation::SameLayers;
    QString rowHeading = nameOf(network.relation);
    rowHeading[0] = rowHeading[0].toUpper();
    ChangeListing listing{{network.headline()},
                          {},
                          TextTable({u"Before"_s, u"After"_s, u"Change"_s, u"Relative"_s, u"Status"_s, rowHeading}, 4),
                          {}};
    if (network.isMatched())
        listing.notes << network.describeVerdict();
    if (const QString causes = explain(network); !causes.isEmpty())
        listing.notes << causes;
    if (network.relation == Relation::SameModel && !network.kinds.empty())
        listing.kinds = kindsTable(network, everyLayer);
    if (network.isMatched())
        listing.notes << u"Before: %1. After: %2."_s.arg(network.beforeCoverage, network.afterCoverage);
    listing.notes << network.describeLayers() << network.warnings;
    if (network.relation == Relation::FamiliesOnly && !network.modelHint.isEmpty())
        listing.notes << compareHint(result);

    // Between runtimes or backends nearly every row is flagged.
    const bool listsFlagged = network.yardstick == Yardstick::OtherLayers;
    std::int64_t listed = 0;
    for (const LayerChange& layer : network.layers) {
        if (!everyLayer && listed >= AlwaysListed && (layer.status == ChangeStatus::Same || !listsFlagged))
            continue;
        ++listed;
        const auto cell = [](const Distribution& time) {
            return time.count > 0 ? formatDuration(time.median) : u"-"_s;
        };

        listing.table.addRow({cell(layer.before), cell(layer.after),
                              layer.isMeasured ? formatChange(layer.change()) : u"-"_s,
                              layer.relativeChange() ? layer.relativeText() : u"-"_s, nameOf(layer.status),
                              layer.remark.isEmpty() ? layer.label : u"%1 (%2)"_s.arg(layer.label, layer.remark)});
    }
    if (listed < std::ssize(network.layers)) {
        listing.footer = u"%1%2 (--all lists them)\n"_s.arg(
            countOf(std::ssize(network.layers) - listed, isByLayer ? "more layer" : "more row"),
            listsFlagged ? u" not flagged"_s : QString());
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

QJsonArray indicesJson(const std::vector<Index>& indices, qint64 first = 0)
{
    QJsonArray numbers;
    for (const Index index : indices)
        numbers << first + index;
    return numbers;
}

QJsonValue intervalJson(const std::optional<ChangeInterval>& interval)
{
    return interval ? QJsonValue(QJsonArray{interval->low * 100, interval->high * 100}) : QJsonValue();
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
    return {
        {u"name"_s, layer.name},
        {u"status"_s, nameOf(layer.status)},
        {u"before_ns"_s, medianOrNull(!layer.layers.before.empty(), layer.before)},
        {u"after_ns"_s, medianOrNull(!layer.layers.after.empty(), layer.after)},
        {u"before_layers"_s, displayNamesOf(*network.runs.before->trace(), layer.layers.before)},
        {u"after_layers"_s, displayNamesOf(*network.runs.after->trace(), layer.layers.after)},
        {u"operators"_s, indicesJson(layer.operators)},
        {u"inferred"_s, layer.isInferred},
        {u"measured"_s, layer.isMeasured},
        {u"beside_others_percent"_s, layer.beside ? QJsonValue(layer.beside->estimate * 100) : QJsonValue()},
        {u"interval_percent"_s, intervalJson(network.noise == Noise::BetweenRuns ? layer.beside : std::nullopt)},
        {u"remark"_s, layer.remark},
        {u"network"_s, network.name},
    };
}

QJsonObject comparedNetworkJson(const NetworkComparison& network)
{
    QJsonArray kinds;
    for (const KindChange& kind : network.kinds) {
        kinds << QJsonObject{{u"name"_s, kind.name},
                             {u"before_ns"_s, static_cast<qint64>(kind.before)},
                             {u"after_ns"_s, static_cast<qint64>(kind.after)}};
    }
    QJsonArray unmatched;
    for (const LayerChange& row : network.layers) {
        if (row.status == ChangeStatus::Unmatched)
            unmatched << changeJson(network, row);
    }
    const auto number = [](Index index) { return index == NoIndex ? QJsonValue() : qint64(index) + 1; };
    const Verdict& verdict = network.verdict;
    return {
        {u"name"_s, network.name},
        {u"before_network"_s, number(network.networks.before)},
        {u"after_network"_s, number(network.networks.after)},
        {u"before_ns"_s, medianOrNull(network.networks.before != NoIndex, network.before)},
        {u"after_ns"_s, medianOrNull(network.networks.after != NoIndex, network.after)},
        {u"before_inferences"_s, static_cast<qint64>(network.before.count)},
        {u"after_inferences"_s, static_cast<qint64>(network.after.count)},
        {u"change_percent"_s, network.isMatched() ? QJsonValue(network.relativeChange() * 100) : QJsonValue()},
        {u"interval_percent"_s, intervalJson(network.interval)},
        {u"verdict"_s, network.isMatched() ? QJsonValue(verdict.name()) : QJsonValue()},
        {u"headline"_s, network.headline()},
        {u"gate"_s, gateJson(verdict)},
        {u"runs_needed"_s, runsNeededJson(verdict)},
        {u"work_percent"_s, network.work ? QJsonValue(network.work->estimate * 100) : QJsonValue()},
        {u"common_shift_percent"_s, network.commonShift ? QJsonValue(*network.commonShift * 100) : QJsonValue()},
        {u"noise_judged"_s, network.noise != Noise::Unknown},
        {u"compared_by"_s, nameOf(network.relation)},
        {u"figure"_s, network.figureName()},
        {u"before_partitions"_s, indicesJson(network.beforePartitions, 1)},
        {u"after_partitions"_s, indicesJson(network.afterPartitions, 1)},
        {u"unmatched_before_ns"_s, static_cast<qint64>(network.unmatched(&LayerChange::before))},
        {u"unmatched_after_ns"_s, static_cast<qint64>(network.unmatched(&LayerChange::after))},
        {u"unmatched"_s, unmatched},
        {u"kinds"_s, kinds},
        {u"warnings"_s, QJsonArray::fromStringList(network.warnings)},
    };
}

} // namespace

QString compareHint(const CompareResult& result)
{
    const SetPair& pair = result.sides->pairs.front();
    const bool canShare = canShareModel(*pair.before->trace(), *pair.after->trace());
    for (const NetworkComparison& network : result.networks) {
        if (!network.modelHint.isEmpty())
            return network.modelHint + (canShare ? u" Give it as --model FILE."_s : QString());
    }
    if (canShare && !pair.after->trace()->has(Content::Model)
        && !std::ranges::all_of(result.networks, &NetworkComparison::isMatched))
        return u"If a run's networks are the partitions of one model, --model FILE compares them as one."_s;
    return {};
}

QString compareText(const CompareResult& result, bool everyLayer)
{
    QString text = u"Before: %1\nAfter:  %2\n"_s.arg(printable(result.beforePath), printable(result.afterPath));
    for (const QString& line : result.overall())
        text += line + u'\n';
    for (const NetworkComparison& network : result.networks) {
        const ChangeListing listing = listChanges(result, network, everyLayer);
        text += u"\n%1\n  %2\n\n%3"_s.arg(network.name, listing.notes.join(u"\n  "_s),
                                          (listing.kinds ? listing.kinds->toText() + u'\n' : QString())
                                              + listing.table.toText());
        if (!listing.footer.isEmpty())
            text += u"  "_s + listing.footer;
    }
    return text;
}

QString compareMarkdown(const CompareResult& result, bool everyLayer)
{
    QString text = u"## %1 → %2\n"_s.arg(escapeMarkdown(printable(result.beforePath)),
                                         escapeMarkdown(printable(result.afterPath)));
    for (const QString& line : result.overall())
        text += u"\n**%1**\n"_s.arg(escapeMarkdown(line));
    for (const NetworkComparison& network : result.networks) {
        const ChangeListing listing = listChanges(result, network, everyLayer);
        text += u"\n### %1\n\n"_s.arg(escapeMarkdown(network.name));
        for (const QString& note : listing.notes)
            text += u"- %1\n"_s.arg(escapeMarkdown(note));
        if (listing.kinds)
            text += u'\n' + listing.kinds->toMarkdown();
        text += u'\n' + listing.table.toMarkdown();
        if (!listing.footer.isEmpty())
            text += u'\n' + listing.footer;
    }
    // Whoever reads a comment on a change does not see the messages.
    const QStringList notes = result.otherUnused();
    if (!notes.isEmpty())
        text += u"\n### Notes\n\n"_s;
    for (const QString& note : notes)
        text += u"- %1\n"_s.arg(escapeMarkdown(note));
    return text;
}

QJsonObject compareJson(const CompareResult& result)
{
    QJsonArray networks;
    std::multimap<Nanos, QJsonObject, std::greater<>> bySize;
    for (const NetworkComparison& network : result.networks) {
        networks << comparedNetworkJson(network);
        for (const LayerChange& layer : network.layers) {
            if (layer.status != ChangeStatus::Unmatched)
                bySize.emplace(std::abs(layer.change()), changeJson(network, layer));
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
