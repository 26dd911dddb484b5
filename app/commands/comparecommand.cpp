// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/comparecommand.h"

#include "app/commands/command.h"
#include "app/commands/exportoptions.h"
#include "model/analysis/compare/comparedpair.h"
#include "model/analysis/compare/ranking.h"
#include "model/analysis/compare/sharedmodel.h"
#include "model/document/partial.h"
#include "model/formats/inputs.h"
#include "model/report/comparereport.h"
#include "model/report/rankingreport.h"
#include "model/text/format.h"
#include "views/charts/chart.h"
#include "views/export/charttable.h"
#include "views/export/chartwriter.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct ChartRequest {
    QString name;
    QString path;
    QString format;
    ChartOptions options;
};

QList<QCommandLineOption> optionsWithChart()
{
    const QCommandLineOption output({u"o"_s, u"output"_s}, u"The chart's file. - is standard output."_s, u"OUT"_s);
    return QList{output} + pictureOptions();
}

void addCompareChartOptions(QCommandLineParser& parser)
{
    parser.addOption(
        {u"chart"_s,
         u"Also draw one of %1; or for a ranking, ranking."_s.arg(chartNames(ChartKind::OfComparison).join(u", ")),
         u"NAME"_s});
    parser.addOptions(optionsWithChart());
}

/// Unset without `--chart`. Throws UsageError.
std::optional<ChartRequest> chartRequest(const QCommandLineParser& parser, ChartKind::Source source)
{
    if (!parser.isSet(u"chart"_s)) {
        refuseOptions(parser, optionsWithChart(), u"--chart"_s);
        return std::nullopt;
    }
    if (parser.values(u"chart"_s).size() > 1)
        throw UsageError(u"Give only one --chart."_s);
    const QString name = chartNames(source).at(choiceOption(parser, u"chart"_s, chartNames(source)));

    const QString path = outputOption(parser);
    if (path == u"-" && (parser.isSet(u"json"_s) || parser.isSet(u"markdown"_s)))
        throw UsageError(u"With -o -, standard output has only the chart."_s);
    return ChartRequest{name, path, formatOption(parser, path, name), readPictureOptions(parser)};
}

/// Draws the network with the worst verdict. Throws Error.
void writeCompareChart(const CompareResult& result, const ChartRequest& request)
{
    const NetworkComparison* network = result.worst();
    if (!network)
        throw Error(u"No network is in both runs. Choose them with --before-network and --after-network."_s);
    const QString runs = titleOfSides(result.sides->before, result.sides->after);
    const ComparedPairPtr pair = pairToShow(*network);
    Chart chart = chartNamed(request.name).make({.pair = pair}, request.options, {});
    chart.partial = partialRunsNote(whyPartial(*pair->before->trace), whyPartial(*pair->after->trace));
    chart.source = runs + u" · "_s + network->name;
    writeChart(chart, request.options, request.path, request.format);
}

void describeCompare(QCommandLineParser& parser)
{
    parser.setApplicationDescription(
        u"Says what changed between two runs, or between two folders of runs. It ranks three or more, or the configurations in the folder of a sweep."_s);
    parser.addPositionalArgument(
        u"BEFORE"_s, u"A capture, a report or another profile, or a folder of runs. - is standard input."_s);
    parser.addPositionalArgument(u"AFTER"_s, u"Another one."_s, u"AFTER..."_s);
    parser.addOptions({
        {u"json"_s, u"Print JSON, with every layer."_s},
        {u"markdown"_s, u"Print Markdown."_s},
        {u"all"_s, u"List every layer, not only the flagged ones and the largest differences."_s},
        {u"fail-over"_s, u"Exit with 3 if a network's typical inference got slower by more than this."_s, u"PERCENT"_s},
        {u"fail-layer-over"_s, u"Exit with 3 if a layer got slower by more than this beside the others."_s,
         u"PERCENT"_s},
        {u"fail-undecided"_s, u"Exit with 3 also if the runs cannot tell whether a limit is kept."_s},
        {u"model"_s, u"Match the two runs by the operators of this model, which both ran."_s, u"FILE"_s},
        {u"before-report"_s, u"Join this report to BEFORE."_s, u"FILE"_s},
        {u"after-report"_s, u"Join this report to AFTER."_s, u"FILE"_s},
        {u"before-network"_s, u"Compare only this network of BEFORE, counted from 1."_s, u"N"_s},
        {u"after-network"_s, u"Compare only this network of AFTER, counted from 1."_s, u"N"_s},
    });
    addWarmUpOption(parser);
    addClockRateOption(parser);
    addCompareChartOptions(parser);
}

