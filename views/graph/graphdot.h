// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/graph/graphlooks.h"

namespace nnscope {

/// The scene in Graphviz's language, with its words and colours and without its layout.
QByteArray graphAsDot(const GraphScene& scene, const GraphLooks& looks, const QString& caption);

} // namespace nnscope
