// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

namespace nnscope {

/// 0 if the whole is 0.
inline double ratioOf(Nanos part, Nanos whole)
{
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// To the nanosecond; 0 of none.
inline Nanos meanOf(Nanos total, std::int64_t count)
{
    return count == 0 ? 0 : (total + count / 2) / count;
}

} // namespace nnscope
