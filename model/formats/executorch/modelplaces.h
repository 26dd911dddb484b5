// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope::executorch {

/// For Runtime::placeLayers. Kernels and calls go by their instructions, and XNNPACK's steps by order and kind.
QStringList placeLayers(IdList<Layer>& layers, const Network& network, const Model& model);

/// Whether a count of a partition's convolutions and matrix products is too high for the other to be of the same
/// program. XNNPACK may fuse or split a few in ways that nnscope does not know.
bool exceedsProducts(std::int64_t count, std::int64_t most);

} // namespace nnscope::executorch
