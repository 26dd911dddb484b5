// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <cmath>

namespace nnscope {

/// Maps time to x. It subtracts in whole nanoseconds first, since a double cannot hold a clock's last digits.
struct TimeScale {
    TimeRange visible{0, 1};
    double left = 0;
    double width = 1;

    double right() const { return left + width; }
    double pixelsPerNano() const { return width / static_cast<double>(visible.length()); }
    double widthOf(TimeRange span) const { return static_cast<double>(span.length()) * pixelsPerNano(); }
    double x(Nanos time) const { return left + widthOf({visible.begin, time}); }
    double clampedX(Nanos time) const { return std::clamp(x(time), left, right()); }
    Nanos timeAt(double x) const { return visible.begin + std::llround((x - left) / pixelsPerNano()); }
};

inline Nanos middleOf(TimeRange range)
{
    return range.begin + range.length() / 2;
}

inline TimeRange centredOn(Nanos middle, Nanos length)
{
    return {middle - length / 2, middle - length / 2 + length};
}

/// The span with some air on both sides.
inline TimeRange withMargin(TimeRange span)
{
    const Nanos margin = std::max<Nanos>(span.length() / 25, 1);
    return {span.begin - margin, span.end + margin};
}

} // namespace nnscope
