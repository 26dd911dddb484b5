// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/layerspanel.h"

#include "model/analysis/parts.h"
#include "model/document/document.h"
#include "model/document/items/itemroles.h"
#include "model/files/usersettings.h"
#include "model/report/layertable.h"
#include "views/common/icons.h"
#include "views/common/layercolors.h"
#include "views/common/rowdelegate.h"
#include "views/common/selectionmenu.h"
#include "views/panels/rowview.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QResizeEvent>
#include <QStandardItemModel>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr auto ColumnsKey = "view/columns";

/// Draws a row's share of the time as a bar in the layer's colour, beside the figure.
class ShareDelegate : public RowDelegate {
public:
    ShareDelegate(const Document& document, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const Document& m_document;
};

ShareDelegate::ShareDelegate(const Document& document, QObject* parent)
    : RowDelegate(parent)
    , m_document(document)
{
}

void ShareDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    RowDelegate::paint(painter, option, index);
    const double fraction = index.data(BarRole).toDouble();
    const int figureWidth = option.fontMetrics.horizontalAdvance(QStringLiteral("100.0%")) + 10;
    QRect bar = option.rect.adjusted(4, 4, -figureWidth, -4);
    if (fraction <= 0 || bar.width() <= 0)
        return;
    bar.setWidth(std::max(1, qRound(bar.width() * fraction)));

    const Theme& theme = Theme::current();
    const auto layers = index.data(LayersRole).value<std::vector<LayerId>>();
    const Maybe<LayerId> layer = layers.size() == 1 ? layers.front() : Maybe<LayerId>();
    const ColorMode mode = m_document.selection().colorMode();
    if (option.state & QStyle::State_Selected)
        painter->fillRect(bar.adjusted(-1, -1, 1, 1), theme.background);
    painter->fillRect(bar,
                      mode != ColorMode::Time && layer
                          ? LayerColors::ofCategory(m_document.trace(), *layer, mode, theme)
                          : LayerColors::ofShare(index.data(ShareRole).toDouble(), theme));
}

} // namespace

LayersPanel::LayersPanel(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_model(nullptr,
              [this](std::size_t row, int, int role) {
                  const auto isMarked = [this](LayerId layer) { return m_document.selection().isMarked(layer); };
                  return role == MarkedRole ? QVariant(std::ranges::any_of(m_model.table().rows[row].layers, isMarked))
                                            : QVariant();
              })
    , m_groupBy(new QComboBox(this))
    , m_filter(new QLineEdit(this))
    , m_view(new RowView(document.selection(), this))
{
    m_chosenColumns = QSettings().value(ColumnsKey).toMap();
    m_model.setTable(layerTable({}));
    createTable();
    createControls();

    connect(&document, &Document::changed, this, &LayersPanel::followDocument);
    connect(&document.selection(), &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this)
            revealSelection();
    });
    connect(&document.selection(), &Selection::colorModeChanged, this, [this] { m_view->viewport()->update(); });
    connect(&document, &Document::changed, this, &LayersPanel::compute);
    connect(&document.selection(), &Selection::networkChanged, this, [this] {
        m_job.cancel();
        compute();
    });
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        m_model.setTable(layerTable({}));
    });
    connect(&document.selection(), &Selection::markedChanged, &m_model, &TableModel::announceValues);
    connect(&m_model, &TableModel::modelReset, this, [this] { m_mustReveal = true; });

    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        m_model.setTable(layerTable({}));
        m_view->setEmptyText(message);
    });
    followDocument();
    followModel();
    compute();
}

void LayersPanel::createTable()
{
    m_view->setAccessibleName(u"Layers"_s);
    m_view->setModel(&m_rows);
    m_view->setRootIsDecorated(false);
    m_view->setItemsExpandable(false);
    m_view->setItemDelegateForColumn(m_model.table().columnOf("typical_share"), new ShareDelegate(m_document, m_view));
    m_view->header()->setStretchLastSection(false);
    m_view->header()->moveSection(m_model.table().columnOf("block"), 1);
    m_view->keepNamesInSight();

    m_view->setSortingEnabled(true);
    connect(m_view, &RowView::chosen, this, &LayersPanel::choose);
    connect(m_view, &RowView::customContextMenuRequested, this, &LayersPanel::showMenu);
    connect(m_view->header(), &QHeaderView::sortIndicatorChanged, m_view, &RowView::scrollToTop);
}

