// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

/// Cells of the tab-separated text that a table copies.
namespace nnscope {

/// No text can be taken for a formula.
QString spreadsheetWords(QString text);

/// With the user's own decimal separator, by which a spreadsheet reads what is pasted.
QString spreadsheetNumber(double number, int decimals);

} // namespace nnscope
