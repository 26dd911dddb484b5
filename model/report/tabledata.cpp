// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/tabledata.h"
#include "model/text/format.h"
#include <QLocale>
#include <QStringList>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

bool isTime(Unit unit)
{
    return unit == Unit::Duration || unit == Unit::Change;
}
bool isFraction(Unit unit)
{
    return unit == Unit::Share || unit == Unit::Relative;
}

QString spreadsheetCell(const Cell& cell, Unit unit)
{
    if (cell.hasNumber()) {
        QLocale locale;
        locale.setNumberOptions(QLocale::OmitGroupSeparator);
        return isTime(unit)    ? locale.toString(cell.number / 1e6, 'f', 6)
            : isFraction(unit) ? locale.toString(cell.number * 100, 'f', 3)
                               : locale.toString(cell.number, 'f', 0);
    }
    QString text = withoutFormula(cell.text);
    // Quoted, because a spreadsheet may also split at a comma or semicolon and find a formula behind it.
    if (text.contains(u'"') || text.contains(u',') || text.contains(u';'))
        return u'"' + text.replace(u'"', u"\"\""_s) + u'"';
    return text;
}

} // namespace

QJsonValue cellJson(const Cell& cell, Unit unit)
{
    if (!cell.hasNumber())
        return cell.text.isEmpty() ? QJsonValue() : cell.text;
    return isFraction(unit) || unit == Unit::Number || unit == Unit::Amount
        ? cell.number
        : QJsonValue(qint64(std::llround(cell.number)));
}

QJsonArray displayNamesOf(const Trace& trace, const std::vector<LayerId>& layers)
{
    QJsonArray names;
    for (const LayerId layer : layers)
        names << trace.layers[layer].displayName;
    return names;
}

QByteArray cellCsv(const Cell& cell, Unit unit)
{
    if (cell.hasNumber() && unit == Unit::Text)
        return cell.text.toUtf8();
    if (cell.hasNumber())
        return QByteArray::number(cell.number, 'f', isFraction(unit) ? 6 : unit == Unit::Number ? 1 : 0);
    return cell.text.isEmpty() ? QByteArray() : '"' + withoutFormula(cell.text).toUtf8().replace('"', "\"\"") + '"';
}

QString spreadsheetText(const Table& table, const std::vector<int>& columns, const std::vector<const TableRow*>& rows)
{
    QList<QStringList> lines(std::ssize(rows) + 1);
    for (const int column : columns) {
        const Unit unit = table.columns[column].unit;
        lines[0] << table.columns[column].title
                + (isTime(unit)           ? u" (ms)"_s
                       : isFraction(unit) ? u" (%)"_s
                                          : QString());
        for (qsizetype line = 1; const TableRow* row : rows)
            lines[line++] << spreadsheetCell(
                column == 0 && !row->fullName.isEmpty() ? row->fullName : row->cells[column], unit);
    }
    QString text;
    for (const QStringList& line : std::as_const(lines))
        text += line.join(u'\t') + u'\n';
    return text;
}

} // namespace nnscope
