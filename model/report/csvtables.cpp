// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/csvtables.h"

#include "model/text/format.h"

namespace nnscope {

namespace {

QByteArray csvText(const QString& text)
{
    return text.isEmpty() ? QByteArray() : '"' + withoutFormula(text).toUtf8().replace('"', "\"\"") + '"';
}

void writeCoveredFigures(const LayerStatistics& figures, OutputFile& file)
{
    const Distribution& time = figures.time;
    file.write(time.count, ',', time.total, ',', QByteArray::number(figures.share, 'f', 6), ',');
    const auto numberIf = [](bool isKnown, double value, int decimals) {
        return isKnown ? QByteArray::number(value, 'f', decimals) : QByteArray();
    };
    file.write(numberIf(time.count > 0, time.mean, 1), ',', numberIf(time.hasSpread, double(time.median), 0), ',',
               numberIf(time.hasSpread, double(time.p95), 0), ',', numberIf(time.hasExtremes, double(time.min), 0), ',',
               numberIf(time.hasExtremes, double(time.max), 0), ',', numberIf(time.hasSpread, time.deviation, 1));
    file.write(',', figures.kernelTime, ',', figures.gpuWait);
}

} // namespace

void writeLayersCsv(const Statistics& statistics, const QString& partial, OutputFile& file)
{
    const Trace& trace = *statistics.trace;
    file.write("network,layer,name,guid,backend,kind,multiply_accumulates,count,total_ns,min_ns,max_ns,covers,timing,"
               "covered_count,covered_total_ns,covered_share,covered_mean_ns,covered_median_ns,covered_p95_ns,"
               "covered_min_ns,covered_max_ns,covered_deviation_ns,covered_kernel_ns,covered_gpu_wait_ns\r\n");
    for (Index network = 0; network < trace.networks.size(); ++network) {
        const QByteArray covers = csvText(QString(partial + u' ' + statistics.describeCoverage(network)).trimmed());
        for (const Index index : trace.networks[network].layers) {
            const Layer& layer = trace.layers[index];
            const std::optional<double> work = layer.details.multiplyAccumulates;
            file.write(network + 1, ',', csvText(layer.displayName), ',', csvText(layer.name), ',',
                       layer.guid ? QByteArray::number(qulonglong(*layer.guid)) : QByteArray(), ',',
                       csvText(layer.backend), ',', csvText(layer.details.kind), ',',
                       work ? QByteArray::number(*work, 'f', 0) : QByteArray(), ',');

            const Tally tally = trace.tallyOf(index);
            if (tally.hasExtremes())
                file.write(tally.count, ',', tally.total, ',', tally.min, ',', tally.max);
            else
                file.write(tally.count, ',', tally.total, ",,");
            file.write(',', covers, ',', keyOf(trace.timingOf(index)), ',');
            writeCoveredFigures(statistics.layers[index], file);
            file.write("\r\n");
        }
    }
}

void writeExecutionsCsv(const Statistics& statistics, OutputFile& file, const std::stop_token& stop)
{
    const Trace& trace = *statistics.trace;
    std::vector<QByteArray> workloads;
    workloads.reserve(trace.workloads.size());
    for (Index workload = 0; workload < trace.workloads.size(); ++workload)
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
        const Inference* inference = execution.inference == NoIndex ? nullptr : &trace.inferences[execution.inference];
        const Index layer = trace.layerOf(execution);
        const Index network = layer != NoIndex ? trace.layers[layer].network : inference ? inference->network : NoIndex;
        if (network != NoIndex)
            file.write(network + 1);
        file.write(',');
        if (inference && inference->network != NoIndex)
            file.write(inference->number + 1);
        file.write(',', workloads[execution.workload], ',', threads[execution.thread], ',',
                   execution.start - trace.extent.begin, ',', execution.span().length(), ',',
                   trace.kernelTimeOf(execution), ',',
                   network != NoIndex && trace.networks[network].instantsEstimated(), ',', statistics.covers(execution),
                   "\r\n");
    }
}

} // namespace nnscope
