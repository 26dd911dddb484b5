// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/comparecommand.h"

#include "app/commands/command.h"
#include "app/commands/comparechart.h"
#include "app/commands/compareoutput.h"
#include "model/compare/sharedmodel.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void describeCompare(QCommandLineParser& parser)
{
    parser.setApplicationDescription(u"Says what changed between two runs, or between two folders of runs."_s);
    parser.addPositionalArgument(
        u"BEFORE"_s, u"A capture, a report or another profile, or a folder of runs. - is standard input."_s);
    parser.addPositionalArgument(u"AFTER"_s, u"Another one."_s);
    parser.addOptions({
        {u"json"_s, u"Print JSON, with every layer."_s},
        {u"markdown"_s, u"Print Markdown."_s},
        {u"all"_s, u"List every layer, not only the flagged ones and the largest differences."_s},
        {u"fail-over"_s, u"Exit with 3 if a network's median inference got slower by more than this."_s, u"PERCENT"_s},
        {u"fail-layer-over"_s, u"Exit with 3 if a layer got slower by more than this beside the others."_s,
         u"PERCENT"_s},
        {u"model"_s, u"Match the two runs by the operators of this model, which both ran."_s, u"FILE"_s},
        {u"before-report"_s, u"Join this report to BEFORE."_s, u"FILE"_s},
        {u"after-report"_s, u"Join this report to AFTER."_s, u"FILE"_s},
        {u"before-network"_s, u"Compare only this network of BEFORE, counted from 1."_s, u"N"_s},
        {u"after-network"_s, u"Compare only this network of AFTER, counted from 1."_s, u"N"_s},
    });
    addWarmUpOption(parser);
    addCompareChartOptions(parser);
}

struct ComparedRun {
    QString path;
    QString networkOption;
    Index chosen = NoIndex;
    RunSetPtr runs{};
    TracePtr trace{};
    StatisticsPtr statistics{};
};

ComparedRun readComparedRun(const QCommandLineParser& parser, const QString& side, const QString& path)
{
    ComparedRun run{path, side + u"-network"_s};
    if (parser.isSet(run.networkOption))
        run.chosen =
            static_cast<Index>(integerOption(parser, run.networkOption, 1, std::numeric_limits<int>::max()) - 1);
    const RunOrFolder read =
        readRunOrFolder(QStringList{path} + parser.values(side + u"-report"_s), coverageOption(parser));
    run.trace = read.trace;
    run.runs = read.runs;
    return run;
}

void addModelToRun(ComparedRun& run, const ComparedRun& other, const ModelPtr& model)
{
    const TracePtr alone = std::exchange(run.trace, withModel(run.trace, *other.trace, model, run.path));
    for (const Problem& problem : run.trace->problems) {
        if (std::ranges::count(alone->problems, problem.kind, &Problem::kind) == 0)
            printMessage(u"warning: %1: %2"_s.arg(run.path, problem.message));
    }
}

void measureComparedRun(ComparedRun& run, const Coverage& coverage)
{
    const QString& path = run.path;
    run.statistics = computeStatistics(run.trace, coverage);
    run.runs = measuredLike(run.runs, *run.statistics, {}, runProgress());

    const std::vector<Network>& networks = run.statistics->trace->networks;
    if (run.chosen != NoIndex && run.chosen >= networks.size())
        throw UsageError(u"--%1: %2 has %3."_s.arg(run.networkOption, path, countOf(std::ssize(networks), "network")));
    QStringList passedOver;
    bool any = false;
    for (Index network = 0; network < networks.size(); ++network) {
        if (run.chosen != NoIndex && network != run.chosen)
            continue;
        if (isComparable(*run.statistics, network))
            any = true;
        else
            passedOver << networks[network].displayName;
    }
    if (!any)
        throw Error(u"%1 has no complete inference to compare, apart from warm-up."_s.arg(path));
    if (!passedOver.isEmpty())
        printMessage(
            u"warning: %1: left out for lack of a complete inference: %2"_s.arg(path, passedOver.join(u", "_s)));
}

std::vector<NetworkMatch> chosenMatches(const ComparedRun& before, const ComparedRun& after)
{
    if (before.chosen != NoIndex && after.chosen != NoIndex)
        return {{before.chosen, after.chosen, true, true}};
    std::vector<NetworkMatch> matches = matchNetworks(*before.statistics, *after.statistics);
    if (before.chosen == NoIndex && after.chosen == NoIndex)
        return matches;

    // A side with only one network needs no choosing.
    NetworkMatch chosen{before.chosen, after.chosen, before.chosen != NoIndex, after.chosen != NoIndex};
    const auto chosenSide = before.chosen != NoIndex ? &NetworkMatch::before : &NetworkMatch::after;
    const auto openSide = before.chosen != NoIndex ? &NetworkMatch::after : &NetworkMatch::before;
    std::erase_if(matches, [&](const NetworkMatch& match) { return match.*openSide == NoIndex; });
    for (const NetworkMatch& match : matches) {
        if (matches.size() == 1 || match.*chosenSide == chosen.*chosenSide)
            chosen.*openSide = match.*openSide;
    }
    return {chosen};
}

