// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/table.h"
#include "model/trace/trace.h"

#include <QJsonArray>

namespace nnscope {

/// A table's cells for other programs.

/// Null if it is unknown. Durations are in whole nanoseconds.
QJsonValue cellJson(const Cell& cell, Unit unit);
QJsonArray displayNamesOf(const Trace& trace, const std::vector<LayerId>& layers);

QJsonArray numbersJson(const auto& numbers, qint64 first = 0)
{
    QJsonArray array;
    for (const qint64 number : numbers)
        array << first + number;
    return array;
}

/// Empty if it is unknown. No text can be taken for a formula. Words that come with a number are nnscope's own, and go
/// unquoted.
QByteArray cellCsv(const Cell& cell, Unit unit);
/// To paste into a spreadsheet: a line of titles with their units, and bare numbers in the user's own notation.
QString spreadsheetText(const Table& table, const std::vector<int>& columns, const std::vector<const TableRow*>& rows);

} // namespace nnscope
