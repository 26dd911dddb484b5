// SPDX-License-Identifier: GPL-3.0-or-later
#include "streamdecoder.h"

#include "controlpackets.h"
#include "framing.h"
#include "messagereader.h"

namespace nnscope::decoder {

class StreamDecoder::State {
public:
    explicit State(StreamHandler& handler)
        : m_handler(handler)
    {
    }

    [[gnu::flatten]] void feed(Bytes bytes)
    {
        while (!failed && !bytes.empty()) {
            if (pending.empty()) {
                if (const std::size_t size = neededFor(bytes); !failed && size <= bytes.size()) {
                    decode(bytes.first(size), bytes.subspan(size));
                    bytes = bytes.subspan(size);
                    continue;
                }
                if (failed)
                    break;
            }
            const Bytes part = bytes.first(std::min(bytes.size(), neededFor(pending) - pending.size()));
            pending.insert(pending.end(), part.begin(), part.end());
            bytes = bytes.subspan(part.size());
            if (neededFor(pending) == pending.size() && !failed) {
                decode(pending, bytes);
                pending.clear();
            }
        }
        if (failed)
            pending.clear();
    }

    std::vector<std::byte> pending;
    std::uint64_t recordOffset = 0;
    std::uint64_t unknownPackets = 0;
    bool failed = false;

private:
    std::size_t fail(Fault::Kind kind, std::string_view detail, Bytes start)
    {
        failed = true;
        m_handler.onFault({kind, m_packetOffset, detail});
        return start.size();
    }

    // The size of the packet that starts so, or as many bytes as it takes to tell.
    std::size_t neededFor(Bytes start)
    {
        const std::size_t headerSize = m_packetOffset == 0 ? StreamSignatureSize : PacketHeaderSize;
        if (start.size() < headerSize)
            return headerSize;
        if (m_packetOffset == 0) {
            const std::optional<ByteOrder> order = streamByteOrder(charactersOf(start));
            if (!order)
                return fail(Fault::NotAStream, "it does not begin with stream metadata", start);
            m_order = *order;
        }
        const std::size_t size = sizeOfPacket(charactersOf(start), m_order);
        if (isFramingLost(charactersOf(start), m_order) || size < headerSize)
            return fail(Fault::FramingLost, "a packet has an impossible length", start);
        return size;
    }

    void decode(Bytes packet, Bytes after)
    {
        const PacketKind kind = kindOfPacket(charactersOf(packet), m_order);
        const std::size_t bodyStart =
            std::min(packet.size(), PacketHeaderSize + (hasSequenceNumber(charactersOf(packet), m_order) ? 4 : 0));
        const ByteReader body(packet.subspan(bodyStart), m_order == ByteOrder::Big);
        recordOffset = m_packetOffset;
        m_handler.onPacket({kind, body.bytes()});
        try {
            if (kind == PacketKind::TimelineMessages)
                m_messages.read(body, after, m_handler, recordOffset += bodyStart);
            else
                decodeControl(kind, body);
        } catch (const Damage& damage) {
            m_handler.onFault({Fault::DamagedPacket, m_packetOffset, damage.detail});
        }
        m_packetOffset += packet.size();
    }

    [[gnu::noinline]] void decodeControl(PacketKind kind, const ByteReader& body)
    {
        switch (kind) {
        case PacketKind::StreamMetadata: {
            // A crash can leave megabytes of zeros, too many to throw for.
            if (body.size() == 0)
                return m_handler.onFault({Fault::DamagedPacket, m_packetOffset, "a packet is all zeros"});
            const StreamMetadata metadata = readMetadata(body);
            m_messages.learn(metadata);
            return m_handler.onMetadata(metadata);
        }
        case PacketKind::MessageDirectory: {
            const MessageDirectory directory = readMessageDirectory(body);
            m_messages.learn(directory);
            return m_handler.onMessageDirectory(directory);
        }
        case PacketKind::CounterDirectory:
            return m_handler.onCounterDirectory(readCounterDirectory(body));
        case PacketKind::PeriodicSelection:
        case PacketKind::PerJobSelection:
            return m_handler.onCounterSelection(readCounterSelection(body, kind == PacketKind::PerJobSelection));
        case PacketKind::PeriodicCapture:
            return m_handler.onCounterCapture(readCounterCapture(body, CounterCapture::Periodic, m_values));
        case PacketKind::PreJobCapture:
            return m_handler.onCounterCapture(readCounterCapture(body, CounterCapture::BeforeJob, m_values));
        case PacketKind::PostJobCapture:
            return m_handler.onCounterCapture(readCounterCapture(body, CounterCapture::AfterJob, m_values));
        default:
            ++unknownPackets;
            return m_handler.onFault({Fault::UnknownPacket, m_packetOffset, "a runtime sends no packet of this kind"});
        }
    }

    StreamHandler& m_handler;
    MessageReader m_messages;
    std::vector<CounterValue> m_values;
    std::uint64_t m_packetOffset = 0;
    ByteOrder m_order = ByteOrder::Little;
};

StreamDecoder::StreamDecoder(StreamHandler& handler)
    : m_state(std::make_unique<State>(handler))
{
}

StreamDecoder::~StreamDecoder() = default;

void StreamDecoder::feed(Bytes bytes)
{
    m_state->feed(bytes);
}

std::uint64_t StreamDecoder::offset() const
{
    return m_state->recordOffset;
}

std::size_t StreamDecoder::pendingBytes() const
{
    return m_state->pending.size();
}

std::uint64_t StreamDecoder::unknownPackets() const
{
    return m_state->unknownPackets;
}

bool StreamDecoder::hasFailed() const
{
    return m_state->failed;
}

bool startsStream(Bytes bytes)
{
    return streamByteOrder(charactersOf(bytes)).has_value();
}

} // namespace nnscope::decoder
