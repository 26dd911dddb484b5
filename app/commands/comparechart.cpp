// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/comparechart.h"

#include "app/commands/command.h"
#include "app/commands/exportoptions.h"
#include "model/analysis/compare/comparedpair.h"
#include "model/document/partial.h"
#include "views/export/charttable.h"
#include "views/export/chartwriter.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QList<QCommandLineOption> optionsWithChart()
{
    const QCommandLineOption output({u"o"_s, u"output"_s}, u"The chart's file. - is standard output."_s, u"OUT"_s);
    return QList{output} + pictureOptions();
}

} // namespace

void addCompareChartOptions(QCommandLineParser& parser)
{
    parser.addOption(
        {u"chart"_s, u"Also draw one of %1."_s.arg(chartNames(ChartKind::OfComparison).join(u", ")), u"NAME"_s});
    parser.addOptions(optionsWithChart());
}

std::optional<ChartRequest> chartRequest(const QCommandLineParser& parser)
{
    if (!parser.isSet(u"chart"_s)) {
        refuseOptions(parser, optionsWithChart(), u"--chart"_s);
        return std::nullopt;
    }
    if (parser.values(u"chart"_s).size() > 1)
        throw UsageError(u"Give only one --chart."_s);
    const QString name =
        chartNames(ChartKind::OfComparison).at(choiceOption(parser, u"chart"_s, chartNames(ChartKind::OfComparison)));

    const QString path = outputOption(parser);
    if (path == u"-" && (parser.isSet(u"json"_s) || parser.isSet(u"markdown"_s)))
        throw UsageError(u"With -o -, standard output has only the chart."_s);
    return ChartRequest{name, path, formatOption(parser, path, name), readPictureOptions(parser)};
}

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

} // namespace nnscope
