// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/records.h"
#include "model/trace/numbermap.h"

namespace nnscope {

using decoder::Guid;

template <typename Value>
using GuidMap = NumberMap<Value>;

} // namespace nnscope
