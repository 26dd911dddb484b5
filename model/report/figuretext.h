// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

/// The words that the table, the inspector and the charts put beside their figures.
namespace nnscope {

/// What must be known to read the layers' figures rightly: what they are and what they cover. Without a network, of all
/// networks together.
QStringList coverageNotes(const Statistics& statistics, Maybe<NetworkId> network);
/// The same, and the whole that they are parts of.
QStringList figureNotes(const Statistics& statistics, Maybe<NetworkId> network);
/// For a network that has covered inferences.
QString typicalText(const NetworkStatistics& figures);

/// Where the log says that a network ran, such as `the Vx delegate, fully delegated`. Empty if it does not say.
QString describeDelegation(const Trace& trace, NetworkId network);

/// The runtime with its backends, and then what sets its clock apart. Without a network, of all networks together.
QStringList describeOrigin(const Trace& trace, Maybe<NetworkId> network);
/// Such as `Capture and report`.
QString describeInputs(const RunInfo& run);

/// Such as `run.bin + run.json · Arm NN 23.08 · Network 1`. Without a network, it names them all.
QString describeSource(const Trace& trace, const QStringList& paths, Maybe<NetworkId> network);

/// The label of its layer, or else its own name.
QString workloadLabel(const Trace& trace, WorkloadId workload);

/// As people are shown it: from the beginning of the trace.
QString formatStart(const Trace& trace, Nanos time);

} // namespace nnscope