/// Absent if none is chosen. Throws UsageError.
Maybe<NetworkId> networkOption(const QCommandLineParser& parser, const QString& name, const Pairing& sides,
                               RunSetPtr SetPair::*side)
{
    if (!parser.isSet(name))
        return std::nullopt;
    const int number = integerOption(parser, name, 1, std::numeric_limits<int>::max());
    std::int64_t networks = 0;
    for (const SetPair& pair : sides.pairs)
        networks = std::max<std::int64_t>(networks, std::ssize((pair.*side)->trace()->networks));
    if (number > networks)
        throw UsageError(u"--%1: that side has %2."_s.arg(name, countOf(networks, "network")));
    return NetworkId(number - 1);
}

int gateStatus(const Comparison& comparison, bool failsUndecided)
{
    const Verdict& verdict = comparison.verdict;
    const auto isOneRunASide = [](const NetworkComparison& network) {
        return network.isMatched() && network.noise != Noise::BetweenRuns;
    };
    if (std::ranges::any_of(comparison.networks, isOneRunASide)) {
        printMessage(u"warning: With one run a side, the gate cannot see the noise between runs, and may fail by "
                     u"chance. Give it a folder of several runs for each side."_s);
    }
    for (const QString& cause : verdict.failures + comparison.unjudged)
        printMessage(cause);
    if (verdict.gate != Gate::Undecided)
        return verdict.gate == Gate::Failed ? ExitSlower : ExitDone;
    if (!comparison.unjudged.isEmpty())
        throw Error(u"The gate could not judge all that it was given."_s);
    printMessage(u"The gate is undecided. "_s + verdict.doubts.join(u' '));
    return failsUndecided ? ExitSlower : ExitDone;
}

GateLimits limitsOption(const QCommandLineParser& parser)
{
    const auto limit = [&](const QString& name) {
        return parser.isSet(name) ? std::optional(numberOption(parser, name, 0, 1e9) / 100) : std::nullopt;
    };
    return {limit(u"fail-over"_s), limit(u"fail-layer-over"_s)};
}

/// Throws UsageError.
void checkCompareArguments(const QCommandLineParser& parser, const QStringList& sides)
{
    if (sides.size() < 2 || (sides.size() > 2 && std::ranges::count(sides, Format::ModelFile, rankOfFile) > 0))
        throw UsageError(
            u"compare needs two files or folders, BEFORE and AFTER, or more to rank. A model goes after --model."_s);
    if (parser.values(u"model"_s).size() > 1)
        throw UsageError(u"--model takes the one model that both runs are of."_s);
    checkStandardInput(parser.positionalArguments() + parser.values(u"model"_s) + parser.values(u"before-report"_s)
                       + parser.values(u"after-report"_s));
    if (parser.isSet(u"json"_s) && parser.isSet(u"markdown"_s))
        throw UsageError(u"Give either --json or --markdown."_s);
}

