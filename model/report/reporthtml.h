// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/html.h"
#include "model/report/report.h"

namespace nnscope {

/// Such as `0-4 7`. By these the page's script finds what a row stands for in the pictures.
QString layerRanges(std::vector<LayerId> layers);

/// One that the page's script sorts and filters, or a list of entries. Nothing if it has no rows.
Html tableHtml(const Table& table);
/// Nothing if it has no facts.
Html factsHtml(const FactSection& section);

} // namespace nnscope
