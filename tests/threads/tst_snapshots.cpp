// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/statistics.h"
#include "model/capture/capturereader.h"
#include "tests/support/synthetic.h"

#include <cstdio>
#include <future>

using namespace nnscope;

// Snapshots are read on other threads while the reader goes on, as in the window. This is a program of its own, with
// the standard library's threads, because TSan cannot see the synchronisation inside an uninstrumented Qt.
int main()
{
    constexpr int Layers = 40;
    constexpr std::int64_t Inferences = 2600;
    const QByteArray stream = test::SyntheticRun{test::SyntheticRun::chain(Layers), Inferences, 3}.bytes();
    const auto isConsistent = [](const TracePtr& trace) {
        std::size_t inInferences = 0;
        for (std::size_t id = 0; id < trace->inferences.size(); ++id)
            inInferences += trace->inferences[id].executionCount;
        std::size_t drawn = 0;
        for (const Thread& thread : trace->threads) {
            for (const Lane& lane : thread.executions.lanes)
                lane.summaries.walk([](const SpanSummary& block) { return block.longest != NoIndex; },
                                    [&](std::size_t) { ++drawn; });
        }
        const StatisticsPtr figures = computeStatistics(trace, {.warmUp = 0});
        return inInferences == trace->executions.size() && drawn == inInferences
            && figures->layers[1].time.count == trace->networks[0].tally.count;
    };

    CaptureReader reader;
    std::vector<std::future<bool>> checks;
    const std::size_t step = stream.size() / 12;
    for (decoder::Bytes rest = test::asBytes(stream); !rest.empty(); rest = rest.subspan(std::min(step, rest.size()))) {
        reader.feed(rest.first(std::min(step, rest.size())));
        checks.push_back(std::async(std::launch::async, isConsistent, reader.snapshot()));
    }
    const auto passed = std::ranges::count_if(checks, [](std::future<bool>& check) { return check.get(); });
    std::printf("%td of %zu snapshots are consistent\n", passed, checks.size());
    return passed == std::ssize(checks) && reader.finalSnapshot()->executions.size() == Layers * Inferences ? 0 : 1;
}
