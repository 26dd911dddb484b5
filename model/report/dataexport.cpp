// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/dataexport.h"

#include "model/analysis/statistics.h"
#include "model/base/ratio.h"
#include "model/files/outputfile.h"
#include "model/report/chrometrace.h"
#include "model/report/layertable.h"
#include "model/report/tabledata.h"
#include <QByteArrayList>
#include <algorithm>

namespace nnscope {
namespace {

QByteArray csvText(const QString& text)
{
    return cellCsv(text, Unit::Text);
}

/// Programs rely on the names, the order and the meaning of these, so they stay as they are. Newer ones follow them.
std::vector<Column<LayerRow>> releasedColumns(const Statistics& statistics, const QString& partial)
{
    using Row = const LayerRow&;
    const auto all = [](Row row) { return row.statistics->trace->tallyOf(row.layers.front()); };
    const auto column = [](const char* key, std::function<Cell(Row)> cellOf, Unit unit = Unit::Count) {
        return Column<LayerRow>{{key, {}, unit}, std::move(cellOf)};
    };
    QStringList covers;
    for (const NetworkId network : statistics.networks.ids())
        covers << QString(partial + u' ' + statistics.describeCoverage(network)).trimmed();
    return {
        column("network", [](Row row) { return *row.network + 1; }),
        column("layer", [](Row row) { return row.layer->displayName; }),
        column("name", [](Row row) { return row.layer->name; }),
        column(
            "guid", [](Row row) { return row.layer->guid ? Cell(0, QString::number(*row.layer->guid)) : Cell(); },
            Unit::Text),
        column("backend", [](Row row) { return row.layer->backend; }),
        column("kind", [](Row row) { return row.layer->details.kind; }),
        column("multiply_accumulates", [](Row row) { return row.multiplyAccumulates; }),
        column("count", [=](Row row) { return all(row).count; }),
        column("total_ns", [=](Row row) { return all(row).total; }),
        column("min_ns", [=](Row row) { return cellIf(all(row).hasExtremes(), all(row).min); }),
        column("max_ns", [=](Row row) { return cellIf(all(row).hasExtremes(), all(row).max); }),
        column("covers", [covers](Row row) { return covers[*row.network]; }),
        column(
            "timing", [](Row row) { return Cell(0, QString::fromLatin1(keyOf(row.timing))); }, Unit::Text),
        column("covered_count", [](Row row) { return row.figures.time.count; }),
        column("covered_total_ns", [](Row row) { return row.figures.time.total; }),
        column(
            "covered_share",
            [](Row row) { return ratioOf(row.figures.time.total, row.statistics->networks[*row.network].layerTotal); },
            Unit::Share),
        column(
            "covered_mean_ns", [](Row row) { return cellIf(row.figures.time.count > 0, row.figures.time.mean); },
            Unit::Number),
        column("covered_median_ns",
               [](Row row) { return cellIf(row.figures.time.hasSpread, row.figures.time.median); }),
        column("covered_p95_ns", [](Row row) { return cellIf(row.figures.time.hasSpread, row.figures.time.p95); }),
        column("covered_min_ns", [](Row row) { return cellIf(row.figures.time.hasExtremes, row.figures.time.min); }),
        column("covered_max_ns", [](Row row) { return cellIf(row.figures.time.hasExtremes, row.figures.time.max); }),
        column(
            "covered_deviation_ns",
            [](Row row) { return cellIf(row.figures.time.hasSpread, row.figures.time.deviation); }, Unit::Number),
        column("covered_kernel_ns", [](Row row) { return row.figures.kernelTotal; }),
        column("covered_gpu_wait_ns", [](Row row) { return row.figures.gpuWaitTotal; }),
    };
}

void writeLayersCsv(const Statistics& statistics, const QString& partial, OutputFile& file)
{
    std::vector<Column<LayerRow>> columns = releasedColumns(statistics, partial);
    // The answer comes first among the newer ones.
    for (const bool isAnswer : {true, false}) {
        std::ranges::copy_if(layerColumns(), std::back_inserter(columns), [&](const Column<LayerRow>& column) {
            const std::string_view key = column.heading.key;
            return (column.heading.places & InData) != 0
                && (key == "typical_ns" || key == "recoverable_ns") == isAnswer;
        });
    }
    QByteArrayList cells;
    for (const Column<LayerRow>& column : columns)
        cells << column.heading.key;
    file.write(cells.join(','), "\r\n");
    for (const LayerRow& row : layerRows(statistics, GroupBy::Layer)) {
        cells.clear();
        for (const auto& [heading, cellOf] : columns)
            cells << cellCsv(cellOf(row), heading.unit);
        file.write(cells.join(','), "\r\n");
    }
}

void writeExecutionsCsv(const Statistics& statistics, OutputFile& file, const std::stop_token& stop)
{
    const Trace& trace = *statistics.trace;
    std::vector<QByteArray> workloads;
    workloads.reserve(trace.workloads.size());
    for (const WorkloadId workload : trace.workloads.ids())
        workloads.emplace_back(csvText(trace.workloadName(workload)) + ','
                               + csvText(trace.workloads[workload].backend));
    std::vector<QByteArray> threads;
    threads.reserve(trace.threads.size());
    for (const Thread& thread : trace.threads)
        threads.push_back(thread.id ? QByteArray::number(qulonglong(*thread.id)) : QByteArray());

    file.write("network,inference,layer,backend,thread,start_ns,duration_ns,kernel_ns,start_estimated,covered\r\n");
    for (const Execution& execution : trace.executions) {
        if (stop.stop_requested())
            return;
        if (statistics.coverage.range && !statistics.coverage.range->contains(execution.start))
            continue;
        const Inference* inference = !execution.inference ? nullptr : &trace.inferences[*execution.inference];
        const Maybe<LayerId> layer = trace.layerOf(execution);
        const Maybe<NetworkId> network = layer ? trace.layers[*layer].network
            : inference                        ? inference->network
                                               : std::nullopt;
        if (network)
            file.write(*network + 1);
        file.write(',');
        if (inference && inference->network)
            file.write(inference->number + 1);
        file.write(',', workloads[execution.workload], ',', threads[execution.thread], ',',
                   execution.start - trace.extent.begin, ',', execution.span().length(), ',',
                   trace.kernelTimeOf(execution), ',', trace.isPlacedInOrder(execution), ',',
                   statistics.covers(execution), "\r\n");
    }
}

} // namespace

void exportData(const Statistics& statistics, DataKind kind, const QString& path, const std::stop_token& stop,
                const QString& partial)
{
    // An input that could have had spans gives an empty table. One that cannot is not passed off as that.
    const Trace& trace = *statistics.trace;
    if (kind != DataKind::Layers && (trace.has(Content::LayerTimes) || trace.has(Content::Inferences)))
        trace.require(Content::Timeline);
    OutputFile file(path);
    switch (kind) {
    case DataKind::Layers:
        writeLayersCsv(statistics, partial, file);
        break;
    case DataKind::Executions:
        writeExecutionsCsv(statistics, file, stop);
        break;
    case DataKind::Trace:
        writeChromeTrace(statistics, partial, file, stop);
        break;
    }
    if (!stop.stop_requested())
        file.commit();
}

} // namespace nnscope
