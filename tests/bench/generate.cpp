// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/bench/bench.h"
#include "tests/support/executorchwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/onnxwriter.h"
#include "tests/support/synthetic.h"
#include "tests/support/tflitewriter.h"

#include <QFile>

#include <random>

namespace nnscope::bench {

test::StreamWriter::Sink fileSink(const QString& path)
{
    const auto file = std::make_shared<QFile>(path);
    file->open(QIODevice::WriteOnly);
    return [file](const QByteArray& packet) {
        if (file->write(packet) != packet.size())
            qFatal("Cannot write %s", qPrintable(file->fileName()));
    };
}

void generateCapture(const QString& network, std::int64_t executions, int threads, const QString& path)
{
    using test::SyntheticRun;
    SyntheticRun run{network == u"ssd" ? SyntheticRun::like(*test::loadTrace(test::SsdSample))
                                       : SyntheticRun::chain(network.toInt())};
    run.inferences = executions / std::ssize(run.layers);
    run.threads = threads;
    run.write(fileSink(path));
}

// Each has 10 layers and runs 20 times.
void generateNetworks(int networks, const QString& path)
{
    test::Guid nextGuid = 0;
    test::StreamWriter writer(fileSink(path), nextGuid);
    writer.begin();
    std::mt19937 random(1);
    std::uint64_t now = 0;
    for (int number = 0; number < networks; ++number) {
        const test::Guid network = writer.typed("network");
        writer.event(network, "start_of_life", now);
        std::vector<test::Guid> previous;
        std::vector<test::Guid> workloads;
        for (const test::SyntheticLayer& layer : test::SyntheticRun::chain(10)) {
            previous = {writer.layer(network, layer.name, previous)};
            workloads.push_back(writer.workload(previous.front()));
        }
        for (int run = 0; run < 20; ++run) {
            const test::Guid inference = writer.beginInference(network, now += 20'000);
            for (const test::Guid workload : workloads) {
                const test::Guid execution = writer.beginExecution(inference, workload, now += 900);
                writer.end(execution, now += (run == 0 ? 900'000 : 200'000) + random() % 50'000);
            }
            writer.end(inference, now += 700);
        }
    }
    writer.flush();
}

// 1 GB of weights in 1,000 convolutions.
void generateModel(const QString& path)
{
    constexpr int Channels = 167;
    test::TfliteWriter model;
    int tensor = model.tensor({1, 14, 14, Channels});
    for (int layer = 0; layer < 1000; ++layer)
        tensor = model.convolve(tensor, Channels);
    test::writeFile(path, model.bytes());
}

void generateEtDump(qint64 megabytes, const QString& path)
{
    constexpr int Partitions = 10;
    constexpr int Steps = 12;
    std::mt19937 random(1);
    test::DumpWriter writer;
    while (writer.size() < megabytes * 1'000'000) {
        for (int partition = 0; partition < Partitions; ++partition) {
            std::vector<test::DumpWriter::Step> steps;
            for (int step = 1; step <= Steps; ++step)
                steps.push_back({"Convolution (NHWC, F32) GEMM #" + QByteArray::number(step),
                                 1000 * std::int64_t(20 + random() % 30)});
            writer.call(steps, 600'000 + std::int64_t(random() % 9000));
            writer.kernel("cumsum", 40'000 + std::int64_t(random() % 9000));
        }
        writer.endInference();
    }
    fileSink(path)(writer.bytes());
}

// 500 MB: 120 nodes, run over and over.
void generateOnnxProfile(const QString& path)
{
    constexpr int Nodes = 120;
    constexpr qint64 Bytes = 500'000'000;
    // Long names and many inputs make an event as large as a real one, which keeps the file under the runtime's cap.
    std::vector<test::OnnxProfileWriter::Node> nodes;
    for (int node = 0; node < Nodes; ++node) {
        const test::OnnxSizes image{1, 128 + node, 112, 112};
        nodes.push_back({.name = "/model/backbone/body/features/stages.0/blocks." + QByteArray::number(node)
                             + "/inverted_residual/expansion/pointwise_convolution/convolution/Conv",
                         .kind = "FusedConv",
                         .inputs = {image, {image[1], image[1], 3, 3}, {image[1]}, image},
                         .outputs = {image}});
    }
    std::mt19937 random(1);
    test::OnnxProfileWriter writer;
    const test::StreamWriter::Sink write = fileSink(path);
    for (qint64 written = 0; written < Bytes;) {
        for (test::OnnxProfileWriter::Node& node : nodes)
            node.length = node.outputs[0][1] + std::int64_t(random() % 30);
        writer.addRun(nodes);
        const QByteArray run = writer.take();
        write(run);
        written += run.size();
    }
    write(test::OnnxProfileWriter::End);
}

// 100 MB in the form of 23.08: 200 layers and 7,070 inferences.
void generateReport(const QString& path)
{
    constexpr int Layers = 200;
    constexpr int Inferences = 7070;
    constexpr double Slot = 100;
    std::mt19937 random(1);
    QByteArray text = "{\n\t\"ArmNN\": {";
    int number = 0;
    const auto beginEvent = [&](const QByteArray& name, int depth, double offset, double length) {
        const QByteArray indent = '\n' + QByteArray(depth, '\t');
        const QByteArray suffix = "_#" + QByteArray::number(++number) + "\": {";
        text += (number > 1 ? "," : "") + indent + '"' + name + suffix + indent + "\t\"type\": \"Event\"";
        std::vector<double> durations(Inferences);
        std::ranges::generate(durations, [&] { return length - static_cast<double>(random() % 9000) / 1000; });
        for (const QByteArray measurement : {"", " (Start)", " (Stop)"}) {
            text += ',' + indent + "\t\"Wall clock time" + measurement + suffix + indent
                + "\t\t\"type\": \"Measurement\"," + indent + "\t\t\"raw\": [";
            for (int run = 0; run < Inferences; ++run) {
                const double start = 1.5e9 + run * (Layers + 5) * Slot + offset;
                const double value = measurement.isEmpty() ? durations[run]
                    : measurement == " (Start)"            ? start
                                                           : start + durations[run];
                text += (run > 0 ? "," : "") + indent + "\t\t\t" + QByteArray::number(value, 'f', 6);
            }
            text += indent + "\t\t]," + indent + "\t\t\"unit\": \"us\"" + indent + "\t}";
        }
    };
    beginEvent("inference_measurements", 2, 0, (Layers + 3) * Slot);
    beginEvent("Execute", 3, Slot, (Layers + 1) * Slot);
    for (int layer = 0; layer < Layers; ++layer) {
        beginEvent("conv" + QByteArray::number(layer) + "_RefConvolution2dWorkload_Execute", 4, (layer + 1) * Slot,
                   Slot - 1);
        text += "\n\t\t\t\t}";
    }
    test::writeFile(path, text + "\n\t\t\t}\n\t\t}\n\t}\n}\n");
}

} // namespace nnscope::bench