void LayersPanel::createControls()
{
    m_groupBy->setAccessibleName(u"Group by"_s);
    m_groupBy->setToolTip(u"What a row stands for. Kernels need a profiler report."_s);
    m_groupBy->addItems({u"By layer"_s, u"By block"_s, u"By stage"_s, u"By backend"_s, u"By kind"_s, u"By kernel"_s});
    m_filter->setAccessibleName(u"Filter rows"_s);
    m_filter->setToolTip(
        u"Keeps the rows with all these words in their name, block, kind, shape, backend or kernels"_s);
    m_filter->setPlaceholderText(u"Filter rows"_s);
    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(150);
    connect(m_groupBy, &QComboBox::currentIndexChanged, this, &LayersPanel::applyControls);
    connect(m_filter, &QLineEdit::textChanged, this, &LayersPanel::applyControls);

    QAction* copySelected = m_view->addAction(icon("table"), u"Copy Selected Rows"_s, QKeySequence::Copy, this,
                                              [this] { copyRows(false); });
    copySelected->setShortcutContext(Qt::WidgetShortcut);
    m_view->addAction(u"Copy All Rows"_s, this, [this] { copyRows(true); });

    // A header cannot be reached by keyboard, so sorting is in the menu too.
    auto* menu = new QMenu(this);
    menu->addActions(m_view->actions());
    QMenu* sortMenu = menu->addMenu(icon("sort-down"), u"Sort By"_s);
    connect(sortMenu, &QMenu::aboutToShow, this, [this, sortMenu] {
        sortMenu->clear();
        for (int column = 0; column < m_model.columnCount(); ++column) {
            if (m_view->isColumnHidden(column))
                continue;
            sortMenu->addAction(m_model.headerData(column, Qt::Horizontal).toString(), this, [this, column] {
                const QHeaderView* header = m_view->header();
                const bool ascending = header->sortIndicatorSection() == column
                    ? header->sortIndicatorOrder() == Qt::DescendingOrder
                    : m_model.headerData(column, Qt::Horizontal, Qt::InitialSortOrderRole) == Qt::AscendingOrder;
                m_view->sortByColumn(column, ascending ? Qt::AscendingOrder : Qt::DescendingOrder);
            });
        }
    });
    auto* rows = new QPushButton(u"Rows"_s, this);
    rows->setToolTip(u"Copy rows for a spreadsheet, or sort them"_s);
    rows->setFlat(true);
    rows->setMenu(menu);
    auto* columns = new QPushButton(u"Columns"_s, this);
    columns->setFlat(true);
    columns->setMenu(new QMenu(columns));
    columns->menu()->setToolTipsVisible(true);
    connect(columns->menu(), &QMenu::aboutToShow, this, [this, columns] { listColumns(*columns->menu()); });
    setTabOrder(m_filter, rows);
    setTabOrder(rows, columns);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(4, 2, 4, 2);
    controls->setSpacing(6);
    controls->addWidget(m_groupBy);
    controls->addWidget(m_filter);
    controls->addStretch(1);
    controls->addWidget(rows);
    controls->addWidget(columns);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(m_view);
}

bool LayersPanel::isWanted(int column) const
{
    const Heading& heading = m_model.table().columns[column];
    return m_chosenColumns.value(QString::fromLatin1(heading.key), (heading.places & Leading) != 0).toBool();
}

void LayersPanel::listColumns(QMenu& menu)
{
    const auto choose = [this](QVariantMap columns) {
        storeSetting(ColumnsKey, m_chosenColumns = std::move(columns));
        followModel();
    };
    menu.clear();
    for (const int column : m_model.table().columnsIn(InWindow)) {
        const Heading& heading = m_model.table().columns[column];
        if (column == 0)
            continue;
        QAction* action = menu.addAction(heading.title, this, [this, choose, key = heading.key](bool isChecked) {
            QVariantMap columns = m_chosenColumns;
            columns.insert(QString::fromLatin1(key), isChecked);
            choose(columns);
        });
        action->setToolTip(heading.help);
        action->setCheckable(true);
        action->setChecked(isWanted(column));
    }
    menu.addSeparator();
    menu.addAction(u"Only the Usual Ones"_s, this, [choose] { choose({}); })->setEnabled(!m_chosenColumns.isEmpty());
}

void LayersPanel::followDocument()
{
    const Trace& trace = m_document.trace();
    const auto offer = [this, &trace](GroupBy by, const auto& isKnown) {
        const bool known = std::ranges::any_of(trace.layers, isKnown);
        static_cast<QStandardItemModel*>(m_groupBy->model())->item(static_cast<int>(by))->setEnabled(known);
    };
    offer(GroupBy::Kind, [](const Layer& layer) { return !kindOf(layer).isEmpty(); });
    offer(GroupBy::Kernel, [](const Layer& layer) { return !layer.details.kernels.empty(); });
}

void LayersPanel::applyControls()
{
    const auto by = static_cast<GroupBy>(m_groupBy->currentIndex());
    if (std::exchange(m_grouping, by) != by) {
        m_job.cancel();
        compute();
    }
    if (std::exchange(m_filtered, m_filter->text()) != m_filter->text()) {
        m_rows.setFilter(m_filtered);
        m_mustReveal = true;
        followModel();
    }
}

void LayersPanel::compute()
{
    m_job.enqueue(
        [statistics = m_document.statistics(), grouping = m_grouping,
         network = m_document.selection().network()](const std::stop_token& stop) {
            std::vector<LayerRow> rows = layerRows(*statistics, grouping, network, stop);
            // That leaves the GUI thread less to sort.
            rankLayerRows(rows);
            return layerTable(rows, grouping);
        },
        [this](Table table) {
            m_model.setTable(std::move(table));
            followModel();
        });
}

