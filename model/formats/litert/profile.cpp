// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/profile.h"

#include "model/trace/limits.h"

#include <algorithm>
#include <cmath>

namespace nnscope::litert {

Nanos nanosOf(double microseconds)
{
    return microseconds > 0 ? std::llround(std::min(microseconds * 1000, static_cast<double>(limits::Duration))) : 0;
}

} // namespace nnscope::litert
