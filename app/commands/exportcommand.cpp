// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/exportcommand.h"

#include "app/commands/command.h"
#include "app/commands/exportoptions.h"
#include "model/document/partial.h"
#include "model/report/dataexport.h"
#include "model/report/figuretext.h"
#include "model/text/format.h"
#include "views/export/charttable.h"
#include "views/export/chartwriter.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

std::optional<TimeRange> onClockOf(const Trace& trace, std::optional<TimeRange> range)
{
    if (!range)
        return std::nullopt;
    if (range->begin > trace.extent.length())
        throw UsageError(
            u"--range begins after the end of the input, at %1."_s.arg(formatDuration(trace.extent.length())));
    return TimeRange{trace.extent.begin + range->begin, trace.extent.begin + range->end};
}

void exportChartFile(const QCommandLineParser& parser, const QString& path)
{
    const QStringList names = chartNames(ChartKind::OfRun);
    const ChartKind& chart = chartNamed(names.at(choiceOption(parser, u"chart"_s, names)));
    const QString format = formatOption(parser, path, chart.name);
    ChartOptions options = appearanceOptions(parser);
    if (options.top && !chart.takesTop(options)) {
        throw UsageError(chart.subjects.testFlag(ChartKind::OfTop)
                             ? u"For the %1, --top goes with --arrangement layer."_s.arg(chart.name)
                             : u"The %1 chart has no rows to take the top of."_s.arg(chart.name));
    }
    Coverage coverage = coverageOption(parser);
    const std::optional<TimeRange> range = rangeOption(parser);

    const TracePtr trace = readTrace(parser.positionalArguments());
    (chart.range == ChartKind::Zooms ? options.range : coverage.range) = onClockOf(*trace, range);
    const StatisticsPtr statistics = computeStatistics(trace, coverage);
    applySubjectOptions(parser, *statistics, options);
    Chart picture = (format == u"png" && chart.makeBitmap ? chart.makeBitmap : chart.make)({statistics}, options, {});
    picture.partial = partialNote(whyPartial(*trace));
    picture.source = describeSource(*trace, parser.positionalArguments(), picture.network);
    writeChart(picture, options, path, format);
}

void exportDataFile(const QCommandLineParser& parser, const QString& path)
{
    constexpr DataKind Kinds[] = {DataKind::Layers, DataKind::Executions, DataKind::Trace};
    const DataKind kind = Kinds[choiceOption(parser, u"data"_s, {u"layers"_s, u"executions"_s, u"trace"_s})];
    refuseOptions(parser, chartOnlyOptions(), u"--chart, not with --data"_s);
    Coverage coverage = coverageOption(parser);
    const std::optional<TimeRange> range = rangeOption(parser);

    const TracePtr trace = readTrace(parser.positionalArguments());
    coverage.range = onClockOf(*trace, range);
    exportData(*computeStatistics(trace, coverage), kind, path, {}, partialNote(whyPartial(*trace)));
}

} // namespace

int runExport(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(u"Writes a chart or the data to a file."_s);
    parser.addPositionalArgument(
        u"FILE..."_s, u"The files of one run in any order, such as a capture and its report. - is standard input."_s);
    parser.addOptions({
        {u"chart"_s, u"One of %1."_s.arg(chartNames(ChartKind::OfRun).join(u", ")), u"NAME"_s},
        {u"data"_s, u"layers or executions (CSV), or trace (Chrome trace JSON)."_s, u"NAME"_s},
        {{u"o"_s, u"output"_s}, u"The file, pipe or device to write. - is standard output."_s, u"OUT"_s},
    });
    addChartOptions(parser);
    addWarmUpOption(parser);
    addClockRateOption(parser);
    parseArguments(parser, arguments);

    if (parser.values(u"chart"_s).size() + parser.values(u"data"_s).size() != 1)
        throw UsageError(u"Give either one --chart or one --data."_s);
    const QString path = outputOption(parser);
    if (parser.isSet(u"chart"_s))
        exportChartFile(parser, path);
    else
        exportDataFile(parser, path);
    return ExitDone;
}

} // namespace nnscope
