// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/litert/profile.h"
#include "model/trace/trace.h"

namespace nnscope::litert {

/// Each table is a network with only totals. Throws LimitError.
std::shared_ptr<Trace> traceOfBenchmarks(const std::vector<Benchmark>& benchmarks);

} // namespace nnscope::litert
