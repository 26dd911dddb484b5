// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/report/report.h"
#include "model/trace/layerdetails.h"

namespace nnscope {

/// Fills in tensors, parameters, convolution method and multiply-accumulates. `details.kind` must be set.
void describeWorkload(const report::WorkloadDetails& source, LayerDetails& details);

} // namespace nnscope
