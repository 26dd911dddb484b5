// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tablistdialog.h"

#include "app/window/recordingtab.h"
#include "app/window/recordingtabs.h"
#include "app/window/tabstack.h"
#include "model/text/format.h"
#include "views/common/dialogbuttons.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

TabListDialog::TabListDialog(TabStack& tabs, QWidget* parent)
    : QDialog(parent)
    , m_tabs(tabs)
    , m_list(new QTreeView)
{
    setWindowTitle(u"Tabs"_s);
    m_model.setHorizontalHeaderLabels({u"#"_s, u"Tab"_s, u"State or file"_s});
    m_filtered.setSourceModel(&m_model);
    m_filtered.setFilterKeyColumn(-1);
    m_filtered.setFilterCaseSensitivity(Qt::CaseInsensitive);

    auto* filter = new QLineEdit;
    filter->setAccessibleName(u"Filter"_s);
    filter->setPlaceholderText(u"Part of a name, or a state such as finished"_s);
    filter->setClearButtonEnabled(true);

    m_list->setAccessibleName(u"Tabs"_s);
    m_list->setModel(&m_filtered);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setSortingEnabled(true);
    m_list->sortByColumn(0, Qt::DescendingOrder);
    m_list->setColumnWidth(0, 56);
    m_list->setColumnWidth(1, 260);
    connect(m_list, &QTreeView::doubleClicked, this, &TabListDialog::showCurrent);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* show = buttons->addButton(u"&Show"_s, QDialogButtonBox::AcceptRole);
    QPushButton* closeSelected = buttons->addButton(u"&Close Selected"_s, QDialogButtonBox::ActionRole);
    QPushButton* closeListed = buttons->addButton(u"Close &All Listed"_s, QDialogButtonBox::ActionRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &TabListDialog::showCurrent);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(closeSelected, &QPushButton::clicked, this,
            [this] { closeTabs(m_list->selectionModel()->selectedRows()); });
    connect(closeListed, &QPushButton::clicked, this, [this] { closeTabs(listedRows()); });
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_filtered.setFilterFixedString(text);
        m_list->setCurrentIndex(m_filtered.index(0, 0));
    });

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(filter);
    layout->addWidget(m_list);
    layout->addWidget(buttons);
    show->setDefault(true);
    orderTabsAsShown(*buttons);
    resize(680, 480);
    listTabs();
}

void TabListDialog::listTabs()
{
    m_model.setRowCount(0);
    m_pages.clear();
    for (QWidget* page : m_tabs.tabs()) {
        m_pages << page;
        auto* number = new QStandardItem;
        number->setData(m_pages.size(), Qt::DisplayRole);
        const QString path = page->windowFilePath();
        m_model.appendRow({number, new QStandardItem(page->windowTitle()),
                           new QStandardItem(path.isEmpty() ? page->accessibleDescription() : printable(path))});
    }
    m_list->setCurrentIndex(m_filtered.mapFromSource(m_model.index(int(m_pages.indexOf(m_tabs.currentTab())), 0)));
}

QList<QWidget*> TabListDialog::pagesIn(const QModelIndexList& rows) const
{
    QList<QWidget*> pages;
    for (const QModelIndex& row : rows) {
        if (QWidget* page = m_pages.value(m_filtered.mapToSource(row).row()))
            pages << page;
    }
    return pages;
}

QModelIndexList TabListDialog::listedRows() const
{
    QModelIndexList rows;
    for (int row = 0; row < m_filtered.rowCount(); ++row)
        rows << m_filtered.index(row, 0);
    return rows;
}

void TabListDialog::showCurrent()
{
    for (QWidget* page : pagesIn({m_list->currentIndex()})) {
        m_tabs.showTab(page);
        accept();
    }
}

void TabListDialog::closeTabs(const QModelIndexList& rows)
{
    if (!mayDiscardRecordings(pagesIn(rows), u"Closing these tabs"_s, this))
        return;
    const QList<QWidget*> pages = pagesIn(rows);
    for (QWidget* page : pages) {
        if (auto* recording = qobject_cast<RecordingTab*>(page))
            recording->agreeToDiscard();
    }
    m_tabs.closeTabs(pages);
    listTabs();
    if (m_pages.isEmpty())
        accept();
}

} // namespace nnscope
