// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/statistics.h"
#include "model/capture/capturereader.h"

using namespace nnscope;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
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
    if (fast->executions.size() != general->executions.size() || fast->extent != general->extent)
        std::abort();
    computeStatistics(fast)->describeCoverage();
    return 0;
}
