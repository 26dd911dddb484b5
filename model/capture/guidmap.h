// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/records.h"

#include <tsl/robin_map.h>

namespace nnscope {

using decoder::Guid;

/// GUIDs rise in even steps, which would crowd a table that took their low bits as they are.
struct GuidHash {
    std::size_t operator()(Guid guid) const
    {
        guid = (guid ^ guid >> 32) * 0x9e3779b97f4a7c15;
        return guid ^ guid >> 29;
    }
};

template <typename Value>
using GuidMap = tsl::robin_map<Guid, Value, GuidHash>;

} // namespace nnscope
