// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope::armnn {

/// A Runtime::placeLayers, for the names that Arm NN's LiteRT parser and its delegate give.
QStringList placeLayers(IdList<Layer>& layers, const Network& network, const Model& model);

} // namespace nnscope::armnn
