// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/reportcommand.h"

#include "app/commands/command.h"
#include "app/commands/exportoptions.h"
#include "model/compare/sharedmodel.h"
#include "model/document/partial.h"
#include "model/readers/inputs.h"
#include "views/compare/comparisonexport.h"
#include "views/page/page.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

PageSource readPageSource(const QStringList& paths, const QStringList& baselinePaths, const Coverage& coverage)
{
    auto [trace, runs] = readRunOrFolder(paths, coverage);
    PageSource source{.title = titleOfInputs(paths), .paths = paths, .partial = partialNote(whyPartial(*trace))};
    if (!baselinePaths.isEmpty()) {
        auto [before, runsBefore] = readRunOrFolder(baselinePaths, coverage);
        if (const QString refusal = lendModel(before, trace); !refusal.isEmpty())
            printMessage(u"warning: "_s + refusal);
        source.baseline = {computeStatistics(before, coverage),
                           titleOfInputs(baselinePaths) + u" → "_s + source.title,
                           std::nullopt,
                           {runsBefore, runs}};
        source.partial = partialRunsNote(whyPartial(*before), whyPartial(*trace));
    }
    if (runs) {
        source.title += u": "_s + runs->describeTypical();
        source.paths = runs->runs[runs->typical].files;
    }
    source.statistics = computeStatistics(trace, coverage);
    source.problems = trace->problems;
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
        u"The files of one run in any order, such as a capture and its report, or a folder of runs. - is standard input."_s);
    parser.addOptions({
        {{u"o"_s, u"output"_s}, u"The page to write. - is standard output."_s, u"OUT"_s},
        {u"baseline"_s, u"Also show the change since this run or folder of runs. Repeat it for each file of one run."_s,
         u"FILE"_s},
    });
    addWarmUpOption(parser);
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
