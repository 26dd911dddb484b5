// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/items/layerrows.h"

#include <variant>

namespace nnscope {

enum class LayerColumn {
    Name,
    Network,
    Backend,
    Kind,
    Share,
    PerInference,
    Median,
    P95,
    Min,
    Max,
    Deviation,
    KernelTime,
    Runs,
    Total,
    MultiplyAccumulates,
    Rate,
    Recoverable,
    Members,
    Order,
};
constexpr int LayerColumnCount = static_cast<int>(LayerColumn::Order) + 1;

/// Empty where it is not known. Durations are in nanoseconds.
using CellValue = std::variant<std::monostate, double, QString>;

CellValue cellValue(const Trace& trace, const LayerRow& row, LayerColumn column);
bool isTextColumn(LayerColumn column);
QString columnTitle(LayerColumn column, GroupBy by);
QString columnExplanation(LayerColumn column, GroupBy by);

/// For people to read.
QString cellText(const CellValue& value, LayerColumn column);

/// For a spreadsheet: the unit is in the title, numbers are bare, and no text can be taken for a formula.
QString spreadsheetTitle(LayerColumn column, GroupBy by);
QString spreadsheetCell(const CellValue& value, LayerColumn column);

} // namespace nnscope
