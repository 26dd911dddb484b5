// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/graph/graphscene.h"

namespace nnscope {

/// A graph cut between its rows into pieces that stand side by side, since most networks are too tall for a page.
struct GraphColumns {
    static constexpr double Gap = 40;

    std::vector<QRectF> pieces; ///< Of the scene, top to bottom. Each is only as wide as what lies in it.

    /// Of all pieces side by side.
    QSizeF size() const;
};

/// The fewest columns that are together no taller than a page, or than they are wide.
GraphColumns columnsForPage(const GraphScene& scene);

/// The columns that show the graph largest in `room`. One, if that is legible.
GraphColumns columnsToFill(const GraphScene& scene, QSizeF room);

} // namespace nnscope
