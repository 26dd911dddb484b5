// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QWidget>

namespace nnscope::test {

template <typename Widget>
Widget& widgetNamed(const QWidget& parent, const char* accessibleName)
{
    for (Widget* widget : parent.findChildren<Widget*>()) {
        if (widget->accessibleName() == QLatin1String(accessibleName))
            return *widget;
    }
    qFatal("No widget is named %s", accessibleName);
}

} // namespace nnscope::test
