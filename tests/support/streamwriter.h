// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/records.h"

#include <QByteArray>

#include <functional>

namespace nnscope::test {

using decoder::Guid;

/// Fields in either byte order.
struct Fields {
    bool bigEndian = false;
    QByteArray bytes;

    Fields& u8(std::uint64_t value) { return number(value, 1); }
    Fields& u16(std::uint64_t value) { return number(value, 2); }
    Fields& u32(std::uint64_t value) { return number(value, 4); }
    Fields& u64(std::uint64_t value) { return number(value, 8); }
    Fields& string(std::string_view text);
    Fields& raw(const QByteArray& more);
    Fields& number(std::uint64_t value, int size);
};

/// Writes a stream as Arm NN does from 20.08 on, with static GUIDs of its own. Like one of the runtime's buffers, it
/// sends a packet when it is full or flushed. Several can write to one sink, as threads do.
class StreamWriter {
public:
    using Sink = std::function<void(const QByteArray& packet)>;

    StreamWriter(Sink sink, Guid& nextGuid, std::uint32_t thread = 7, bool bigEndian = false);

    static Guid labelGuid(std::string_view text);

    void packet(decoder::PacketKind kind, const QByteArray& body);
    void flush();

    /// Metadata, the well-known labels and the event classes.
    void begin(std::uint32_t processId = 7);

    /// A directory of one counter of deltas.
    void counterDirectory(std::uint16_t uid, std::string_view name);
    void samples(std::uint64_t time, const std::vector<decoder::CounterValue>& values);

    Guid label(std::string_view text);
    void eventClass(std::string_view name);
    void entity(Guid guid);
    void link(decoder::LinkType type, Guid head, Guid tail, Guid attribute);
    void retain(Guid head, Guid tail, std::string_view role);
    void mark(Guid entity, std::string_view key, std::string_view value);
    void event(Guid entity, std::string_view className, std::uint64_t time);

    Guid typed(std::string_view type);
    Guid layer(Guid network, std::string_view name, const std::vector<Guid>& inputs = {});
    Guid workload(Guid layer, std::string_view backend = "CpuRef");
    Guid beginInference(Guid network, std::uint64_t time);
    Guid beginExecution(Guid inference, Guid workload, std::uint64_t time);
    void end(Guid entity, std::uint64_t time);

private:
    Fields& message(std::uint32_t id, qsizetype size);

    Sink m_sink;
    Guid& m_nextGuid;
    std::uint32_t m_thread;
    Fields m_buffer;
};

/// One thread's stream in memory.
struct MemoryStream {
    explicit MemoryStream(bool bigEndian = false);

    /// Flushes first.
    const QByteArray& bytes();

    QByteArray written;
    Guid nextGuid = 0;
    StreamWriter writer;
};

decoder::Bytes asBytes(const QByteArray& bytes);

/// Of a little-endian stream, headers included.
QByteArrayList packetsOf(const QByteArray& stream);

} // namespace nnscope::test
