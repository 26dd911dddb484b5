// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/report.h"
#include "model/trace/layerdetails.h"

namespace nnscope {

/// Fills in tensors, parameters, convolution method and multiply-accumulates. `details.kind` must be set.
void describeWorkload(const armnn::WorkloadDetails& source, LayerDetails& details);

} // namespace nnscope
