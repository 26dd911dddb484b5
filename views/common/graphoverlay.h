// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/common/layercolors.h"

#include <functional>
#include <span>

namespace nnscope {

/// Colours and captions that the graph shows in place of its own, such as the changes between two runs.
struct GraphOverlay {
    struct Mark {
        QColor color;
        QString caption{};
    };

    std::function<Mark(LayerId)> ofLayer;
    std::function<Mark(std::span<const LayerId>)> ofGroup;
    std::vector<LegendEntry> legend;
    QString title;
    QString coverage; ///< In place of that of the statistics, unless it is empty.
};

} // namespace nnscope
