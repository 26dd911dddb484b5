// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/inspector/factsheet.h"

namespace nnscope {

/// Its output, work, rate and kernel, beside those of its yardstick if it has one.
FactSection yardstickSection(const Statistics& statistics, LayerId layer);

/// Its tensors, each once, unless the model has them as they are.
FactSection tensorSection(const Trace& trace, LayerId layer);

/// Its operators in the model, each with its parameters, tensors and quantisation.
std::vector<FactSection> operatorSections(const Trace& trace, LayerId layer);

/// Without times, those with most work. Empty where neither is known.
FactSection mostToWin(const Statistics& statistics, std::vector<LayerId> layers);

} // namespace nnscope
