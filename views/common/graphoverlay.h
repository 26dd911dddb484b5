// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/common/layercolors.h"

namespace nnscope {

/// Colours and captions that the graph shows in place of its own, such as the changes between two runs.
/// A folded group takes those of its most vividly coloured layer, so that nothing that stands out is hidden.
struct GraphOverlay {
    std::vector<QColor> colors; ///< By layer. Neutral where invalid or missing.
    std::vector<QString> captions; ///< By layer.
    std::vector<LegendEntry> legend;
    QString title;
    QString coverage; ///< In place of that of the statistics, unless it is empty.
};

} // namespace nnscope
