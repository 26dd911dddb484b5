// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/reportcommand.h"

#include "app/commands/command.h"
#include "app/commands/exportoptions.h"
#include "model/analysis/compare/ranking.h"
#include "model/document/partial.h"
#include "model/report/rankingreport.h"
#include "views/page/page.h"

#include <span>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

PageSource readPageSource(const QStringList& paths, const QStringList& baselinePaths, const Coverage& coverage)
{
    if (const QStringList sides = sidesToRank(paths); !sides.isEmpty()) {
        if (!baselinePaths.isEmpty())
            throw UsageError(u"--baseline is for one run or folder of runs, and not for a ranking."_s);
        const RankingPtr ranking = readRanking(sides, coverage, {}, {}, runProgress());
        printWarnings(ranking->warnings);
        return {.title = titleOfRanking(sides), .ranking = ranking};
    }
    const Side side = readSideOfCommand(paths, coverage);
    PageSource source{.title = side.title};
    RunSetPtr runs;
    if (baselinePaths.isEmpty()) {
        const std::vector<std::vector<Run>> groups = alikeAmong(side.runs);
        runs = RunSet::of(groups.front(), coverage);
        for (const std::vector<Run>& other : std::span(groups).subspan(1))
            printMessage(
                u"warning: The page leaves out the runs like %1, which differ from most."_s.arg(other[0].title));
        source.partial = partialNote(whyPartial(*runs->trace()));
    } else {
        source.baseline = compareSides(pairSidesOfCommand(readSideOfCommand(baselinePaths, coverage), side, coverage));
        const NetworkComparison* worst = source.baseline->worst();
        const SetPair& pair = worst ? worst->runs : source.baseline->sides->pairs.front();
        runs = pair.after;
        source.partial = partialRunsNote(whyPartial(*pair.before->trace()), whyPartial(*runs->trace()));
    }
    if (!side.folder.isEmpty())
        source.title += u": "_s + runs->describeMiddle();
    source.paths = runs->middle().files;
    source.statistics = runs->statistics();
    source.problems = runs->trace()->problems;
    return source;
}

} // namespace

int runReport(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        u"Writes one HTML page about a run, which opens in any browser without a network."_s);
    parser.addPositionalArgument(
        u"FILE..."_s,
        u"The files of one run in any order, such as a capture and its report, or a folder of runs. Three or more runs or folders, or the folder of a sweep, give their ranking. - is standard input."_s);
    parser.addOptions({
        {{u"o"_s, u"output"_s}, u"The page to write. - is standard output."_s, u"OUT"_s},
        {u"baseline"_s, u"Also show the change since this run or folder of runs. Repeat it for each file of one run."_s,
         u"FILE"_s},
    });
    addWarmUpOption(parser);
    addClockRateOption(parser);
    parseArguments(parser, arguments);
    const QStringList paths = parser.positionalArguments();
    const QStringList baselinePaths = parser.values(u"baseline"_s);
    if (paths.isEmpty())
        throw UsageError(u"report needs a file to read."_s);
    checkStandardInput(paths + baselinePaths);
    const QString output = outputOption(parser);

    Page page(readPageSource(paths, baselinePaths, coverageOption(parser)));
    while (page.paintNext()) { }
    page.write(output);
    return ExitDone;
}

} // namespace nnscope
