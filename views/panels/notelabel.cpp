// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/notelabel.h"

#include "model/text/format.h"
#include "views/common/theme.h"

#include <QPainter>

namespace nnscope {

NoteLabel::NoteLabel(QWidget* parent)
    : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
}

void NoteLabel::setNotes(const QStringList& notes, bool areWarnings)
{
    m_areWarnings = areWarnings;
    setText(notes.join(u" · "));
    setToolTip(plainToolTip(notes.join(u'\n')));
}

void NoteLabel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(m_areWarnings ? Theme::current().warning : Theme::current().mutedText);
    const bool fits = fontMetrics().horizontalAdvance(text()) <= width();
    painter.drawText(rect(), alignment().toInt(),
                     fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

} // namespace nnscope
