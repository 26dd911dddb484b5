// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/packetsorter.h"

#include <algorithm>

namespace nnscope::decoder {
namespace {

/// No message is shorter, and this much holds everything that decides a message's size.
constexpr std::size_t ShortestMessage = 12;
constexpr std::size_t LabelHeaderSize = 16;

} // namespace

bool PacketSorter::describes(std::string_view packet, ByteOrder order)
{
    const std::string_view body =
        packet.substr(std::min(packet.size(), PacketHeaderSize + (hasSequenceNumber(packet, order) ? 4 : 0)));
    switch (kindOfPacket(packet, order)) {
    case PacketKind::MessageDirectory:
        m_hasAttributes = body.find("Ipppp") != std::string_view::npos;
        m_threadIdSize = body.size() > 2 ? static_cast<unsigned char>(body[2]) : m_threadIdSize;
        return true;
    case PacketKind::StreamMetadata:
    case PacketKind::CounterDirectory:
    case PacketKind::PeriodicSelection:
        return true;
    case PacketKind::TimelineMessages:
        return !body.empty() && messagesDescribe(body, order);
    default:
        return false;
    }
}

bool PacketSorter::messagesDescribe(std::string_view body, ByteOrder order) const
{
    int labels = 0;
    int entities = 0;
    bool hasTimes = false;
    bool startsWithTypedEntity = false;
    for (std::size_t at = 0; at + ShortestMessage <= body.size();) {
        switch (wordAt(body, at, order)) {
        case LabelId: {
            const std::size_t length = at + LabelHeaderSize <= body.size() ? wordAt(body, at + 12, order) : body.size();
            at += LabelHeaderSize + (std::min(length, body.size()) + 3) / 4 * 4;
            ++labels;
            break;
        }
        case EntityId:
            at += 12;
            ++entities;
            break;
        case EventClassId:
            return true;
        case RelationshipId: {
            const auto type = static_cast<LinkType>(wordAt(body, at + 4, order));
            hasTimes |= type == LinkType::Execution || type == LinkType::Data;
            startsWithTypedEntity |= at == 12 && entities == 1;
            at += m_hasAttributes ? 40 : 32;
            break;
        }
        case EventId:
            at += 20 + m_threadIdSize;
            hasTimes = true;
            break;
        default:
            return true; // What cannot be read is kept.
        }
    }

    // An inference has times and no labels. The one event of a load comes with the labels that name its layers.
    if (hasTimes)
        return labels > 0;

    // Before each inference, each input and output gets a new workload: an entity, its type, then its backend's label.
    // A layer differs in that its name comes first.
    return !(startsWithTypedEntity && entities == 1 && labels == 1);
}

} // namespace nnscope::decoder
