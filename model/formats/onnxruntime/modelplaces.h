// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope::onnxruntime {

/// Runtime::placeLayers().
QStringList placeLayers(IdList<Layer>& layers, const Network& network, const Model& model);

} // namespace nnscope::onnxruntime