int gateStatus(const CompareResult& result)
{
    // A gate that had nothing to judge must not pass.
    const NetworkComparison& first = firstMatched(result);
    if (lacksLayersToJudge(result))
        throw Error(u"--fail-layer-over has nothing to judge: no layer has a time on both sides."_s);
    if (!first.isByRuns) {
        printMessage(u"warning: With one file a side, the gate cannot see the noise between runs, and may fail by "
                     u"chance. Give it a folder of runs for each side."_s);
    }
    const Verdict verdict = verdictOf(result.networks, result.limits);
    for (const QString& failure : verdict.failures)
        printMessage(failure);
    if (first.isByRuns && verdict.failures.isEmpty() && verdict.runsNeeded)
        printMessage(u"The gate passes for lack of evidence. "_s + verdict.reason);
    return verdict.failures.isEmpty() ? ExitDone : ExitSlower;
}

GateLimits limitsOption(const QCommandLineParser& parser)
{
    const auto limit = [&](const QString& name) {
        return parser.isSet(name) ? std::optional(numberOption(parser, name, 0, 1e9) / 100) : std::nullopt;
    };
    return {limit(u"fail-over"_s), limit(u"fail-layer-over"_s)};
}

/// Throws UsageError.
void checkCompareArguments(const QCommandLineParser& parser)
{
    if (parser.positionalArguments().size() != 2)
        throw UsageError(u"compare needs two files or folders, BEFORE and AFTER. A model goes after --model."_s);
    if (parser.values(u"model"_s).size() > 1)
        throw UsageError(u"--model takes the one model that both runs are of."_s);
    checkStandardInput(parser.positionalArguments() + parser.values(u"model"_s) + parser.values(u"before-report"_s)
                       + parser.values(u"after-report"_s));
    if (parser.isSet(u"json"_s) && parser.isSet(u"markdown"_s))
        throw UsageError(u"Give either --json or --markdown."_s);
}

CompareResult compareRuns(const QCommandLineParser& parser, const GateLimits& limits)
{
    const QStringList paths = parser.positionalArguments();
    const Coverage coverage = coverageOption(parser);
    const ModelPtr model = parser.isSet(u"model"_s) ? readModel(parser.value(u"model"_s)) : nullptr;
    ComparedRun before = readComparedRun(parser, u"before"_s, paths[0]);
    ComparedRun after = readComparedRun(parser, u"after"_s, paths[1]);
    if (model) {
        addModelToRun(before, after, model);
        addModelToRun(after, before, model);
    }
    if (const QString refusal = lendModel(before.trace, after.trace); !refusal.isEmpty())
        printMessage(u"warning: "_s + refusal);
    measureComparedRun(before, coverage);
    measureComparedRun(after, coverage);
    CompareResult result{paths[0], paths[1], before.statistics, after.statistics, {before.runs, after.runs},
                         limits,   {}};
    for (const NetworkMatch match : chosenMatches(before, after))
        result.networks.push_back(compareNetworks(*before.statistics, *after.statistics, match, result.runs));
    return result;
}

void printComparison(const QCommandLineParser& parser, const CompareResult& result)
{
    const bool isText = !parser.isSet(u"json"_s) && !parser.isSet(u"markdown"_s);
    if (parser.isSet(u"json"_s))
        printJson(compareJson(result));
    else
        printResult(isText ? compareText(result, parser.isSet(u"all"_s))
                           : compareMarkdown(result, parser.isSet(u"all"_s)));
    // The table has the warnings in it already, but a pipeline may keep only its messages.
    for (const NetworkComparison& network : result.networks) {
        for (const QString& warning : result.limits.isSet() || !isText ? network.warnings : QStringList())
            printMessage(u"warning: %1: %2"_s.arg(network.name, warning));
    }
    const bool isInText = isText && std::ranges::count(result.networks, Basis::Families, &NetworkComparison::basis) > 0;
    if (const QString hint = compareHint(result); !hint.isEmpty() && !isInText)
        printMessage(hint);
}

} // namespace

int runCompare(const QStringList& arguments)
{
    QCommandLineParser parser;
    describeCompare(parser);
    parseArguments(parser, arguments);
    checkCompareArguments(parser);
    const std::optional<ChartRequest> chart = chartRequest(parser);
    const CompareResult result = compareRuns(parser, limitsOption(parser));
    if (chart)
        writeCompareChart(result, *chart);
    if (!chart || chart->path != u"-")
        printComparison(parser, result);
    return result.limits.isSet() ? gateStatus(result) : ExitDone;
}

} // namespace nnscope
