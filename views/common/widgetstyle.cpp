// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/widgetstyle.h"

#include "views/common/theme.h"

#include <QPainter>
#include <QStyleOption>
#include <qdrawutil.h>

namespace nnscope {

WidgetStyle::WidgetStyle()
    : QProxyStyle(QStringLiteral("fusion"))
{
}

// Fusion outlines these in a darker shade of the window's colour, which cannot be seen on a dark window.
void WidgetStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                                const QWidget* widget) const
{
    if (element == PE_PanelMenu && Theme::current().isDark) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        qDrawPlainRect(painter, option->rect, Theme::current().neutral);
        return;
    }
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    if (!button || !Theme::current().isDark || (element != PE_IndicatorCheckBox && element != PE_IndicatorRadioButton))
        return QProxyStyle::drawPrimitive(element, option, painter, widget);
    QStyleOptionButton outlined = *button;
    outlined.palette.setColor(QPalette::Window, Theme::current().mutedText);
    QProxyStyle::drawPrimitive(element, &outlined, painter, widget);
}

// On a dark window the current tab has almost the shade of the others.
void WidgetStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    QProxyStyle::drawControl(element, option, painter, widget);
    if (element == CE_TabBarTabShape && option->state.testFlag(State_Selected))
        painter->fillRect(option->rect.x() + 1, option->rect.y(), option->rect.width() - 2, 2, Theme::current().accent);
}

// The icons of dialog buttons are black.
int WidgetStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                           QStyleHintReturn* returnData) const
{
    return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, returnData);
}

} // namespace nnscope
