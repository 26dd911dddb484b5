// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/base/error.h"
#include "model/formats/executorch/timeline.h"
#include "tests/fuzz/targets.h"

using namespace nnscope;

// An ETDump, by itself and then joined to a real program and its record.
void fuzzEtDump(const std::uint8_t* data, std::size_t size)
{
    try {
        const executorch::Dump dump = executorch::parseDump({data, qsizetype(size)}, [](std::int64_t) {}, {});
        const TracePtr run = executorch::traceOfDump(dump, size % 8 < 4 ? 0 : 10e3, {});
        findingsOf(*computeStatistics(run));
        judgeJoined(*run, executorchSample().program);
        judgeJoined(*run, executorchSample().record);
    } catch (const Error&) {
        // A refusal with a message is a right answer.
    }
}
