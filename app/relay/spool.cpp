// SPDX-License-Identifier: GPL-3.0-or-later
#include "spool.h"

namespace nnscope::relay {
namespace {

std::size_t memoryOf(const FramePtr& frame)
{
    constexpr std::size_t Bookkeeping = 128;
    return frame->size() + Bookkeeping;
}

} // namespace

Spool::Spool(std::uint32_t runtime, Budget& budget)
    : m_runtime(runtime)
    , m_budget(budget)
{
}

Spool::~Spool()
{
    for (const Entry& entry : m_entries)
        m_budget.spooled -= memoryOf(entry.frame);
    m_budget.described -= m_description.size();
}

void Spool::add(std::string_view packets, decoder::ByteOrder order)
{
    if (m_hasEnded)
        return;
    const bool keepAll = hasRoom();
    std::string describing;
    for (std::string_view rest = packets; !rest.empty();) {
        const std::string_view packet = decoder::firstPacket(rest, order);
        rest.remove_prefix(packet.size());
        const bool describes = keepIfDescribing(packet, order);
        if (keepAll)
            continue;
        if (describes) {
            describing += packet;
        } else {
            ++m_gap.packets;
            m_gap.bytes += packet.size();
        }
    }
    pushPackets(keepAll ? packets : describing);
}

void Spool::end(std::string_view reason)
{
    if (std::exchange(m_hasEnded, true))
        return;
    closeGap();
    push(FrameType::End, reason);
}

bool Spool::addSample(std::string_view payload)
{
    if (m_hasEnded || !hasRoom())
        return false;
    push(FrameType::Sample, payload);
    return true;
}

void Spool::release(std::uint64_t number)
{
    for (; m_released < number && !m_entries.empty(); ++m_released) {
        m_budget.spooled -= memoryOf(m_entries.front().frame);
        m_entries.pop_front();
    }
    m_handedOver = std::max(m_handedOver, m_released);
}

FramePtr Spool::beginFrame() const
{
    const std::size_t size = m_entries.empty() ? m_description.size() : m_entries.front().describedBefore;
    return std::make_shared<std::string>(
        encodeFrame(FrameType::Begin, m_runtime, m_released, std::string_view(m_description).substr(0, size)));
}

FramePtr Spool::next()
{
    if (m_handedOver == m_released + m_entries.size() && (hasRoom() || m_entries.empty()))
        closeGap();
    const auto index = static_cast<std::size_t>(m_handedOver - m_released);
    if (index == m_entries.size())
        return nullptr;
    ++m_handedOver;
    return m_entries[index].frame;
}

bool Spool::hasRoom() const
{
    // Once dropping, wait for real room: one long gap spoils fewer inferences than many short ones.
    return m_budget.spooled < (m_gap.packets > 0 ? m_budget.spoolLimit / 2 : m_budget.spoolLimit);
}

bool Spool::keepIfDescribing(std::string_view packet, decoder::ByteOrder order)
{
    // Without its metadata a recording could not be opened, so that is kept even beyond the limit.
    const bool fits = m_description.empty() || m_budget.described + packet.size() <= MaxDescriptionBytes;
    if (!m_sorter.describes(packet, order) || !fits)
        return false;
    m_description += packet;
    m_budget.described += packet.size();
    return true;
}

void Spool::push(FrameType type, std::string_view payload)
{
    const std::uint64_t number = m_released + m_entries.size() + 1;
    m_entries.push_back(
        {std::make_shared<std::string>(encodeFrame(type, m_runtime, number, payload)), m_describedInFrames});
    m_budget.spooled += memoryOf(m_entries.back().frame);
}

void Spool::pushPackets(std::string_view packets)
{
    if (packets.empty())
        return;
    closeGap();
    push(FrameType::Packets, packets);
    m_describedInFrames = m_description.size();
}

void Spool::closeGap()
{
    const GapSize gap = std::exchange(m_gap, {});
    if (gap.packets > 0)
        push(FrameType::Gap, {reinterpret_cast<const char*>(&gap), sizeof gap});
}

} // namespace nnscope::relay
