// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/factassembler.h"
#include "model/trace/limits.h"

#include <deque>

namespace nnscope {

/// Facts that refer to something not declared yet. Their number is bounded, and so is how often each can wait.
class WaitingFacts {
public:
    [[gnu::noinline]] void defer(Guid missing, Fact fact)
    {
        constexpr int MostDeferrals = 12;
        if (++fact.deferrals > MostDeferrals)
            return discard(fact);
        if (m_count == limits::Unresolved) {
            forEach([this](const Fact& waiting) { discard(waiting); });
            m_waiting.clear();
            m_count = 0;
        }
        m_waiting[missing].push_back(fact);
        ++m_count;
    }

    /// Counts a fact that makes no sense.
    void discard(const Fact& fact)
    {
        ++m_discarded;
        m_firstDiscarded = std::min(m_firstDiscarded, fact.offset);
    }

    bool awaitsAny() const { return m_count > 0; }
    bool awaits(Guid guid) const { return awaitsAny() && m_waiting.contains(guid); }

    /// Makes the facts that waited for this GUID ready to be tried again.
    void wake(Guid declared)
    {
        if (awaits(declared)) [[unlikely]]
            makeReady(declared);
    }

    bool hasWoken() const { return !m_ready.empty(); }

    template <typename Apply>
    void retry(Apply&& apply)
    {
        for (; !m_ready.empty(); m_ready.pop_front())
            apply(m_ready.front());
    }

    std::size_t unresolved() const { return m_count + m_discarded; }

    std::optional<std::uint64_t> firstOffset() const
    {
        std::uint64_t first = m_firstDiscarded;
        forEach([&](const Fact& fact) { first = std::min(first, fact.offset); });
        return unresolved() > 0 ? std::optional(first) : std::nullopt;
    }

private:
    [[gnu::noinline]] void makeReady(Guid declared)
    {
        const std::vector<Fact>& facts = m_waiting.at(declared);
        m_ready.insert(m_ready.end(), facts.begin(), facts.end());
        m_count -= facts.size();
        m_waiting.erase(declared);
    }

    template <typename Visit>
    void forEach(Visit&& visit) const
    {
        for (const auto& [missing, facts] : m_waiting)
            std::ranges::for_each(facts, visit);
    }

    GuidMap<std::vector<Fact>> m_waiting;
    std::deque<Fact> m_ready;
    std::size_t m_count = 0;
    std::size_t m_discarded = 0;
    std::uint64_t m_firstDiscarded = std::numeric_limits<std::uint64_t>::max();
};

} // namespace nnscope