CompareResult compareRuns(const QCommandLineParser& parser)
{
    const QStringList paths = parser.positionalArguments();
    const Coverage coverage = coverageOption(parser);
    const GateLimits limits = limitsOption(parser);
    if (parser.isSet(u"fail-undecided"_s) && !limits.isSet())
        throw UsageError(u"--fail-undecided needs a limit: give --fail-over or --fail-layer-over."_s);
    const ModelPtr model = parser.isSet(u"model"_s) ? readModel(parser.value(u"model"_s)) : nullptr;
    const Side before = readSideOfCommand(paths.first(1) + parser.values(u"before-report"_s), coverage);
    const Side after = readSideOfCommand(paths.last(1) + parser.values(u"after-report"_s), coverage);
    const PairingPtr sides = pairSidesOfCommand(before, after, coverage, model);
    const Maybe<NetworkId> first = networkOption(parser, u"before-network"_s, *sides, &SetPair::before);
    const Maybe<NetworkId> second = networkOption(parser, u"after-network"_s, *sides, &SetPair::after);
    return {*compareSides(sides, limits, {first, second, first.hasValue(), second.hasValue()}), paths[0], paths[1]};
}

void printComparison(const QCommandLineParser& parser, const CompareResult& result)
{
    const bool isText = !parser.isSet(u"json"_s) && !parser.isSet(u"markdown"_s);
    Report report = compareReport(result, parser.isSet(u"all"_s));
    if (isText) {
        auto& opening = report.sections.front().parts;
        opening.insert(opening.begin(), {u"Before: "_s + result.beforePath, u"After:  "_s + result.afterPath});
        printResult(reportText(report));
    } else if (parser.isSet(u"json"_s)) {
        printJson(compareJson(result));
    } else {
        // Whoever reads a comment on a change does not see the messages.
        const QStringList notes = result.otherUnused();
        report.sections.push_back({u"Notes"_s, {notes.begin(), notes.end()}});
        printResult(reportMarkdown(report));
    }
    // The table has the warnings in it already, but a pipeline may keep only its messages.
    for (const NetworkComparison& network : result.networks) {
        for (const QString& warning : result.limits.isSet() || !isText ? network.warnings : QStringList())
            printMessage(u"warning: %1: %2"_s.arg(network.name, warning));
    }
    if (!isText && !result.limits.isSet())
        printWarnings(result.unjudged);
    const bool isInText =
        isText && std::ranges::count(result.networks, Relation::FamiliesOnly, &NetworkComparison::relation) > 0;
    if (const QString hint = compareHint(result); !hint.isEmpty() && !isInText)
        printMessage(hint);
}

int rankSides(const QCommandLineParser& parser, const QStringList& paths)
{
    for (const QString& option : parser.optionNames()) {
        if (option.startsWith(u"fail-") || option.startsWith(u"before-") || option.startsWith(u"after-")
            || option == u"all")
            throw UsageError(u"--%1 is for two sides, and not for a ranking."_s.arg(option));
    }
    const std::optional<ChartRequest> request = chartRequest(parser, ChartKind::OfRanking);
    const ModelPtr model = parser.isSet(u"model"_s) ? readModel(parser.value(u"model"_s)) : nullptr;
    const RankingPtr ranking = readRanking(paths, coverageOption(parser), model, {}, runProgress());
    printWarnings(ranking->warnings);
    if (request)
        writeChart(chartNamed(request->name).make({.ranking = ranking}, request->options, {}), request->options,
                   request->path, request->format);
    if (parser.isSet(u"json"_s))
        printJson(rankingJson(*ranking));
    else if (!request || request->path != u"-")
        printResult((parser.isSet(u"markdown"_s) ? reportMarkdown : reportText)(rankingReport(*ranking)));
    return ExitDone;
}

} // namespace

int runCompare(const QStringList& arguments)
{
    QCommandLineParser parser;
    describeCompare(parser);
    parseArguments(parser, arguments);
    const QStringList given = parser.positionalArguments();
    const QStringList sides = given.size() == 1 ? sidesToRank(given) : given;
    checkCompareArguments(parser, sides);
    if (given.size() != 2)
        return rankSides(parser, sides);
    const std::optional<ChartRequest> chart = chartRequest(parser, ChartKind::OfComparison);
    const CompareResult result = compareRuns(parser);
    if (chart)
        writeCompareChart(result, *chart);
    if (!chart || chart->path != u"-")
        printComparison(parser, result);
    return result.limits.isSet() ? gateStatus(result, parser.isSet(u"fail-undecided"_s)) : ExitDone;
}

} // namespace nnscope
