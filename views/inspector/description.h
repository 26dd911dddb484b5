// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/inspector/factsheet.h"

namespace nnscope {

/// Of the narrowest thing selected, or of the whole run. It may walk many executions, so it is not for the GUI thread.
Description describeSelection(const Statistics& statistics, const Selected& selected);

/// Parts of those, which the page has too.
FactSection hottestLayers(const Statistics& statistics, std::vector<LayerId> layers);
} // namespace nnscope
