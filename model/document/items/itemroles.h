// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <Qt>

namespace nnscope {

enum ItemRole {
    MarkedRole = Qt::UserRole, ///< bool: the row stands for a layer in Selection::marked().
    ShareRole, ///< double: the row's share of its network's time.
    BarRole, ///< double: its time, relative to the longest in the table.
    LayerIndexRole, ///< Maybe<LayerId>: the row's layer. A group has none.
};

} // namespace nnscope
