// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/formats/armnn/capture/capturereader.h"
#include "tests/fuzz/targets.h"

#include <cstring>

using namespace nnscope;

namespace {

void requireSameRun(const Trace& one, const Trace& other)
{
    if (one.executions.size() != other.executions.size() || one.inferences.size() != other.inferences.size()
        || one.threads.size() != other.threads.size() || one.extent != other.extent || one.problems != other.problems)
        std::abort();
    for (ExecutionId id; id < one.executions.size(); ++id) {
        if (std::memcmp(&one.executions[id], &other.executions[id], sizeof(Execution)) != 0
            || (one.purpose == other.purpose && one.executionGuids.of(id) != other.executionGuids.of(id)))
            std::abort();
    }
    const auto factsOf = [](const Inference& each) {
        return std::tuple(each.own, each.work, each.busy, each.network, each.executionCount, each.firstExecution);
    };
    for (const InferenceId id : one.inferences.ids()) {
        if (factsOf(one.inferences[id]) != factsOf(other.inferences[id]))
            std::abort();
    }
}

} // namespace

void fuzzCapture(const std::uint8_t* data, std::size_t size)
{
    const auto read = [bytes = std::as_bytes(std::span(data, size))](CaptureReader::Path path, Purpose purpose) {
        CaptureReader reader(path);
        reader.setPurpose(purpose);
        reader.feed(bytes.first(bytes.size() / 2));
        reader.finalSnapshot();
        reader.feed(bytes.subspan(bytes.size() / 2));
        return reader.finalSnapshot();
    };
    const TracePtr fast = read(CaptureReader::FastPath, size % 2 == 0 ? Purpose::Everything : Purpose::FiguresOnly);
    requireSameRun(*fast, *read(CaptureReader::GeneralPathOnly, Purpose::Everything));
    const StatisticsPtr statistics = computeStatistics(fast);
    statistics->describeCoverage();
    findingsOf(*statistics);
}
