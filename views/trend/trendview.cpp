// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/trend/trendview.h"

#include "model/analysis/compare/networkcomparison.h"
#include "model/report/trendreport.h"
#include "model/text/format.h"
#include "views/charts/chartcanvas.h"
#include "views/charts/trendchart.h"
#include "views/common/rowdelegate.h"
#include "views/common/warmupbox.h"
#include "views/common/widgettext.h"

#include <QDir>
#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSplitter>
#include <QToolTip>
#include <QTreeView>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Those that the row lies between; none for a warning.
std::vector<std::size_t> runsOfRow(const TableModel& model, const QModelIndex& index)
{
    std::vector<std::size_t> runs;
    for (const char* key : {"run_before", "run"}) {
        if (const Cell cell = index.isValid() ? model.rowAt(index.row()).cells[model.table().columnOf(key)] : Cell();
            cell.hasNumber())
            runs.push_back(static_cast<std::size_t>(cell.number) - 1);
    }
    return runs;
}

} // namespace

TrendView::TrendView(QStringList paths, QWidget* parent)
    : Tab(parent)
    , m_paths(std::move(paths))
    , m_canvas(new ChartCanvas(u"Times over the runs"_s, [this](const ChartTarget& target) {
        return runOf(target) == m_chosen || std::ranges::count(m_marked, runOf(target)) > 0;
    }))
{
    const QFileInfo first(m_paths.value(0));
    const QDir folder = first.isDir() && m_paths.size() == 1 ? QDir(first.absoluteFilePath()) : first.absoluteDir();
    setWindowTitle(u"Trend of "_s + printable(folder.dirName()));
    setWindowFilePath(folder.path());

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_canvas);
    splitter->addWidget(makeTable());
    splitter->setSizes({7500, 2500});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader());
    layout->addWidget(splitter, 1);
    setFocusProxy(m_canvas);

    connect(m_canvas, &ChartCanvas::clicked, this, &TrendView::choose);
    connect(m_canvas, &ChartCanvas::activated, this, &TrendView::choose);
    connect(m_canvas, &ChartCanvas::stepped, this, [this](const ChartTarget* target) {
        markRuns({runOf(*target)}, m_chosen);
        QToolTip::showText(m_canvas->mapToGlobal(target->area.center().toPoint()), plainToolTip(target->description),
                           m_canvas);
    });
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) { showTrend(nullptr, message); });
    connect(&m_document, &Document::coverageChanged, this, &TrendView::reload);
    TrendView::reload();
}

QWidget* TrendView::makeHeader()
{
    m_headline = newHeading({}, 1.25);
    m_headline->setWordWrap(true);
    m_hint = newPlainLabel();
    m_hint->setWordWrap(true);
    m_progress = new QProgressBar;
    m_progress->setAccessibleName(u"Runs read"_s);
    m_progress->setFormat(u"%v of %m"_s);
    m_cancel = new QPushButton(u"Cancel"_s);
    auto* warmUp = new WarmUpBox(m_document);
    auto* warmUpLabel = new QLabel(u"Warm-up"_s);
    warmUpLabel->setBuddy(warmUp);
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        m_job.cancel();
        showTrend(nullptr, u"Reading was cancelled. F5 begins again."_s);
    });

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(m_headline, 1);
    for (QWidget* widget : QList<QWidget*>{m_progress, m_cancel, warmUpLabel, warmUp})
        row->addWidget(widget);
    auto* header = new QWidget;
    auto* layout = new QVBoxLayout(header);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(3);
    layout->addLayout(row);
    layout->addWidget(m_hint);
    return header;
}

QWidget* TrendView::makeTable()
{
    m_table = new QTreeView;
    m_table->setAccessibleName(u"Lasting changes"_s);
    m_table->setModel(&m_changes);
    styleRows(*m_table);
    m_table->setRootIsDecorated(false);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { markRuns(runsOfRow(m_changes, index)); });
    connect(m_table, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (const std::vector<std::size_t> runs = runsOfRow(m_changes, index); !runs.empty())
            compareRuns(runs.front(), runs.back());
    });
    return m_table;
}

