// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/trendreport.h"
#include "model/report/tabledata.h"
#include "model/text/format.h"
#include <QJsonArray>
#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t LayersInTable = 4;
constexpr std::size_t LayersInJson = 10;

QJsonObject seriesJson(const Trend::Series& series)
{
    const auto timesOf = [&](LogTimes Trend::Series::*figure) {
        QJsonArray times;
        for (std::size_t run = 0; run < series.times.size(); ++run)
            times << cellJson(series.timeIn(run, figure), Unit::Duration);
        return times;
    };
    return {{u"name"_s, series.name},
            {u"typical_ns"_s, timesOf(&Trend::Series::typical)},
            {u"median_ns"_s, timesOf(&Trend::Series::times)}};
}

QJsonObject trendChangeJson(const Trend& trend, const Trend::Change& change)
{
    const bool isOfLayer = change.layer.hasValue();
    return {{u"layer"_s, isOfLayer ? QJsonValue(trend.layers[*change.layer].name) : QJsonValue()},
            {u"network"_s, trend.networks[change.network].name},
            {u"run"_s, static_cast<qint64>(change.run + 1)},
            {u"before_typical_ns"_s, qint64(change.before)},
            {u"after_typical_ns"_s, qint64(change.after)},
            {u"before_ns"_s, qint64(change.medianBefore)},
            {u"after_ns"_s, qint64(change.medianAfter)},
            {u"beside_others_percent"_s, isOfLayer ? QJsonValue(change.besideOthers * 100) : QJsonValue()}};
}

} // namespace

Table trendChangesTable(const Trend& trend)
{
    Table table{u"changes"_s,
                {{"subject", u"What changed"_s},
                 {"run", u"From run"_s, Unit::Count},
                 {"file", u"File"_s},
                 {"before", u"Before"_s, Unit::Duration},
                 {"after", u"After"_s, Unit::Duration},
                 {"relative", u"Relative"_s, Unit::Relative},
                 {"remark", u"Remark"_s},
                 {"run_before", {}, Unit::Count, {}, 0}}};
    for (const Trend::ModelChange& change : trend.modelChanges)
        table.rows.push_back({{u"The layers"_s,
                               change.run + 1,
                               trend.runs[change.run].title,
                               {},
                               {},
                               {},
                               trend.remarkOn(change),
                               change.runBefore + 1}});
    for (const Trend::Change& change : trend.changes)
        table.rows.push_back({{trend.subjectOf(change), change.run + 1, trend.runs[change.run].title, change.before,
                               change.after, change.relative(), trend.remarkOn(change), change.runBefore + 1}});
    std::ranges::stable_sort(table.rows, {},
                             [run = table.columnOf("run")](const TableRow& row) { return row.cells[run].number; });
    return table;
}

Report trendReport(const Trend& trend)
{
    const std::vector<Index> layers = trend.layersToShow(LayersInTable);
    Table runs{u"runs"_s,
               {{"file", u"File"_s}, {"run", u"Run"_s, Unit::Count}, {"typical_ns", u"Inference"_s, Unit::Duration}}};
    for (const Index layer : layers)
        runs.columns.push_back({"layer", trend.layers[layer].label, Unit::Duration});
    for (std::size_t run = 0; run < trend.runs.size(); ++run) {
        TableRow& row = runs.rows.emplace_back(TableRow{{trend.runs[run].title, run + 1, trend.runs[run].time}});
        for (const Index layer : layers)
            row.cells.emplace_back(trend.layers[layer].timeIn(run));
    }
    const QString subject =
        trend.figureName() + (layers.empty() ? u""_s : u", and the layers that changed or cost most"_s);
    // The answer comes last, where a long table leaves it on the screen.
    return {.sections = {{{}, {subject, runs}}, {{}, {trend.headline() + u'.', trendChangesTable(trend)}}}};
}

QJsonObject trendJson(const Trend& trend)
{
    QJsonArray runs;
    for (const Trend::Run& run : trend.runs) {
        runs << QJsonObject{{u"path"_s, run.files.first()},
                            {u"files"_s, QJsonArray::fromStringList(run.files)},
                            {u"typical_ns"_s, cellJson(run.time, Unit::Duration)},
                            {u"median_ns"_s, run.time ? qint64(run.median) : QJsonValue()},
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

} // namespace nnscope
