// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope::onnxruntime {

/// Runtime::amendEdges(): for the layers of subgraphs, and for changes of layout that the model does not have.
void amendEdges(Edges& edges, const Trace& trace, const Network& network);

} // namespace nnscope::onnxruntime
