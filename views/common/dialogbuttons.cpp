// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/dialogbuttons.h"

#include <QDialogButtonBox>
#include <QLayout>

namespace nnscope {

void orderTabsAsShown(QDialogButtonBox& box)
{
    box.setFocusProxy(nullptr);
    QWidget* previous = nullptr;
    for (int place = 0; place < box.layout()->count(); ++place) {
        if (QWidget* button = box.layout()->itemAt(place)->widget()) {
            if (previous)
                QWidget::setTabOrder(previous, button);
            previous = button;
        }
    }
}

} // namespace nnscope
