// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// What a layer's time stands for, in a word or two and in a sentence. Both are empty for plain wall-clock time.
QString timingLabel(Timing timing);
QString timingExplanation(Timing timing);

} // namespace nnscope
