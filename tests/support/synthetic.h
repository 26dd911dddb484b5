// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"
#include "tests/support/streamwriter.h"

namespace nnscope::test {

struct SyntheticLayer {
    std::string name;
    std::vector<LayerId> inputs;
    double nanoseconds = 0;
    bool isBoundary = false; ///< An input or output, which gets a new workload for every inference.
};

/// A run as Arm NN would report it: durations vary, some inferences are slow, and threads interleave by packet.
struct SyntheticRun {
    std::vector<SyntheticLayer> layers;
    std::int64_t inferences = 1;
    int threads = 1;
    unsigned seed = 1;

    static std::vector<SyntheticLayer> chain(int length);

    /// The layers, connections and mean times of a real capture of one network.
    static std::vector<SyntheticLayer> like(const Trace& trace);

    void write(const StreamWriter::Sink& sink) const;
    QByteArray bytes() const;
};

} // namespace nnscope::test
