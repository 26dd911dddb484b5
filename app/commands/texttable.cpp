// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/texttable.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {

TextTable::TextTable(const QStringList& headings, qsizetype figureColumns)
    : m_rows{headings}
    , m_figureColumns(figureColumns)
{
}

QString TextTable::toText() const
{
    QList<qsizetype> widths(m_rows.first().size());
    for (const QStringList& row : m_rows) {
        for (qsizetype column = 0; column + 1 < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QString text;
    for (const QStringList& row : m_rows) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            text += u"  "_s;
            text += column < m_figureColumns ? row[column].rightJustified(widths[column])
                                             : row[column].leftJustified(widths[column]);
        }
        text += u'\n';
    }
    return text;
}

QString TextTable::toMarkdown() const
{
    QStringList lines;
    for (const QStringList& row : m_rows) {
        QString line = u"|"_s;
        for (const QString& cell : row)
            line += u' ' + escapeMarkdown(cell) + u" |"_s;
        lines << line;
    }
    const qsizetype textColumns = m_rows.first().size() - m_figureColumns;
    lines.insert(1, u'|' + u"--:|"_s.repeated(m_figureColumns) + u"---|"_s.repeated(textColumns));
    return lines.join(u'\n') + u'\n';
}

QString escapeMarkdown(const QString& text)
{
    static const QRegularExpression special(uR"(([\\`*_\[\]<>|&~#$@!]|:(?=//)))"_s);
    return QString(text).replace(special, uR"(\\1)"_s);
}

} // namespace nnscope
