// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Gives the model to each network that can be shown to run it, and with it their layers' facts and any edges that they
/// lack. Throws Error with the layers that disagree if it is the model of none, and then leaves the trace as it was.
void joinModel(Trace& trace, const ModelPtr& model);

} // namespace nnscope
