// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "records.h"

#include <memory>

namespace nnscope::decoder {

/// Spans that follow each other in a packet, as the executions of one inference do.
struct SpanRun {
    static constexpr std::size_t Longest = 16;
    static constexpr std::size_t BytesOfSpan = 260;

    /// All that may differ among them.
    struct Item {
        Guid entity;
        Guid secondOwner;
        std::uint64_t firstTimestamp;
        Guid firstEvent;
        std::uint64_t secondTimestamp;
        Guid secondEvent;
    };

    const SpanMessages& shared; ///< Its other fields hold for every item.
    std::span<const Item> items; ///< At least one.
};

/// Receives the records of a stream in order. Views and spans in a record are valid only during the call.
class StreamHandler {
public:
    virtual ~StreamHandler() = default;

    /// Comes before the records that the packet holds.
    virtual void onPacket(const Packet& /*packet*/) { }
    virtual void onMetadata(const StreamMetadata& /*metadata*/) { }
    virtual void onCounterDirectory(const CounterDirectory& /*directory*/) { }
    virtual void onCounterSelection(const CounterSelection& /*selection*/) { }
    virtual void onCounterCapture(const CounterCapture& /*capture*/) { }
    virtual void onMessageDirectory(const MessageDirectory& /*directory*/) { }
    virtual void onLabel(const Label& /*label*/) { }
    virtual void onEntity(const Entity& /*entity*/) { }
    virtual void onEventClass(const EventClass& /*eventClass*/) { }
    virtual void onRelationship(const Relationship& /*relationship*/) { }
    virtual void onEvent(const Event& /*event*/) { }
    virtual void onFault(const Fault& /*fault*/) { }

    /// A shortcut for speed. Return true to take these messages as one; otherwise they arrive one by one.
    virtual bool takeSpan(const SpanMessages& /*messages*/) { return false; }

    /// A still faster one, which comes first. Return how many of the first items you take. With 0, the first goes to
    /// takeSpan(). The rest are offered again.
    /// A span that is split between two packets may be offered here too, before onPacket() for the second. If you
    /// leave that one, its messages arrive one by one, each with its own packet.
    virtual std::size_t takeSpans(const SpanRun& /*run*/) { return 0; }
};

/// Decodes what an Arm NN runtime sends, from 20.02 on, in either byte order. Bad input is reported to the handler and
/// never throws. An exception from the handler passes through, and the decoder must not be fed again after it.
class StreamDecoder {
public:
    explicit StreamDecoder(StreamHandler& handler);
    ~StreamDecoder();

    /// Takes the next bytes, in a chunk of any size. It keeps at most one incomplete packet.
    void feed(Bytes bytes);

    /// Where in the stream the record being handled begins.
    std::uint64_t offset() const;

    /// How many bytes wait for the rest of their packet. Above 0 at the end, the stream was cut short.
    std::size_t pendingBytes() const;

    std::uint64_t unknownPackets() const;

    /// Whether it has given up, after Fault::FramingLost or Fault::NotAStream.
    bool hasFailed() const;

private:
    class State;
    std::unique_ptr<State> m_state;
};

/// How many bytes startsStream() needs.
constexpr std::size_t StreamSignatureSize = 12;

/// Whether these first bytes are those of a stream.
bool startsStream(Bytes bytes);

} // namespace nnscope::decoder
