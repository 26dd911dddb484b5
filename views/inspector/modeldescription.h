// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/inspector/factsheet.h"

namespace nnscope {

/// What a layer does in each run, how fast, and what it could win.
FactSection workSection(const Statistics& statistics, LayerId layer);

/// Its operators in the model, each with its parameters, tensors and quantisation.
std::vector<FactSection> operatorSections(const Trace& trace, LayerId layer);

/// Without times, those with most work. Empty where neither is known.
FactSection mostToWin(const Statistics& statistics, std::vector<LayerId> layers);

} // namespace nnscope
