// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <Qt>

namespace nnscope {

enum ItemRole {
    MarkedRole = Qt::UserRole, ///< bool: the row stands for a layer in Selection::marked().
    ShareRole, ///< double: the row's share of its network's time.
    BarRole, ///< double: the same, relative to the largest share in the table.
    LayerIndexRole, ///< Index: the row's layer, or NoIndex for a group.
    SortRole, ///< What a proxy model orders the rows by.
    SearchRole, ///< QString: what a filter looks through.
    FlaggedRole, ///< bool: a comparison found the row's layer changed.
};

} // namespace nnscope
