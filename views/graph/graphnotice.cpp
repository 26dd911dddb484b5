// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphnotice.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

GraphNotice::GraphNotice(QWidget* canvas)
    : QFrame(canvas)
    , m_message(new QLabel(this))
    , m_button(new QPushButton(this))
{
    setFrameShape(QFrame::StyledPanel);
    setAutoFillBackground(true);
    setCursor(Qt::ArrowCursor);
    m_message->setObjectName(u"graphMessage"_s);
    m_message->setTextFormat(Qt::PlainText);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setWordWrap(true);
    connect(m_button, &QPushButton::clicked, this, &GraphNotice::clicked);

    auto* content = new QVBoxLayout(this);
    content->addWidget(m_message);
    content->addWidget(m_button, 0, Qt::AlignHCenter);

    auto* around = new QVBoxLayout(canvas);
    around->setContentsMargins(24, 8, 24, 8);
    around->addStretch();
    around->addWidget(this);
    around->addStretch();
    hide();
}

void GraphNotice::showMessage(const QString& message, const QString& buttonText)
{
    m_message->setText(message);
    m_button->setText(buttonText);
    m_button->setVisible(!buttonText.isEmpty());
    show();
    raise();
}

} // namespace nnscope
