// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "model/trace/appendlist.h"

#include <optional>

namespace nnscope {

/// The GUIDs of a list of spans, in about a byte each: a runtime counts them up, so most lie just above the one before.
class GuidList {
public:
    /// The ids must come in order, from 0 and without a gap.
    void add(Index id, std::uint64_t guid)
    {
        if (id != m_steps.size()) [[unlikely]]
            return;
        const std::uint64_t step = guid - m_last;
        if (step > std::numeric_limits<std::uint8_t>::max() || id % MostSteps == 0) [[unlikely]]
            m_anchors.append({id, guid});
        m_steps.append(static_cast<std::uint8_t>(step));
        m_last = guid;
    }

    std::optional<std::uint64_t> of(Index id) const
    {
        if (id >= m_steps.size())
            return std::nullopt;
        const auto isReached = [&](std::size_t position) { return m_anchors[position].id <= id; };
        const Anchor& anchor = m_anchors[firstPositionAfter(m_anchors.size(), isReached) - 1];
        std::uint64_t guid = anchor.guid;
        for (Index later = anchor.id + 1; later <= id; ++later)
            guid += m_steps[later];
        return guid;
    }

private:
    /// Packed, since every span has one if the GUIDs are random.
    struct [[gnu::packed]] Anchor {
        Index id;
        std::uint64_t guid;
    };

    static constexpr Index MostSteps = 256;

    AppendList<Anchor> m_anchors;
    AppendList<std::uint8_t> m_steps; ///< By id. That of an anchor means nothing.
    std::uint64_t m_last = 0;
};

} // namespace nnscope
