// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/guidmap.h"
#include "model/trace/trace.h"

namespace nnscope {

/// Finds packets that vanished unmarked. The runtime counts its GUIDs up, so a stretch of them that never arrives
/// stands for something that was not delivered.
class LossDetector {
public:
    /// For every entity, and every link that describes a network.
    void note(Guid guid, std::uint64_t offset)
    {
        if (guid > m_highest) {
            if (guid - m_highest >= SmallestGap) [[unlikely]]
                openGap(guid, offset);
            else
                m_highest = guid;
        } else if (!m_gaps.empty() && guid < m_gaps.back().to) {
            narrowGap(guid);
        }
    }

    /// For a network or layer: the optimiser uses up GUIDs around these that it never reports.
    void excuse(Guid guid);

    /// Adds the problem and the gaps.
    void describe(Trace& snapshot) const;

private:
    /// A little less than one full packet holds.
    static constexpr Guid SmallestGap = 100;

    struct GuidGap {
        Guid from;
        Guid to;
        std::uint64_t offset;
    };

    void openGap(Guid guid, std::uint64_t offset);
    void narrowGap(Guid guid);
    std::vector<GuidGap>::iterator gapAround(Guid guid);

    Guid m_highest = 0;
    std::vector<GuidGap> m_gaps; ///< In rising order.
};

} // namespace nnscope
