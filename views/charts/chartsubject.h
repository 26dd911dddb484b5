// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

namespace nnscope {

/// For a chart of one network: the one that the options name or imply, else the first with times. Throws Error if there
/// is none.
NetworkId networkToChart(const Statistics& statistics, const ChartOptions& options);

/// Sets the chart's network, its coverage, and its title, which names the network if there are several. The subtitle
/// gets any caveats about the layers' figures.
Chart chartOfNetwork(const Statistics& statistics, NetworkId network, const QString& title);

/// Such as `Inference 5 took 1.20 ms against the typical 401 µs`. Empty if it is incomplete or none is typical.
QString findingOfInference(const Statistics& statistics, InferenceId id);

/// Puts a note before those in the subtitle, unless it is empty.
void prependNote(Chart& chart, const QString& note);

} // namespace nnscope
