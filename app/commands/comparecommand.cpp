// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/comparecommand.h"

#include "app/commands/command.h"
#include "app/commands/compareoutput.h"
#include "model/text/format.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void describeCompare(QCommandLineParser& parser)
{
    parser.setApplicationDescription(u"Says what changed between two runs."_s);
    parser.addPositionalArgument(u"BEFORE"_s, u"A capture or a report. - is standard input."_s);
    parser.addPositionalArgument(u"AFTER"_s, u"Another one."_s);
    parser.addOptions({
        {u"json"_s, u"Print JSON, with every layer."_s},
        {u"markdown"_s, u"Print Markdown."_s},
        {u"all"_s, u"List every layer, not only the flagged ones and the largest differences."_s},
        {u"fail-over"_s, u"Exit with 3 if a network's median inference got slower by more than this."_s, u"PERCENT"_s},
        {u"before-report"_s, u"Join this report to BEFORE."_s, u"FILE"_s},
        {u"after-report"_s, u"Join this report to AFTER."_s, u"FILE"_s},
        {u"before-network"_s, u"Compare only this network of BEFORE, counted from 1."_s, u"N"_s},
        {u"after-network"_s, u"Compare only this network of AFTER, counted from 1."_s, u"N"_s},
    });
    addWarmUpOption(parser);
}

struct ComparedRun {
    QString path;
    StatisticsPtr statistics;
    Index chosen = NoIndex;
};

ComparedRun readComparedRun(const QCommandLineParser& parser, const QString& side, const QString& path)
{
    ComparedRun run{path, {}};
    const QString networkOption = side + u"-network"_s;
    if (parser.isSet(networkOption))
        run.chosen = static_cast<Index>(integerOption(parser, networkOption, 1, std::numeric_limits<int>::max()) - 1);
    const Coverage coverage = coverageOption(parser);
    run.statistics = computeStatistics(readTrace(QStringList{path} + parser.values(side + u"-report"_s)), coverage);

    const std::vector<Network>& networks = run.statistics->trace->networks;
    if (run.chosen != NoIndex && run.chosen >= networks.size())
        throw UsageError(u"--%1: %2 has %3."_s.arg(networkOption, path, countOf(std::ssize(networks), "network")));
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
    return run;
}

std::vector<NetworkMatch> chosenMatches(const ComparedRun& before, const ComparedRun& after)
{
    if (before.chosen != NoIndex && after.chosen != NoIndex)
        return {{before.chosen, after.chosen}};
    std::vector<NetworkMatch> matches = matchNetworks(*before.statistics, *after.statistics);
    if (before.chosen == NoIndex && after.chosen == NoIndex)
        return matches;

    // A side with only one network needs no choosing.
    NetworkMatch chosen{before.chosen, after.chosen};
    const auto chosenSide = before.chosen != NoIndex ? &NetworkMatch::before : &NetworkMatch::after;
    const auto openSide = before.chosen != NoIndex ? &NetworkMatch::after : &NetworkMatch::before;
    std::erase_if(matches, [&](const NetworkMatch& match) { return match.*openSide == NoIndex; });
    for (const NetworkMatch& match : matches) {
        if (matches.size() == 1 || match.*chosenSide == chosen.*chosenSide)
            chosen.*openSide = match.*openSide;
    }
    return {chosen};
}

int guardStatus(const std::vector<NetworkComparison>& comparisons, double percent)
{
    // A guard that had nothing to judge must not pass.
    if (std::ranges::none_of(comparisons, &NetworkComparison::isMatched))
        throw Error(u"No network is in both runs. Choose them with --before-network and --after-network."_s);
    int status = ExitDone;
    for (const NetworkComparison& comparison : comparisons) {
        const auto growth = static_cast<double>(comparison.after.median - comparison.before.median);
        if (comparison.isMatched() && growth * 100 > percent * static_cast<double>(comparison.before.median)) {
            printMessage(u"%1 got slower by %2, which is over the limit of %3%."_s.arg(
                comparison.name, formatPercent(comparison.relativeChange()), QString::number(percent)));
            status = ExitSlower;
        }
    }
    return status;
}

} // namespace

int runCompare(const QStringList& arguments)
{
    QCommandLineParser parser;
    describeCompare(parser);
    parseArguments(parser, arguments);
    const QStringList paths = parser.positionalArguments();
    if (paths.size() != 2)
        throw UsageError(u"compare needs two files, BEFORE and AFTER."_s);
    if ((paths + parser.values(u"before-report"_s) + parser.values(u"after-report"_s)).count(u"-"_s) > 1)
        throw UsageError(u"Only one input can come from standard input."_s);
    if (parser.isSet(u"json"_s) && parser.isSet(u"markdown"_s))
        throw UsageError(u"Give either --json or --markdown."_s);
    const bool guards = parser.isSet(u"fail-over"_s);
    const double limit = guards ? numberOption(parser, u"fail-over"_s, 0, 1e9) : 0;

    const ComparedRun before = readComparedRun(parser, u"before"_s, paths[0]);
    const ComparedRun after = readComparedRun(parser, u"after"_s, paths[1]);
    CompareResult result{paths[0], paths[1], before.statistics, after.statistics, {}};
    for (const NetworkMatch match : chosenMatches(before, after))
        result.networks.push_back(compareNetworks(*before.statistics, *after.statistics, match));

    const bool isText = !parser.isSet(u"json"_s) && !parser.isSet(u"markdown"_s);
    if (parser.isSet(u"json"_s))
        printResult(QString::fromUtf8(QJsonDocument(compareJson(result)).toJson()));
    else
        printResult(isText ? compareText(result, parser.isSet(u"all"_s))
                           : compareMarkdown(result, parser.isSet(u"all"_s)));

    // The table has the warnings in it already, but a pipeline may keep only its messages.
    for (const NetworkComparison& network : result.networks) {
        for (const QString& warning : guards || !isText ? network.warnings : QStringList())
            printMessage(u"warning: %1: %2"_s.arg(network.name, warning));
    }
    return guards ? guardStatus(result.networks, limit) : ExitDone;
}

} // namespace nnscope
