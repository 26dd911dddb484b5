// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/executorch/etdump.h"

namespace nnscope::executorch {

/// Inferences that ran the same instructions are of one network, since nothing names the method. A clock rate of 0
/// stands for nanoseconds. Throws Error with the rest of a sentence about the file.
std::shared_ptr<Trace> traceOfDump(const Dump& dump, double clockRate, const ReadingTerms& terms);

} // namespace nnscope::executorch
