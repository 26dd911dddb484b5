// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QDialog>
#include <QPointer>
#include <QSortFilterProxyModel>
#include <QStandardItemModel>

class QTreeView;

namespace nnscope {

class TabStack;

/// Lists the tabs that are open as it appears, to find one or to close many.
class TabListDialog : public QDialog {
    Q_OBJECT

public:
    TabListDialog(TabStack& tabs, QWidget* parent);

private:
    void listTabs();
    QList<QWidget*> pagesIn(const QModelIndexList& rows) const;
    QModelIndexList listedRows() const;
    void showCurrent();
    void closeTabs(const QModelIndexList& rows);

    TabStack& m_tabs;
    QList<QPointer<QWidget>> m_pages; ///< By row of the model.
    QStandardItemModel m_model;
    QSortFilterProxyModel m_filtered;
    QTreeView* m_list;
};

} // namespace nnscope
