// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/capturereader.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"

namespace nnscope::test {

inline TracePtr traceOf(const QByteArray& stream, CaptureReader::Path path = CaptureReader::FastPath,
                        Purpose purpose = Purpose::Everything)
{
    CaptureReader reader(path);
    reader.setPurpose(purpose);
    reader.feed(asBytes(stream));
    return reader.finalSnapshot();
}

inline Problem problemOf(const Trace& trace, const char* kind)
{
    const auto problem = std::ranges::find(trace.problems, ProblemKind{kind}, &Problem::kind);
    return problem == trace.problems.end() ? Problem(problem::Limit, 0) : *problem;
}

/// A stream with a network `in -> a -> out`, of which only `a` has a workload.
struct SmallNetwork : MemoryStream {
    Guid network = writer.typed("network");
    Guid input = writer.layer(network, "in");
    Guid layer = writer.layer(network, "a", {input});
    Guid workload = writer.workload(layer);
    Guid output = writer.layer(network, "out", {layer});

    void run(std::uint64_t start, std::uint64_t duration)
    {
        const Guid inference = writer.beginInference(network, start);
        writer.end(writer.beginExecution(inference, workload, start + 1), start + 1 + duration);
        writer.end(inference, start + 3 + duration);
    }
};

} // namespace nnscope::test
