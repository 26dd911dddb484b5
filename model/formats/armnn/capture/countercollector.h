// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/guidmap.h"
#include "model/formats/armnn/capture/streamclock.h"
#include "model/trace/tracewriter.h"

#include <map>

namespace nnscope {

/// Files counter samples by uid, and names them from the counter directory, whichever comes first.
class CounterCollector {
public:
    CounterCollector(TraceWriter& writer, StreamClock& clock);

    void add(const decoder::StreamMetadata& metadata);
    void add(const decoder::CounterDirectory& directory);
    void add(const decoder::CounterCapture& capture);

    void describe(Trace& snapshot) const;

private:
    struct Declared {
        std::uint16_t maxUid;
        Counter counter;
    };

    Index counterFor(std::uint16_t uid);

    TraceWriter& m_writer;
    StreamClock& m_clock;
    std::map<std::uint16_t, Declared> m_declared; ///< By first uid.
    std::vector<Maybe<Index>> m_byUid;
    bool m_sendsRunningTotals = false;
};

} // namespace nnscope
