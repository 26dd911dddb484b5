// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/layerrows.h"
#include "model/report/table.h"

namespace nnscope {

/// Every figure of a layer, for the window, the inspector, the terminal, the page, JSON and CSV.
const std::vector<Column<LayerRow>>& layerColumns();

/// Its shape and data type, as far as they are known.
QString outputText(const Layer& layer);

/// With its rows in their order.
Table layerTable(const std::vector<LayerRow>& rows, GroupBy by = GroupBy::Layer);
/// The longest first, or without times the one with most work.
void rankLayerRows(std::vector<LayerRow>& rows);

} // namespace nnscope
