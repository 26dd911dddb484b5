// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/summarycommand.h"

#include "app/commands/command.h"
#include "model/report/summaryjson.h"

using namespace Qt::StringLiterals;

namespace nnscope {

void printSummary(const QStringList& files, const SummaryOptions& options)
{
    const StatisticsPtr statistics = computeStatistics(readTrace(files, Purpose::FiguresOnly), options.coverage);
    const std::vector<Finding> findings = findingsOf(*statistics);
    if (options.asJson)
        return printJson(summaryJson(*statistics, findings));
    const int rows = options.rows == 0 ? std::numeric_limits<int>::max() : options.rows;
    printResult(reportText(runReport(*statistics, findings, rows, options.origin)));
}

int runSummary(const QStringList& arguments)
{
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
    SummaryOptions options{.asJson = parser.isSet(u"json"_s)};
    if (parser.isSet(u"top"_s))
        options.rows = integerOption(parser, u"top"_s, 0, std::numeric_limits<int>::max());
    options.coverage = coverageOption(parser);
    printSummary(parser.positionalArguments(), options);
    return ExitDone;
}

} // namespace nnscope
