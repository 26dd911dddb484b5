// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include <QString>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

namespace nnscope {

enum class Unit {
    Text,
    Sentences, ///< They wrap. Where there is no room for columns, a table with these is a list of entries.
    Count,
    Position, ///< Counted from 1.
    Number,
    Amount, ///< With a prefix such as M.
    Bytes,
    Share,
    Duration,
    Change, ///< A duration with a sign.
    Relative,
};

/// Where a column appears.
enum Place : unsigned {
    InWindow = 1,
    InInspector = 2,
    InTerminal = 4,
    OnPage = 8,
    InData = 16, ///< JSON and CSV.
    Everywhere = 31,
    Leading = 32, ///< The window shows it without being asked.
};

struct Heading {
    const char* key = ""; ///< Its name in the code, and in JSON and CSV.
    QString title{};
    Unit unit = Unit::Text;
    QString help{};
    unsigned places = Everywhere;

    bool isFigure() const { return unit != Unit::Text && unit != Unit::Sentences; }
};

/// A number in its column's unit, or words, or a number with the words to show for it. It starts out unknown.
struct Cell {
    Cell() = default;
    Cell(QString words)
        : text(std::move(words))
    {
    }
    template <typename Number>
    requires std::is_arithmetic_v<Number> Cell(Number value, QString words = {})
        : number(static_cast<double>(value))
        , text(std::move(words))
    {
    }
    template <typename Number>
    Cell(const std::optional<Number>& value)
        : Cell(value ? Cell(*value) : Cell())
    {
    }

    double number = NAN;
    QString text;

    bool hasNumber() const { return !std::isnan(number); }
    bool isKnown() const { return hasNumber() || !text.isEmpty(); }
};

inline Cell cellIf(bool isKnown, const Cell& cell)
{
    return isKnown ? cell : Cell();
}

/// As people read it; empty if it is unknown.
QString cellText(const Cell& cell, Unit unit);

/// A column is declared once, and every output takes it from there.
template <typename Row>
struct Column {
    Heading heading;
    std::function<Cell(const Row&)> cellOf;
};

struct TableRow {
    std::vector<Cell> cells{}; ///< One for each column. The first names the row.
    QString key{}; ///< Tells the row from the others, in a later version of the table too.
    QString fullName{};
    QString searchText{}; ///< What a filter looks through.
    QString note{}; ///< On its figures.
    QString tone{}; ///< For its look, such as `slower`.
    Maybe<NetworkId> network{};
    std::vector<LayerId> layers{}; ///< Those that it stands for, in rising order.
    double bar = 0; ///< From 0 to 1, drawn beside its share.
};

/// Text from an input must have gone through printable().
struct Table {
    QString name{}; ///< Of its rows, such as `layers`.
    std::vector<Heading> columns{};
    std::vector<TableRow> rows{};
    int sortedBy = -1; ///< The column by which the rows fall.

    /// -1 if it has none of that key.
    int columnOf(std::string_view key) const;
    /// Whether it belongs in that place, and says something of a row.
    bool shows(int column, Place place) const;
    bool isOfEntries() const;
    std::vector<int> columnsIn(Place place) const;
    QString textAt(const TableRow& row, int column) const { return cellText(row.cells[column], columns[column].unit); }
};

template <typename Row>
Table tableWith(const QString& name, const std::vector<Column<Row>>& columns)
{
    Table table{name};
    table.columns.reserve(columns.size());
    for (const Column<Row>& column : columns)
        table.columns.push_back(column.heading);
    return table;
}

template <typename Row>
std::vector<Cell> cellsOf(const std::vector<Column<Row>>& columns, const Row& row)
{
    std::vector<Cell> cells;
    cells.reserve(columns.size());
    for (const Column<Row>& column : columns)
        cells.push_back(column.cellOf(row));
    return cells;
}

} // namespace nnscope
