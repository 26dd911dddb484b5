// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/changestable.h"

#include "model/document/items/itemroles.h"
#include "model/document/items/tablemodel.h"
#include "model/report/comparereport.h"
#include "model/text/format.h"
#include "views/charts/changestyle.h"
#include "views/common/rowdelegate.h"

#include <QAction>
#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>

#include <QTreeView>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

ChangesTable::ChangesTable(QWidget* parent)
    : QWidget(parent)
    , m_model(new TableModel(this, std::bind_front(&ChangesTable::decorate, this)))
    , m_sorted(new SortedTable(*m_model, this))
    , m_view(new QTreeView)
{
    setPair(nullptr);
    m_view->setAccessibleName(u"Changes by layer"_s);
    m_view->setModel(m_sorted);
    styleRows(*m_view);
    m_view->setRootIsDecorated(false);
    m_view->setIconSize({10, 10});
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    // Unsorted, the largest change comes first whatever its sign. A third click on a heading leads back to that.
    m_view->header()->setSortIndicatorClearable(true);
    m_view->sortByColumn(-1, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);
    const int digit = fontMetrics().horizontalAdvance(u'0');
    m_view->header()->setDefaultSectionSize(10 * digit);
    m_view->header()->setMinimumSectionSize(10 * digit);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_view->header()->resizeSection(m_model->table().columnOf("status"), 12 * digit);
    // An opened row has it.
    m_view->hideColumn(m_model->table().columnOf("remark"));

    m_view->addAction(u"Copy Rows"_s, QKeySequence::Copy, this, &ChangesTable::copySelected)
        ->setShortcutContext(Qt::WidgetShortcut);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* filter = new QLineEdit;
    filter->setPlaceholderText(u"Filter layers"_s);
    filter->setAccessibleName(filter->placeholderText());
    filter->setClearButtonEnabled(true);
    auto* onlyFlagged = new QCheckBox(u"Only what changed"_s);
    onlyFlagged->setToolTip(u"Hide the layers whose status is same"_s);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(6, 4, 6, 4);
    controls->setSpacing(10);
    controls->addWidget(filter, 1);
    controls->addWidget(onlyFlagged);
    controls->addStretch(1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(m_view);

    // Filtering moves the current row off a hidden one, which is not the user's choice of another layer.
    const auto applyFilter = [this, filter, onlyFlagged] {
        const QScopedValueRollback following(m_following, true);
        m_sorted->setFilter(filter->text(), [all = !onlyFlagged->isChecked()](const TableRow& row) {
            return all || row.tone != nameOf(ChangeStatus::Same);
        });
    };
    connect(filter, &QLineEdit::textChanged, this, applyFilter);
    connect(onlyFlagged, &QCheckBox::toggled, this, applyFilter);
    const auto pick = [this](const QModelIndex& index) {
        if (!m_following && m_view->selectionModel()->isSelected(index))
            emit picked(static_cast<Index>(m_sorted->mapToSource(index).row()));
    };
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, pick);
    connect(m_view, &QTreeView::clicked, this, pick);
}

void ChangesTable::setPair(const ComparedPairPtr& pair)
{
    // The view may ask for the old rows while they go.
    m_pair.reset();
    m_model->setTable(changesTable(pair ? pair->comparison : NetworkComparison()));
    m_pair = pair;
}

QVariant ChangesTable::decorate(std::size_t row, int column, int role) const
{
    if (m_pair && role == Qt::ToolTipRole)
        return plainToolTip(changeToolTip(*m_pair, m_pair->comparison.layers[row]));
    if (m_pair && role == Qt::DecorationRole && column == m_model->table().columnOf("status"))
        return colorOf(m_pair->comparison.layers[row].status, Theme::current());
    return {};
}

void ChangesTable::setCurrent(Maybe<Index> change)
{
    const QScopedValueRollback following(m_following, true);
    const QModelIndex source = !change ? QModelIndex() : m_model->index(static_cast<int>(*change), 0);
    m_view->selectionModel()->setCurrentIndex(m_sorted->mapFromSource(source),
                                              QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void ChangesTable::copySelected() const
{
    QModelIndexList selected = m_view->selectionModel()->selectedRows();
    std::ranges::sort(selected, {}, &QModelIndex::row);
    std::vector<int> rows;
    for (const QModelIndex& index : selected)
        rows.push_back(index.row());
    QGuiApplication::clipboard()->setText(m_sorted->spreadsheetText(rows));
}

} // namespace nnscope
