// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

namespace nnscope {

/// 0 if the whole is 0.
inline double ratioOf(Nanos part, Nanos whole)
{
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

} // namespace nnscope
