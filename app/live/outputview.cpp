// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/outputview.h"

#include "model/text/format.h"

#include <QFontDatabase>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace nnscope {

OutputView::OutputView(QWidget* parent)
    : QPlainTextEdit(parent)
{
    setAccessibleName(u"Output"_s);
    setReadOnly(true);
    setTabChangesFocus(true);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setTabStopDistance(fontMetrics().horizontalAdvance(u"  "_s));
    m_due.setSingleShot(true);
    m_due.setInterval(200);
    m_due.callOnTimeout(this, &OutputView::showLastLines);
}

void OutputView::add(const QByteArray& output)
{
    constexpr qsizetype KeptBytes = 64 << 10;
    m_tail = (m_tail + output).right(KeptBytes);
    if (!m_due.isActive())
        m_due.start();
}

void OutputView::addLine(const QString& line)
{
    add(printable(line).toUtf8() + '\n');
}

void OutputView::forget()
{
    m_tail.clear();
    clear();
}

void OutputView::showLastLines()
{
    QScrollBar& bar = *verticalScrollBar();
    const int place = bar.value() == bar.maximum() ? std::numeric_limits<int>::max() : bar.value();
    setPlainText(QString::fromUtf8(m_tail).trimmed());
    bar.setValue(place);
}

} // namespace nnscope
