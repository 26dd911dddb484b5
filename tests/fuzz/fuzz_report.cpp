// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/base/error.h"
#include "model/formats/armnn/report/reportfile.h"
#include "tests/fuzz/targets.h"

void fuzzReport(const std::uint8_t* data, std::size_t size)
{
    const std::unique_ptr<nnscope::Reader> reader = nnscope::openReport();
    reader->feed(std::as_bytes(std::span(data, size)));
    try {
        if (const nnscope::TracePtr trace = reader->finish())
            nnscope::findingsOf(*nnscope::computeStatistics(trace));
    } catch (const nnscope::Error&) {
        // A refusal with a message is a right answer.
    }
}
