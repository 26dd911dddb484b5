// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QMenu>
#include <QTest>

namespace nnscope::test {

/// Chooses the entry of an open menu whose text starts so. With a key, since Qt 6.8's menus can ignore QTest's clicks.
inline void chooseEntry(QMenu* menu, QStringView start)
{
    for (QAction* action : menu ? menu->actions() : QList<QAction*>()) {
        if (action->text().remove(u'&').startsWith(start)) {
            menu->setActiveAction(action);
            return QTest::keyClick(menu, Qt::Key_Return);
        }
    }
    qFatal("No menu is open with the entry %s.", qPrintable(start.toString()));
}

} // namespace nnscope::test
