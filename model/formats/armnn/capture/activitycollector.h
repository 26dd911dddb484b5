// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/factassembler.h"
#include "model/formats/armnn/capture/nodenames.h"
#include "model/formats/armnn/capture/streamclock.h"
#include "model/trace/tracewriter.h"

namespace nnscope {

/// Writes the events that belong to no inference or execution: a network's loading and unloading, and a vendor's
/// markers and spans.
class ActivityCollector {
public:
    ActivityCollector(TraceWriter& writer, StreamClock& clock, Vocabulary& vocabulary, NodeNames& names);

    /// For an event that neither begins nor ends a span. `node` is null if its entity has no type.
    void addMarker(const Fact& fact, const Node* node, Nanos time);

    /// Writes the span of a vendor's entity once it has both ends. The entity can then begin another.
    void finishIfWhole(Guid guid, Node& node);

    /// How many were timed by another clock, and so were placed by estimate.
    std::int64_t secondClockSpans() const { return m_secondClockSpans; }

private:
    void addVendorSpan(TimeRange span, const QString& name, Index thread);

    TraceWriter& m_writer;
    StreamClock& m_clock;
    Vocabulary& m_vocabulary;
    NodeNames& m_names;
    std::int64_t m_secondClockSpans = 0;
};

} // namespace nnscope
