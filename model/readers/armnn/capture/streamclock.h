// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <optional>

namespace nnscope {

/// Counts from a stream's first timestamp, so that times are small and exact wherever the device's clock stands.
class StreamClock {
public:
    Nanos timeOf(std::uint64_t timestamp)
    {
        if (!m_origin) [[unlikely]]
            m_origin = timestamp;
        return static_cast<Nanos>(timestamp - *m_origin);
    }

private:
    std::optional<std::uint64_t> m_origin;
};

} // namespace nnscope
