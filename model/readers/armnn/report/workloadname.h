// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

namespace nnscope {

/// What Arm NN's conventions say about a workload, going by the name of its event. Each part may be empty.
struct WorkloadName {
    QString layer;
    QString backend;
    QString kind;
};

/// Takes `<Class>_Execute` or `<layer>_<Class>_Execute`. Any other name is taken as the layer's.
WorkloadName parseWorkloadName(const QString& event);

} // namespace nnscope
