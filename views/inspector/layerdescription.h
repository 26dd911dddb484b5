// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/inspector/factsheet.h"

/// A layer and the narrower things that belong to it. They share the layer's details.
namespace nnscope {

Description describeLayer(const Statistics& statistics, LayerId index);
Description describeWorkload(const Statistics& statistics, WorkloadId index);
Description describeExecution(const Statistics& statistics, ExecutionId index);

} // namespace nnscope
