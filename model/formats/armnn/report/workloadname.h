// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/tracewriter.h"

namespace nnscope {

/// What Arm NN's conventions say about a workload, going by the name of its event. Each part may be empty.
struct WorkloadName {
    QString layer;
    QString backend;
    QString kind;
};

/// Takes `<Class>_Execute` or `<layer>_<Class>_Execute`. Any other name is taken as the layer's.
WorkloadName parseWorkloadName(const QString& event, const QStringList& vendors = {});

/// The names of the vendors' backends among a network's events, the shortest first. One class's name seldom shows where
/// the backend's ends, but all of them together do.
QStringList vendorsOf(const QStringList& events);

/// Adds a layer with its one workload. One without a name is labelled by its kind.
LayerId addWorkloadLayer(TraceWriter& writer, NetworkId network, const WorkloadName& name,
                         std::optional<std::uint64_t> guid);

} // namespace nnscope
