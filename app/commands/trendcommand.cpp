// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/trendcommand.h"

#include "app/commands/command.h"
#include "app/commands/exportoptions.h"
#include "model/analysis/compare/networkcomparison.h"
#include "model/analysis/compare/ranking.h"
#include "model/report/trendreport.h"
#include "views/charts/trendchart.h"
#include "views/export/chartwriter.h"

#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace nnscope {

int runTrend(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(u"Follows the times over many runs, and names each lasting change."_s);
    parser.addPositionalArgument(u"RUN"_s, u"The runs in their order: files, or folders of runs."_s, u"RUN..."_s);
    parser.addOption({u"json"_s, u"Print JSON."_s});
    addWarmUpOption(parser);
    addClockRateOption(parser);
    parser.addOption(
        {{u"o"_s, u"output"_s}, u"Also draw the chart into this file. - is standard output."_s, u"CHART"_s});
    parser.addOptions(pictureOptions());
    parseArguments(parser, arguments);

    const QStringList paths = parser.positionalArguments();
    if (paths.isEmpty() || paths.contains(u"-"))
        throw UsageError(u"Give the runs as files in their order, or as a folder. Standard input cannot be one."_s);
    if (paths.size() == 1 && !sidesToRank(paths).isEmpty())
        throw Error(
            u"%1 holds configurations, which have no order in time. nnscope compare ranks them."_s.arg(paths[0]));
    const QString output = parser.isSet(u"output"_s) ? outputOption(parser) : QString();
    if (output.isEmpty())
        refuseOptions(parser, pictureOptions(), u"-o"_s);
    if (output == u"-" && parser.isSet(u"json"_s))
        throw UsageError(u"With -o -, standard output has only the chart."_s);
    const QString format = output.isEmpty() ? QString() : formatOption(parser, output, u"trend"_s);
    const ChartOptions options = readPictureOptions(parser);

    const TrendPtr trend = readTrend(paths, coverageOption(parser), {}, runProgress());
    printWarnings(trend->warnings);
    if (!output.isEmpty())
        writeChart(trendChart(trend, options), options, output, format);
    if (parser.isSet(u"json"_s))
        printJson(trendJson(*trend));
    else if (output != u"-")
        printResult(reportText(trendReport(*trend)));
    return ExitDone;
}

} // namespace nnscope
