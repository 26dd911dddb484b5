// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/graph/graphscene.h"

namespace nnscope {

/// The whole network, folded as far as it takes to be legible in the request's room. What it is to show is open, or
/// else the costliest part, and then as many stages as fit. A wide room gets blocks opened too. It ignores the
/// request's own folding. Otherwise as makeGraphScene().
GraphScenePtr makeFittedScene(GraphSceneRequest request, const std::stop_token& stop = {});

} // namespace nnscope
