// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/messagepage.h"

#include "views/common/widgettext.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace nnscope {

MessagePage::MessagePage(QWidget* parent)
    : QWidget(parent)
    , m_heading(newHeading(u"Loading…"_s, 1.5))
    , m_reason(newPlainLabel())
    , m_otherFile(new QPushButton(u"Open Another File…"_s))
{
    m_heading->setWordWrap(true);
    m_heading->setAlignment(Qt::AlignCenter);
    m_reason->setWordWrap(true);
    m_otherFile->setToolTip(u"In place of this one"_s);
    connect(m_otherFile, &QPushButton::clicked, this, &MessagePage::otherFileRequested);

    auto* column = new QWidget;
    column->setMaximumWidth(fontMetrics().averageCharWidth() * 90);
    auto* rows = new QVBoxLayout(column);
    rows->setSpacing(14);
    rows->addStretch(2);
    rows->addWidget(m_heading);
    rows->addWidget(m_reason);
    rows->addWidget(m_otherFile, 0, Qt::AlignLeft);
    rows->addStretch(3);
    (new QHBoxLayout(this))->addWidget(column);
    m_otherFile->hide();
}

void MessagePage::showFailure(const QString& heading, const QString& reason)
{
    m_heading->setAlignment(Qt::AlignLeft);
    m_heading->setText(heading);
    m_reason->setText(reason);
    m_otherFile->show();
}

} // namespace nnscope
