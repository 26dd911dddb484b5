// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// Rows of figures that end in a name. The name comes last, so that it needs neither cutting nor padding.
class TextTable {
public:
    /// The first `figureColumns` columns are aligned right, the others left.
    TextTable(const QStringList& headings, qsizetype figureColumns);

    /// One cell for each heading. Text from an input must have gone through printable().
    void addRow(const QStringList& cells) { m_rows << cells; }

    QString toText() const;
    QString toMarkdown() const;

private:
    QList<QStringList> m_rows;
    qsizetype m_figureColumns;
};

/// Text that Markdown shows as it is.
QString escapeMarkdown(const QString& text);

} // namespace nnscope
