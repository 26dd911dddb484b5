// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/findingspanel.h"

#include "model/text/format.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QStackedLayout>
#include <QStyledItemDelegate>
#include <QTableWidget>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

enum FindingColumn { StakeColumn, KindColumn, EvidenceColumn, NextStepColumn };

/// Wrapped rows are measured one by one, which thousands of networks would make slow.
constexpr int MostFindingRows = 200;

/// Keeps rows of several lines apart.
class RoomyDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(16, 10);
    }
};

/// The item after `current`, going round; the first if `current` is not among them.
Index stepAfter(const std::vector<Index>& items, Index current)
{
    const auto place = std::ranges::find(items, current);
    return place == items.end() || place + 1 == items.end() ? items.front() : *(place + 1);
}

} // namespace

FindingsPanel::FindingsPanel(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_pages(new QStackedLayout(this))
    , m_table(new QTableWidget(0, NextStepColumn + 1))
    , m_message(new QLabel)
{
    m_table->setAccessibleName(u"Findings"_s);
    m_table->setHorizontalHeaderLabels({u"At stake"_s, u"Kind"_s, u"Evidence"_s, u"Next step"_s});
    m_table->horizontalHeaderItem(StakeColumn)->setToolTip(u"The time that this is about, over the whole run"_s);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->setTabKeyNavigation(false);
    m_table->setShowGrid(false);
    m_table->setItemDelegate(new RoomyDelegate(m_table));
    m_table->setAlternatingRowColors(true);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->verticalHeader()->hide();
    m_table->installEventFilter(this);
    QHeaderView* header = m_table->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setHighlightSections(false);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setSectionResizeMode(EvidenceColumn, QHeaderView::Stretch);
    header->setSectionResizeMode(NextStepColumn, QHeaderView::Stretch);
    connect(header, &QHeaderView::sectionResized, m_table, &QTableView::resizeRowsToContents, Qt::QueuedConnection);

    auto* copy = new QAction(u"Copy"_s, m_table);
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    m_table->addAction(copy);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(copy, &QAction::triggered, this, &FindingsPanel::copyCurrent);

    m_message->setTextFormat(Qt::PlainText);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setWordWrap(true);
    m_message->setForegroundRole(QPalette::PlaceholderText);
    m_pages->addWidget(m_message);
    m_pages->addWidget(m_table);
    setFocusProxy(m_table);

    connect(m_table, &QTableWidget::cellClicked, this, &FindingsPanel::reveal);
    connect(&document, &Document::changed, this, &FindingsPanel::refresh);
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        showFindings({});
    });
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        showFindings({});
        m_message->setText(message);
    });
    m_message->setText(whyEmpty());
    refresh();
}

bool FindingsPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
            reveal(m_table->currentRow());
            return true;
        }
    }
    return QWidget::eventFilter(watched, event);
}

void FindingsPanel::refresh()
{
    m_job.enqueue(
        [statistics = m_document.statistics()](const std::stop_token& stop) { return findingsOf(*statistics, stop); },
        [this](std::vector<Finding> findings) { showFindings(std::move(findings)); });
}

void FindingsPanel::showFindings(std::vector<Finding> findings)
{
    m_message->setText(whyEmpty());
    if (findings == m_findings)
        return;
    const int oldRow = m_table->selectionModel()->hasSelection() ? m_table->currentRow() : -1;
    const std::vector<Finding> old = std::exchange(m_findings, std::move(findings));
    fillTable();
    m_pages->setCurrentIndex(m_findings.empty() ? 0 : 1);

    // The ranking can change while a trace grows, so the selection follows the finding and not its row.
    if (oldRow >= 0) {
        const Finding& selected = old[static_cast<std::size_t>(oldRow)];
        const auto same = std::ranges::find_if(m_findings, [&](const Finding& finding) {
            return finding.kind == selected.kind && finding.network == selected.network;
        });
        if (const auto row = static_cast<int>(same - m_findings.begin()); row != oldRow || same == m_findings.end())
            m_table->setCurrentCell(row, StakeColumn, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    if (old.size() != m_findings.size())
        emit countChanged(static_cast<int>(m_findings.size()));
}

void FindingsPanel::fillTable()
{
    const auto count = static_cast<int>(m_findings.size());
    m_table->setRowCount(std::min(count, MostFindingRows));
    m_table->horizontalHeaderItem(EvidenceColumn)
        ->setText(count > MostFindingRows ? u"Evidence (the first %1 of %2)"_s.arg(MostFindingRows).arg(count)
                                          : u"Evidence"_s);
    QFont bold = font();
    bold.setBold(true);
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const Finding& finding = m_findings[static_cast<std::size_t>(row)];
        const QStringList cells{formatDuration(finding.atStake), finding.kind, finding.evidence, finding.nextStep};
        for (int column = 0; column < cells.size(); ++column) {
            auto* item = new QTableWidgetItem(cells[column]);

            if (!finding.layers.empty() || !finding.inferences.empty())
                item->setToolTip(u"Click to select what this means, and again to step through it"_s);
            if (column == KindColumn)
                item->setFont(bold);
            m_table->setItem(row, column, item);
        }
    }
    m_table->resizeRowsToContents();
}

QString FindingsPanel::whyEmpty() const
{
    const std::vector<NetworkStatistics>& networks = m_document.statistics()->networks;
    if (std::ranges::any_of(networks, [](const NetworkStatistics& network) { return network.time.count > 0; }))
        return u"No findings: nothing stands out in %1."_s.arg(m_document.statistics()->describeCoverage());
    return u"Findings say what to fix. They appear once the figures cover a complete inference."_s;
}

void FindingsPanel::reveal(int row)
{
    if (row < 0)
        return;
    const Finding& finding = m_findings[static_cast<std::size_t>(row)];
    Selection& selection = m_document.selection();
    std::vector<Index> marked = finding.layers;
    marked.insert(marked.end(), finding.relatedLayers.begin(), finding.relatedLayers.end());
    std::ranges::sort(marked);
    selection.mark(std::move(marked));

    const Trace& trace = m_document.trace();
    const Selected& current = selection.current();
    if (!finding.inferences.empty())
        selection.select(Selected::ofInference(trace, stepAfter(finding.inferences, current.inference)), this);
    else if (!finding.layers.empty())
        selection.select(Selected::ofLayer(trace, stepAfter(finding.layers, current.layer)), this);
    else if (finding.network != NoIndex)
        selection.select(Selected::ofNetwork(finding.network), this);
}

void FindingsPanel::copyCurrent() const
{
    if (const int row = m_table->currentRow(); row >= 0) {
        const Finding& finding = m_findings[static_cast<std::size_t>(row)];
        QGuiApplication::clipboard()->setText(finding.kind + u": "_s + finding.message());
    }
}

} // namespace nnscope
