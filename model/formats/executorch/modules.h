// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/executorch/etrecord.h"

namespace nnscope::executorch {

/// It has no layers. Joined to a run or a program, it gives their layers the modules that they come from.
std::shared_ptr<Trace> traceOfRecord(Record record);

} // namespace nnscope::executorch
