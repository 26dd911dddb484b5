// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/report/report.h"

namespace nnscope {

/// The facts of a run that the terminal, the inspector and the page share. Each is empty where there are none.

/// The typical inference, and its parts beside the layers. Its note says what the figures cover.
FactSection inferenceFacts(const Statistics& statistics, NetworkId network);
/// The other statistics of its inferences, each under its own name.
FactSection spreadFacts(const Statistics& statistics, NetworkId network);
FactSection modelFacts(const Statistics& statistics, NetworkId network);
FactSection runFacts(const Trace& trace);
FactSection deviceFacts(const Statistics& statistics);

} // namespace nnscope
