// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/streamwriter.h"

#include <QList>
#include <QtEndian>

#include <bit>

namespace nnscope::test {

using decoder::LinkType;
using decoder::PacketKind;

Fields& Fields::string(std::string_view text)
{
    u32(text.size() + 1);
    bytes.append(text.data(), std::ssize(text)).append(4 - std::ssize(text) % 4, '\0');
    return *this;
}

Fields& Fields::raw(const QByteArray& more)
{
    bytes += more;
    return *this;
}

Fields& Fields::number(std::uint64_t value, int size)
{
    const std::uint64_t stored = bigEndian ? qToBigEndian(value << (64 - 8 * size)) : qToLittleEndian(value);
    bytes.append(reinterpret_cast<const char*>(&stored), size);
    return *this;
}

StreamWriter::StreamWriter(Sink sink, Guid& nextGuid, std::uint32_t thread, bool bigEndian)
    : m_sink(std::move(sink))
    , m_nextGuid(nextGuid)
    , m_thread(thread)
    , m_buffer{bigEndian}
{
}

Guid StreamWriter::labelGuid(std::string_view text)
{
    return (std::hash<std::string_view>()(text) + 1) | Guid(1) << 63;
}

void StreamWriter::packet(PacketKind kind, const QByteArray& body)
{
    m_sink(Fields{m_buffer.bigEndian}.u32(std::uint32_t(kind)).u32(body.size()).raw(body).bytes);
}

void StreamWriter::flush()
{
    if (!m_buffer.bytes.isEmpty())
        packet(PacketKind::TimelineMessages, m_buffer.bytes);
    m_buffer.bytes.resize(0);
}

void StreamWriter::begin(std::uint32_t processId)
{
    Fields metadata{m_buffer.bigEndian};
    metadata.u32(decoder::StreamMagic)
        .u32(0x400000)
        .u32(4096)
        .u32(processId)
        .u32(40)
        .u32(0)
        .u32(46)
        .u32(57)
        .u32(0)
        .u32(0);
    packet(PacketKind::StreamMetadata, metadata.raw(QByteArray("ArmNN\0Armnn 33.0\0synthetic", 27)).bytes);
    for (const char* text : {"name", "type", "backendId", "child", "execution_of", "layer", "workload", "network",
                             "connection", "inference", "workload_execution"})
        label(text);
    eventClass("start_of_life");
    eventClass("end_of_life");
    flush();
}

void StreamWriter::counterDirectory(std::uint16_t uid, std::string_view name)
{
    Fields body{m_buffer.bigEndian};
    body.u32(0).u32(24).u32(0).u32(24).u32(1 << 16).u32(24).u32(4); // No devices, no sets, one category.
    body.u32(1 << 16).u32(12).u32(16).u32(12).string("run");
    body.u32(uid << 16 | uid).u32(0).u32(0).u64(std::bit_cast<std::uint64_t>(1.0)).u32(32).u32(32).u32(0).string(name);
    packet(PacketKind::CounterDirectory, body.bytes);
}

void StreamWriter::samples(std::uint64_t time, const std::vector<decoder::CounterValue>& values)
{
    Fields body{m_buffer.bigEndian};
    body.u64(time);
    for (const decoder::CounterValue& sample : values)
        body.u16(sample.uid).u32(sample.value);
    packet(PacketKind::PeriodicCapture, body.bytes);
}

Guid StreamWriter::label(std::string_view text)
{
    message(0, 20 + std::ssize(text)).u64(labelGuid(text)).string(text);
    return labelGuid(text);
}

// A class has another GUID than its name.
void StreamWriter::eventClass(std::string_view name)
{
    const Guid nameGuid = label(name);
    message(2, 20).u64(nameGuid + 1).u64(nameGuid);
}

void StreamWriter::entity(Guid guid)
{
    message(1, 12).u64(guid);
}

void StreamWriter::link(LinkType type, Guid head, Guid tail, Guid attribute)
{
    message(3, 40).u32(std::uint32_t(type)).u64(m_nextGuid++).u64(head).u64(tail).u64(attribute);
}

void StreamWriter::retain(Guid head, Guid tail, std::string_view role)
{
    link(LinkType::Retention, head, tail, labelGuid(role));
}

void StreamWriter::mark(Guid entity, std::string_view key, std::string_view value)
{
    link(LinkType::Label, entity, label(value), labelGuid(key));
}

void StreamWriter::event(Guid entity, std::string_view className, std::uint64_t time)
{
    const Guid guid = m_nextGuid++;
    message(4, 24).u64(time).u32(m_thread).u64(guid);
    link(LinkType::Execution, entity, guid, labelGuid(className) + 1);
}

Guid StreamWriter::typed(std::string_view type)
{
    const Guid guid = m_nextGuid++;
    entity(guid);
    link(LinkType::Label, guid, labelGuid(type), labelGuid("type"));
    return guid;
}

Guid StreamWriter::layer(Guid network, std::string_view name, const std::vector<Guid>& inputs)
{
    const Guid guid = m_nextGuid++;
    entity(guid);
    mark(guid, "name", name);
    link(LinkType::Label, guid, labelGuid("layer"), labelGuid("type"));
    retain(network, guid, "child");
    for (const Guid input : inputs)
        retain(input, guid, "connection");
    return guid;
}

Guid StreamWriter::workload(Guid layer, std::string_view backend)
{
    const Guid guid = typed("workload");
    mark(guid, "backendId", backend);
    retain(layer, guid, "child");
    return guid;
}

Guid StreamWriter::beginInference(Guid network, std::uint64_t time)
{
    const Guid guid = typed("inference");
    retain(network, guid, "execution_of");
    event(guid, "start_of_life", time);
    return guid;
}

Guid StreamWriter::beginExecution(Guid inference, Guid workload, std::uint64_t time)
{
    const Guid guid = typed("workload_execution");
    retain(inference, guid, "child");
    retain(workload, guid, "execution_of");
    event(guid, "start_of_life", time);
    return guid;
}

void StreamWriter::end(Guid entity, std::uint64_t time)
{
    event(entity, "end_of_life", time);
}

Fields& StreamWriter::message(std::uint32_t id, qsizetype size)
{
    constexpr qsizetype LargestBody = 4096 - 8;
    if (m_buffer.bytes.size() + size > LargestBody)
        flush();
    return m_buffer.u32(id);
}

MemoryStream::MemoryStream(bool bigEndian)
    : writer([this](const QByteArray& packet) { written += packet; }, nextGuid, 7, bigEndian)
{
    writer.begin();
}

const QByteArray& MemoryStream::bytes()
{
    writer.flush();
    return written;
}

decoder::Bytes asBytes(const QByteArray& bytes)
{
    return std::as_bytes(std::span(bytes.constData(), static_cast<std::size_t>(bytes.size())));
}

QByteArrayList packetsOf(const QByteArray& stream)
{
    QByteArrayList packets;
    for (qsizetype at = 0; at + 8 <= stream.size(); at += packets.last().size())
        packets << stream.mid(at, 8 + qFromLittleEndian<std::uint32_t>(stream.constData() + at + 4));
    return packets;
}

} // namespace nnscope::test
