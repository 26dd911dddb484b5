// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

/// The rate of the clock behind the inputs that do not state their unit of time. The user gives one for all that this
/// process reads, so that the runs of a comparison or a trend are read alike.
namespace nnscope {

/// Ticks in a second, or 0 while none is given.
double givenClockRate();
void giveClockRate(double hertz);

/// From text such as `400MHz`, `1.2 GHz` or `25e6`. Throws Error.
double parseClockRate(const QString& text);

} // namespace nnscope