std::vector<ChartOffer> TrendView::charts()
{
    return {{u"trend"_s, [] { return ChartOptions{.dark = Theme::current().isDark}; },
             [trend = m_trend](const ChartSource&, const ChartOptions& options, const std::stop_token&) {
                 return trendChart(trend, options);
             }}};
}

void TrendView::reload()
{
    m_job.restart(
        [this, paths = m_paths, coverage = m_document.coverage()](const std::stop_token& stop) {
            return readTrend(paths, coverage, stop, [this](qsizetype done, qsizetype total) {
                QMetaObject::invokeMethod(this, [this, done, total] { showProgress(done, total); });
            });
        },
        [this](TrendPtr trend) { showTrend(std::move(trend), {}); });
    showTrend(nullptr, u"Reading the runs…"_s);
    showProgress(0, 0);
    m_progress->show();
    m_cancel->show();
}

void TrendView::showProgress(qsizetype done, qsizetype total)
{
    m_progress->setMaximum(static_cast<int>(total));
    m_progress->setValue(static_cast<int>(done));
}

void TrendView::showTrend(TrendPtr trend, const QString& whyNone)
{
    m_trend = std::move(trend);
    m_progress->hide();
    m_cancel->hide();
    m_headline->setText(m_trend ? m_trend->headline() : printable(whyNone));
    drawChart();
    fillTable();
    markRuns({});
    emit changed();
}

void TrendView::drawChart()
{
    if (!m_trend)
        return m_canvas->showMessage({});
    Chart chart = trendChart(m_trend, {.dark = Theme::current().isDark});
    chart.source.clear();
    m_canvas->showChart(std::move(chart));
}

void TrendView::fillTable()
{
    Table table = m_trend ? trendChangesTable(*m_trend) : Table();
    const int changes = static_cast<int>(table.rows.size());
    for (const QString& warning : m_trend ? m_trend->warnings : QStringList())
        table.rows.emplace_back(TableRow{{u"Warning: "_s + warning}}).cells.resize(table.columns.size());
    m_changes.setTable(std::move(table));
    for (int row = changes; row < m_changes.rowCount(); ++row)
        m_table->setFirstColumnSpanned(row, {}, true);
    const int digit = fontMetrics().horizontalAdvance(u'0');
    for (int column = 0; const Heading& heading : m_changes.table().columns) {
        m_table->setColumnWidth(column, (heading.isFigure() ? 11 : 26) * digit);
        m_table->setColumnHidden(column++, (heading.places & InWindow) == 0);
    }
    m_table->setVisible(m_changes.rowCount() > 0);
}

std::size_t TrendView::runOf(const ChartTarget& target) const
{
    return static_cast<std::size_t>(&target - m_canvas->targets().data());
}

void TrendView::choose(const ChartTarget* target)
{
    if (!target || m_chosen == runOf(*target))
        return markRuns({});
    const std::size_t run = runOf(*target);
    const std::optional<std::size_t> first = m_chosen;
    if (!first)
        return markRuns({run}, run);
    markRuns({*first, run});
    compareRuns(std::min(*first, run), std::max(*first, run));
}

void TrendView::markRuns(std::vector<std::size_t> runs, std::optional<std::size_t> chosen)
{
    m_marked = std::move(runs);
    m_chosen = chosen;
    m_canvas->update();
    m_hint->setVisible(m_trend != nullptr);
    showNote(*m_hint,
             chosen ? u"Run %1 is chosen. Choose another to compare the two, or press Escape."_s.arg(*chosen + 1)
                    : u"Click two runs to compare them, or double-click a change."_s,
             false);
}

void TrendView::compareRuns(std::size_t before, std::size_t after)
{
    for (const std::size_t run : {before, after}) {
        if (!m_trend->runs[run].time)
            return showNote(*m_hint, u"Run %1 has no time to compare."_s.arg(run + 1), true);
    }
    emit comparisonRequested(m_trend->runs[before], m_trend->runs[after]);
}

void TrendView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        drawChart();
        markRuns({});
    }
    QWidget::changeEvent(event);
}

} // namespace nnscope
