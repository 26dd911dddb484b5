// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/findings.h"
#include "model/readers/armnn/capture/capturereader.h"
#include "tests/fuzz/targets.h"

#include <cstring>

using namespace nnscope;

void fuzzCapture(const std::uint8_t* data, std::size_t size)
{
    const auto read = [bytes = std::as_bytes(std::span(data, size))](CaptureReader::Path path) {
        CaptureReader reader(path);
        reader.feed(bytes.first(bytes.size() / 2));
        reader.finalSnapshot();
        reader.feed(bytes.subspan(bytes.size() / 2));
        return reader.finalSnapshot();
    };
    const TracePtr fast = read(CaptureReader::FastPath);
    const TracePtr general = read(CaptureReader::GeneralPathOnly);
    if (fast->executions.size() != general->executions.size() || fast->extent != general->extent
        || fast->problems != general->problems)
        std::abort();
    for (std::size_t id = 0; id < fast->executions.size(); ++id) {
        if (std::memcmp(&fast->executions[id], &general->executions[id], sizeof(Execution)) != 0)
            std::abort();
    }
    const StatisticsPtr statistics = computeStatistics(fast);
    statistics->describeCoverage();
    findingsOf(*statistics);
}
