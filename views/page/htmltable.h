// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/page/html.h"

#include <optional>

namespace nnscope {

/// A table that the page's script sorts and filters. Without the script it stays as it is written.
struct HtmlTable {
    struct Column {
        QString title;
        QString explanation;
        bool isFigure = false;
    };

    struct Cell {
        QString text;
        std::optional<double> value{}; ///< What a figure sorts by.
        std::optional<double> bar{}; ///< From 0 to 1.
    };

    struct Row {
        std::vector<Cell> cells; ///< One for each column. The first names the row.
        QString fullName{};
        QString searchText{}; ///< What the filter looks through besides the cells.
        QString tone{}; ///< A class for the style sheet, such as `slower`.
    };

    QString name; ///< Of its rows, such as `layers`.
    std::vector<Column> columns{};
    std::vector<Row> rows{};
    std::optional<std::size_t> sortedBy{}; ///< The column by which the rows fall.

    Html toHtml() const;
};

} // namespace nnscope
