// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <Qt>

namespace nnscope {

enum ItemRole {
    MarkedRole = Qt::UserRole, ///< bool: the row stands for a layer in Selection::marked().
    ShareRole, ///< double: the cell's number, or 0.
    BarRole, ///< double: its time, relative to the longest in the table.
    LayersRole, ///< std::vector<LayerId>: those that the row stands for.
};

} // namespace nnscope
