// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/spreadsheet.h"

#include "model/text/format.h"

#include <QLocale>

using namespace Qt::StringLiterals;

namespace nnscope {

QString spreadsheetWords(QString text)
{
    text = withoutFormula(text);
    // Quoted, because a spreadsheet may also split at a comma or semicolon and find a formula behind it.
    if (text.contains(u'"') || text.contains(u',') || text.contains(u';'))
        return u'"' + text.replace(u'"', u"\"\""_s) + u'"';
    return text;
}

QString spreadsheetNumber(double number, int decimals)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return locale.toString(number, 'f', decimals);
}

} // namespace nnscope
