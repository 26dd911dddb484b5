// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/inspector/factsheet.h"

namespace nnscope {

/// Of the narrowest thing selected, or else of the run with the network that is shown. It may walk many executions, so
/// it is not for the GUI thread.
Description describeSelection(const Statistics& statistics, const Selected& selected, NetworkId shown = {});

/// A part of those, which the page has too.
FactSection hottestLayers(const Statistics& statistics, std::vector<LayerId> layers, std::size_t most = 8);
} // namespace nnscope
