// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope::litert {

/// Runtime::placeLayers(). A partition may come with the operators that its delegate is known to have taken.
QStringList placeLayers(IdList<Layer>& layers, const Network& network, const Model& model);

} // namespace nnscope::litert
