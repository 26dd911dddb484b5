// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/summarycommand.h"

#include "app/commands/command.h"
#include "model/report/summaryjson.h"

using namespace Qt::StringLiterals;

namespace nnscope {

int runSummary(const QStringList& arguments)
{
    return runSummaryOfProfile(arguments, {});
}

int runSummaryOfProfile(const QStringList& arguments, const ProfiledWith& origin)
{
    constexpr int DefaultRows = 15;

    QCommandLineParser parser;
    parser.setApplicationDescription(u"Says where the time goes, and what to fix."_s);
    parser.addPositionalArgument(
        u"FILE..."_s,
        u"The files of one run in any order, such as a capture and its report, or a folder of runs. - is standard input."_s);
    parser.addOption({u"json"_s, u"Print JSON, with every layer."_s});
    parser.addOption({u"top"_s, u"List the N costliest layers of each network (default 15; 0 for all)."_s, u"N"_s});
    addWarmUpOption(parser);
    addClockRateOption(parser);
    parseArguments(parser, arguments);
    if (parser.positionalArguments().isEmpty())
        throw UsageError(u"summary needs a file to read."_s);
    const int rows =
        parser.isSet(u"top"_s) ? integerOption(parser, u"top"_s, 0, std::numeric_limits<int>::max()) : DefaultRows;
    const Coverage coverage = coverageOption(parser);

    const StatisticsPtr statistics =
        computeStatistics(readTrace(parser.positionalArguments(), Purpose::FiguresOnly), coverage);
    const std::vector<Finding> findings = findingsOf(*statistics);
    if (parser.isSet(u"json"_s))
        printJson(summaryJson(*statistics, findings));
    else
        printResult(
            reportText(runReport(*statistics, findings, rows == 0 ? std::numeric_limits<int>::max() : rows, origin)));
    return ExitDone;
}

} // namespace nnscope
