// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/comparechart.h"

#include "app/commands/command.h"
#include "app/commands/exportoptions.h"
#include "model/document/partial.h"
#include "views/compare/comparisonexport.h"
#include "views/export/charttable.h"
#include "views/export/chartwriter.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QStringList compareChartNames()
{
    QStringList names;
    for (const ChartKind& chart : chartTable()) {
        if ((!chart.make && chart.id != ChartId::Trend) || chart.id == ChartId::Graph)
            names << chart.name;
    }
    return names;
}

QList<QCommandLineOption> optionsWithChart()
{
    const QCommandLineOption output({u"o"_s, u"output"_s}, u"The chart's file. - is standard output."_s, u"OUT"_s);
    return QList{output} + pictureOptions();
}

} // namespace

void addCompareChartOptions(QCommandLineParser& parser)
{
    parser.addOption({u"chart"_s, u"Also draw one of %1."_s.arg(compareChartNames().join(u", ")), u"NAME"_s});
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
    const QString name = compareChartNames().at(choiceOption(parser, u"chart"_s, compareChartNames()));
    const ChartId id = std::ranges::find(chartTable(), name, &ChartKind::name)->id;
    const QString path = outputOption(parser);
    if (path == u"-" && (parser.isSet(u"json"_s) || parser.isSet(u"markdown"_s)))
        throw UsageError(u"With -o -, standard output has only the chart."_s);
    return ChartRequest{id, path, formatOption(parser, path, id), readPictureOptions(parser)};
}

void writeCompareChart(const CompareResult& result, const ChartRequest& request)
{
    const NetworkComparison* network = result.worst();
    if (!network)
        throw Error(u"No network is in both runs. Choose them with --before-network and --after-network."_s);
    const QString runs = titleOfSides(result.sides->before, result.sides->after);
    const ComparedPairPtr pair = pairToShow(*network);
    Chart chart = comparisonChart(request.id, pair, runs, request.options);
    chart.partial = partialRunsNote(whyPartial(*pair->before->trace), whyPartial(*pair->after->trace));
    chart.source = runs + u" · "_s + network->name;
    writeChart(chart, request.options, request.path, request.format);
}

} // namespace nnscope
