// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Lends the edges between the placed layers of a network with a model, unless too many are not placed. They look
/// through operators that have no layer.
void lendEdgesOfModel(Trace& trace, NetworkId network);

/// Connects the layers of a network that had only their order. Copies between backends that have no edge go in where
/// the backend changes.
void lendEdges(Trace& trace, NetworkId network, Edges edges);

} // namespace nnscope
