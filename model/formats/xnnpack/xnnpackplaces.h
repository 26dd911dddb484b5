// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/model.h"

namespace nnscope {

struct XnnpackRow {
    Layer* layer;
    Index number; ///< From 0 in each partition.
    std::int64_t operators; ///< How many, of different partitions, LiteRT has added up in it.
};

/// Places each row that can be only one of the operators that no other row has taken, by order and kind. It places none
/// unless all fit.
void placeXnnpackRows(const std::vector<XnnpackRow>& rows, const ModelGraph& graph, const std::vector<bool>& isTaken);

} // namespace nnscope
