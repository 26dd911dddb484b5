// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/banner.h"

#include "views/common/theme.h"
#include "views/common/widgettext.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {

Banner::Banner(QWidget* parent)
    : QFrame(parent)
    , m_text(newPlainLabel())
    , m_button(new QPushButton)
{
    m_text->setWordWrap(true);
    auto* dismiss = new QToolButton;
    dismiss->setText(u"✕"_s);
    dismiss->setAutoRaise(true);
    dismiss->setAccessibleName(u"Dismiss"_s);
    dismiss->setToolTip(u"Dismiss"_s);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 3, 4, 3);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_button);
    layout->addWidget(dismiss);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(m_action, {})();
    });
    hide();
}

void Banner::showMessage(const QString& text, const QString& actionLabel, std::function<void()> action)
{
    m_text->setText(text);
    m_button->setText(actionLabel);
    m_button->setVisible(action != nullptr);
    m_action = std::move(action);
    show();
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(rect(), Theme::blend(theme.background, theme.accent, 0.14));
    painter.fillRect(0, 0, 3, height(), theme.accent);
}

} // namespace nnscope
