// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/table.h"
#include "model/text/format.h"
#include <algorithm>

namespace nnscope {

QString cellText(const Cell& cell, Unit unit)
{
    if (!cell.hasNumber() || !cell.text.isEmpty())
        return cell.text;
    switch (unit) {
    case Unit::Number:
        return formatFigure(cell.number);
    case Unit::Amount:
        return formatAmount(cell.number, "").trimmed();
    case Unit::Bytes:
        return formatBytes(std::llround(cell.number));
    case Unit::Share:
        return formatPercent(cell.number);
    case Unit::Duration:
        return formatDuration(cell.number);
    case Unit::Change:
        return formatChange(std::llround(cell.number));
    case Unit::Relative:
        return formatRelativeChange(cell.number);
    default:
        return formatCount(std::llround(cell.number));
    }
}

int Table::columnOf(std::string_view key) const
{
    const auto found = std::ranges::find_if(columns, [&](const Heading& column) { return column.key == key; });
    return found == columns.end() ? -1 : static_cast<int>(found - columns.begin());
}

bool Table::shows(int column, Place place) const
{
    return (columns[column].places & place) != 0
        && std::ranges::any_of(rows, [column](const TableRow& row) { return row.cells[column].isKnown(); });
}

bool Table::isOfEntries() const
{
    return std::ranges::count(columns, Unit::Sentences, &Heading::unit) > 0;
}

std::vector<int> Table::columnsIn(Place place) const
{
    std::vector<int> shown;
    for (int column = 0; column < std::ssize(columns); ++column) {
        if (shows(column, place))
            shown.push_back(column);
    }
    return shown;
}

} // namespace nnscope
