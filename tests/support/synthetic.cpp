// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/synthetic.h"

#include <random>

namespace nnscope::test {
namespace {

struct Runner {
    StreamWriter writer;
    std::uint64_t now = 0;
    std::vector<Guid> workloads;
    Guid inference = 0;
    std::size_t nextLayer = 0;
    double slowness = 1;
};

} // namespace

std::vector<SyntheticLayer> SyntheticRun::chain(int length)
{
    std::vector<SyntheticLayer> layers{{"input", {}, 3000, true}};
    for (int layer = 1; layer < length; ++layer) {
        const auto previous = LayerId(layer - 1);
        layers.push_back(
            {"Conv2D:0:" + std::to_string(layer), {previous}, 4000.0 + 9000 * (layer % 7), layer == length - 1});
        if (layer % 4 == 0 && layer + 1 < length)
            layers.back().inputs.push_back(LayerId(previous - 2));
    }
    return layers;
}

std::vector<SyntheticLayer> SyntheticRun::like(const Trace& trace)
{
    std::vector<SyntheticLayer> layers;
    for (const LayerId index : trace.layers.ids()) {
        const Layer& layer = trace.layers[index];
        const Tally tally = trace.tallyOf(index);
        layers.push_back({layer.name.toStdString(), layer.inputs,
                          static_cast<double>(tally.total) / static_cast<double>(tally.count),
                          trace.workloads[layer.workloads.front()].isPerInference});
    }
    return layers;
}

void SyntheticRun::write(const StreamWriter::Sink& sink) const
{
    constexpr std::uint64_t Boot = 1'500'000'000'000;
    constexpr std::uint64_t SamplePeriod = 100'000'000;
    constexpr std::uint16_t InferencesRun = 4;
    std::mt19937 random(seed);
    std::lognormal_distribution<double> noise(0, 0.12);
    Guid nextGuid = 0;
    StreamWriter main(sink, nextGuid);
    main.begin();
    main.counterDirectory(InferencesRun, "Inferences run");

    const Guid network = main.typed("network");
    main.event(network, "start_of_life", Boot);
    std::vector<Guid> layerGuids;
    std::vector<Guid> workloads;
    for (const SyntheticLayer& layer : layers) {
        std::vector<Guid> inputs(layer.inputs.size());
        std::ranges::transform(layer.inputs, inputs.begin(), [&](LayerId input) { return layerGuids[input]; });
        layerGuids.push_back(main.layer(network, layer.name, inputs));
        workloads.push_back(layer.isBoundary ? 0 : main.workload(layerGuids.back()));
    }
    main.flush();

    std::vector<Runner> runners;
    runners.reserve(threads);
    for (int thread = 0; thread < threads; ++thread)
        runners.push_back({StreamWriter(sink, nextGuid, 100 + thread), Boot + 1000, workloads});
    std::int64_t begun = 0;
    std::int64_t counted = 0;
    std::uint64_t nextSample = Boot;
    constexpr std::uint64_t Done = std::numeric_limits<std::uint64_t>::max();
    for (Runner* runner = nullptr; (runner = &*std::ranges::min_element(runners, {}, &Runner::now))->now != Done;) {
        if (runner->now >= nextSample) {
            main.samples(runner->now,
                         {{InferencesRun, static_cast<std::uint32_t>(begun - std::exchange(counted, begun))}});
            nextSample = runner->now + SamplePeriod;
        }
        StreamWriter& writer = runner->writer;
        if (runner->nextLayer == 0) {
            if (begun == inferences) {
                runner->now = Done;
                continue;
            }
            for (std::size_t layer = 0; layer < layers.size(); ++layer) {
                if (layers[layer].isBoundary) {
                    runner->workloads[layer] = writer.workload(layerGuids[layer]);
                    writer.flush();
                }
            }
            runner->slowness = begun++ == 0 ? 3 : random() % 200 == 0 ? 1.8 : 1;
            runner->inference = writer.beginInference(network, runner->now);
        }
        const Guid execution =
            writer.beginExecution(runner->inference, runner->workloads[runner->nextLayer], runner->now += 900);
        runner->now +=
            static_cast<std::uint64_t>(layers[runner->nextLayer].nanoseconds * runner->slowness * noise(random));
        writer.end(execution, runner->now);
        if (++runner->nextLayer == layers.size()) {
            writer.end(runner->inference, runner->now += 700);
            writer.flush();
            runner->nextLayer = 0;
            runner->now += 20'000;
        }
    }
}

QByteArray SyntheticRun::bytes() const
{
    QByteArray all;
    write([&](const QByteArray& packet) { all += packet; });
    return all;
}

} // namespace nnscope::test
