// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/trendcommand.h"

#include "app/commands/command.h"
#include "app/commands/exportoptions.h"
#include "app/commands/texttable.h"
#include "model/analysis/compare/networkcomparison.h"
#include "model/text/format.h"
#include "views/export/chartwriter.h"
#include "views/trend/trendchart.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t LayersInTable = 4;
constexpr std::size_t LayersInJson = 10;

QString timeOrDash(std::optional<Nanos> time)
{
    return time ? formatDuration(*time) : u"-"_s;
}

QString trendChangesText(const Trend& trend)
{
    std::multimap<std::size_t, QString> byRun;
    for (const Trend::ModelChange& change : trend.modelChanges)
        byRun.emplace(change.run, u"The layers changed: "_s + trend.remarkOn(change));
    for (const Trend::Change& change : trend.changes) {
        byRun.emplace(change.run,
                      u"%1: %2 → %3 (%4)\n      %5"_s.arg(
                          trend.subjectOf(change), formatDuration(change.before), formatDuration(change.after),
                          formatRelativeChange(change.relative()), trend.remarkOn(change)));
    }
    QString text;
    for (auto entry = byRun.begin(); entry != byRun.end(); ++entry) {
        if (entry == byRun.begin() || std::prev(entry)->first != entry->first)
            text += u"  From run %1, %2\n"_s.arg(QString::number(entry->first + 1), trend.runs[entry->first].title);
        text += u"    %1\n"_s.arg(entry->second);
    }
    return text;
}

QString trendText(const Trend& trend)
{
    const std::vector<Index> layers = trend.layersToShow(LayersInTable);
    QStringList headings{u"Run"_s, u"Inference"_s};
    for (const Index layer : layers)
        headings << trend.layers[layer].label;
    TextTable table(headings + QStringList{u"File"_s}, headings.size());
    for (std::size_t run = 0; run < trend.runs.size(); ++run) {
        QStringList cells{QString::number(run + 1), timeOrDash(trend.runs[run].time)};
        for (const Index layer : layers)
            cells << timeOrDash(trend.layers[layer].timeIn(run));
        table.addRow(cells << trend.runs[run].title);
    }
    // The answer comes last, where a long table leaves it on the screen.
    return u"%1%2\n\n%3\n%4.\n%5"_s.arg(trend.figureName(),
                                        layers.empty() ? u""_s : u", and the layers that changed or cost most"_s,
                                        table.toText(), trend.headline(), trendChangesText(trend));
}

QJsonValue timeOrNull(std::optional<Nanos> time)
{
    return time ? QJsonValue(static_cast<qint64>(*time)) : QJsonValue();
}

QJsonObject seriesJson(const Trend::Series& series)
{
    QJsonArray times;
    for (std::size_t run = 0; run < series.times.size(); ++run)
        times << timeOrNull(series.timeIn(run));
    return {{u"name"_s, series.name}, {u"median_ns"_s, times}};
}

QJsonObject trendChangeJson(const Trend& trend, const Trend::Change& change)
{
    const bool isOfLayer = change.layer != NoIndex;
    return {{u"layer"_s, isOfLayer ? QJsonValue(trend.layers[change.layer].name) : QJsonValue()},
            {u"network"_s, trend.networks[change.network].name},
            {u"run"_s, static_cast<qint64>(change.run + 1)},
            {u"before_ns"_s, timeOrNull(change.before)},
            {u"after_ns"_s, timeOrNull(change.after)},
            {u"beside_others_percent"_s, isOfLayer ? QJsonValue(change.besideOthers * 100) : QJsonValue()}};
}

QJsonObject trendJson(const Trend& trend)
{
    QJsonArray runs;
    for (const Trend::Run& run : trend.runs) {
        runs << QJsonObject{{u"path"_s, run.files.first()},
                            {u"files"_s, QJsonArray::fromStringList(run.files)},
                            {u"median_ns"_s, timeOrNull(run.time)},
                            {u"figure"_s, run.isMean ? u"mean"_s : u"median"_s}};
    }
    QJsonArray changes;
    for (const Trend::Change& change : trend.changes)
        changes << trendChangeJson(trend, change);
    const auto namesOf = [&](const std::vector<Index>& layers) {
        QJsonArray names;
        for (const Index layer : layers)
            names << trend.layers[layer].name;
        return names;
    };
    QJsonArray modelChanges;
    for (const Trend::ModelChange& change : trend.modelChanges) {
        modelChanges << QJsonObject{{u"run"_s, static_cast<qint64>(change.run + 1)},
                                    {u"added"_s, namesOf(change.added)},
                                    {u"removed"_s, namesOf(change.removed)}};
    }
    QJsonArray networks;
    for (const Trend::Series& network : trend.networks)
        networks << seriesJson(network);
    QJsonArray layers;
    for (const Index layer : trend.layersToShow(LayersInJson))
        layers << seriesJson(trend.layers[layer]);
    return {{u"runs"_s, runs},
            {u"changes"_s, changes},
            {u"model_changes"_s, modelChanges},
            {u"networks"_s, networks},
            {u"layers"_s, layers},
            {u"warnings"_s, QJsonArray::fromStringList(trend.warnings)}};
}

} // namespace

int runTrend(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(u"Follows the times over many runs, and names each lasting change."_s);
    parser.addPositionalArgument(u"RUN"_s, u"The runs in their order: files, or folders of runs."_s, u"RUN..."_s);
    parser.addOption({u"json"_s, u"Print JSON."_s});
    addWarmUpOption(parser);
    parser.addOption(
        {{u"o"_s, u"output"_s}, u"Also draw the chart into this file. - is standard output."_s, u"CHART"_s});
    parser.addOptions(pictureOptions());
    parseArguments(parser, arguments);

    const QStringList paths = parser.positionalArguments();
    if (paths.isEmpty() || paths.contains(u"-"))
        throw UsageError(u"Give the runs as files in their order, or as a folder. Standard input cannot be one."_s);
    const QString output = parser.isSet(u"output"_s) ? outputOption(parser) : QString();
    if (output.isEmpty())
        refuseOptions(parser, pictureOptions(), u"-o"_s);
    if (output == u"-" && parser.isSet(u"json"_s))
        throw UsageError(u"With -o -, standard output has only the chart."_s);
    const QString format = output.isEmpty() ? QString() : formatOption(parser, output, ChartId::Trend);
    const ChartOptions options = readPictureOptions(parser);

    const TrendPtr trend = readTrend(paths, coverageOption(parser), {}, runProgress());
    for (const QString& warning : trend->warnings)
        printMessage(u"warning: "_s + warning);
    if (!output.isEmpty())
        writeChart(trendChart(trend, options), options, output, format);
    if (parser.isSet(u"json"_s))
        printJson(trendJson(*trend));
    else if (output != u"-")
        printResult(trendText(*trend));
    return ExitDone;
}

} // namespace nnscope
