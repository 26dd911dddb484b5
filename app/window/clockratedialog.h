// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace nnscope {

class TabStack;

/// Asks at which rate to read the inputs that do not state their unit of time, and reads those that are open again.
void askForClockRate(TabStack& tabs);

} // namespace nnscope