void LayersPanel::followModel()
{
    const Table& table = m_model.table();
    m_view->setEmptyText(m_document.trace().layers.empty()
                             ? u"No layers. "_s + m_document.trace().whyNo(Content::Layers)
                             : m_filter->text().isEmpty() ? u"No layers to list here."_s
                                                          : u"No row matches the filter."_s);
    QString columnLayout = m_model.headerData(0, Qt::Horizontal).toString();
    for (int column = 0; column < m_model.columnCount(); ++column) {
        // A live trace has no figures yet, but will.
        const bool shown =
            column == 0 || (isWanted(column) && (column == table.sortedBy || table.shows(column, InWindow)));
        m_view->setColumnHidden(column, !shown);
        columnLayout += shown ? u'+' : u'-';
    }
    if (std::exchange(m_rank, table.sortedBy) != table.sortedBy)
        m_view->sortByColumn(m_rank, Qt::DescendingOrder);
    // Widths that the user dragged stay until there are other columns.
    if (std::exchange(m_columnLayout, columnLayout) != columnLayout || m_mustReveal)
        fitColumns();
    if (std::exchange(m_mustReveal, false))
        revealSelection();
}

void LayersPanel::fitColumns()
{
    constexpr int RowsToMeasure = 200;
    constexpr int RowsInSight = 30;
    int taken = style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    for (int column = 1; column < m_model.columnCount(); ++column) {
        // Room for any duration, since a live trace has none yet.
        QString longest = u"00.0 ms"_s;
        for (int row = 0; row < std::min(m_rows.rowCount(), RowsToMeasure); ++row) {
            const QString text = m_rows.index(row, column).data().toString();
            if (text.size() > longest.size())
                longest = text;
        }
        const Unit unit = m_model.table().columns[column].unit;
        m_view->fitColumn(column,
                          unit == Unit::Share       ? u"100.0% and a bar"_s
                              : unit == Unit::Count ? longest + u'0'
                                                    : longest);
        const bool yieldsToTimes = column == m_model.table().columnOf("block")
            || (column == m_model.table().columnOf("kind") && !m_document.trace().onlyDescribes());
        const int widest = fontMetrics().averageCharWidth() * (yieldsToTimes ? 19 : 28);
        m_view->setColumnWidth(column, std::min(m_view->columnWidth(column), widest));
        taken += m_view->isColumnHidden(column) ? 0 : m_view->columnWidth(column);
    }
    int names = 0;
    for (int row = 0; row < std::min(m_rows.rowCount(), RowsInSight); ++row)
        names = std::max(names, fontMetrics().horizontalAdvance(m_rows.rowAt(row).cells.front().text) + 10);
    m_view->setColumnWidth(0, std::clamp(width() - taken, std::clamp(names, 130, 250), std::max(names + 40, 250)));
}

// With the table as its focus proxy, the Tab key would skip the controls before it.
void LayersPanel::focusInEvent(QFocusEvent* event)
{
    m_view->setFocus(event->reason());
}

void LayersPanel::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void LayersPanel::revealSelection()
{
    const Selection& selection = m_document.selection();
    QModelIndexList whole;
    for (int row = 0; selection.layers().size() > 1 && row < m_rows.rowCount(); ++row) {
        if (std::ranges::all_of(m_rows.rowAt(row).layers, [&](LayerId layer) { return selection.isSelected(layer); }))
            whole << m_rows.index(row, 0);
    }
    const QModelIndex current = m_rows.indexOfLayer(selection.current().layer);
    m_view->reveal(whole.isEmpty() || whole.contains(current) ? current : whole.first(), whole);
}

void LayersPanel::choose()
{
    const Statistics& statistics = *m_document.statistics();
    std::vector<LayerId> layers;
    for (const QModelIndex& index : m_view->chosenRows()) {
        // The views go to the last one, which for a group is its costliest.
        std::vector<LayerId> members = m_rows.rowAt(index.row()).layers;
        std::ranges::stable_sort(members, {}, [&](LayerId each) { return statistics.layers[each].time.typical; });
        layers.insert(layers.end(), members.begin(), members.end());
    }
    m_document.selection().selectLayers(m_document.trace(), std::move(layers), this);
}

void LayersPanel::showMenu(QPoint position)
{
    QMenu* menu = newSelectionMenu(m_document, this, {Request::Show, Request::Pin, Request::Export});
    menu->addSeparator();
    menu->addActions(m_view->actions());
    menu->popup(m_view->viewport()->mapToGlobal(position));
}

void LayersPanel::copyRows(bool all)
{
    const QItemSelectionModel* selected = m_view->selectionModel();
    std::vector<int> rows;
    for (int row = 0; row < m_rows.rowCount(); ++row) {
        if (all || !selected->hasSelection() || selected->isSelected(m_rows.index(row, 0)))
            rows.push_back(row);
    }
    QGuiApplication::clipboard()->setText(m_rows.spreadsheetText(rows));
}

std::vector<ChartOffer> LayersPanel::charts()
{
    const auto options = [this] {
        return ChartOptions{.dark = Theme::current().isDark,
                            .colorMode = m_document.selection().colorMode(),
                            .network = m_document.selectedNetwork()};
    };
    return {{u"layers"_s, options}};
}

} // namespace nnscope
