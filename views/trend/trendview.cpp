// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/trend/trendview.h"

#include "model/analysis/compare/networkcomparison.h"
#include "model/text/format.h"
#include "views/common/icons.h"
#include "views/common/rowdelegate.h"
#include "views/common/warmupbox.h"
#include "views/common/widgettext.h"
#include "views/trend/trendcanvas.h"
#include "views/trend/trendchart.h"

#include <QDir>
#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

enum TrendColumn { TrendRun, TrendFile, TrendSubject, TrendBefore, TrendAfter, TrendRelative, TrendRemark };

/// The runs that a row lies between.
constexpr int RunsRole = Qt::UserRole;

void alignTrendFigures(QTreeWidgetItem& row)
{
    for (const int column : {TrendBefore, TrendAfter, TrendRelative})
        row.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

QTreeWidgetItem* newTrendRow(const Trend& trend, std::size_t before, std::size_t run, const QStringList& cells)
{
    auto* row = new QTreeWidgetItem(QStringList{QString::number(run + 1), trend.runs[run].title} + cells);
    row->setData(TrendRun, RunsRole, QPoint(static_cast<int>(before), static_cast<int>(run)));
    for (const int column : {TrendFile, TrendSubject, TrendRemark})
        row->setToolTip(column, plainToolTip(row->text(column)));
    alignTrendFigures(*row);
    return row;
}

std::vector<std::size_t> runsOfRow(const QTreeWidgetItem* row)
{
    const QVariant runs = row ? row->data(TrendRun, RunsRole) : QVariant();
    if (runs.isNull())
        return {};
    return {static_cast<std::size_t>(runs.toPoint().x()), static_cast<std::size_t>(runs.toPoint().y())};
}

} // namespace

TrendView::TrendView(QStringList paths, QWidget* parent)
    : QWidget(parent)
    , m_paths(std::move(paths))
    , m_canvas(new TrendCanvas)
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

    connect(m_canvas, &TrendCanvas::choosing, this, &TrendView::showHint);
    connect(m_canvas, &TrendCanvas::chosen, this, &TrendView::compareRuns);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) { showTrend(nullptr, message); });
    connect(&m_document, &Document::coverageChanged, this, &TrendView::reload);
    reload();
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
    m_table = new QTreeWidget;
    m_table->setAccessibleName(u"Lasting changes"_s);
    m_table->setHeaderLabels(
        {u"Run"_s, u"File"_s, u"What changed"_s, u"Before"_s, u"After"_s, u"Relative"_s, u"Remark"_s});
    alignTrendFigures(*m_table->headerItem());
    styleRows(*m_table);
    m_table->setRootIsDecorated(false);
    const int digit = fontMetrics().horizontalAdvance(u'0');
    m_table->header()->setDefaultSectionSize(11 * digit);
    m_table->header()->resizeSection(TrendRun, 6 * digit);
    m_table->header()->resizeSection(TrendFile, 22 * digit);
    m_table->header()->resizeSection(TrendSubject, 28 * digit);
    connect(m_table, &QTreeWidget::currentItemChanged, this,
            [this](const QTreeWidgetItem* row) { m_canvas->markRuns(runsOfRow(row)); });
    connect(m_table, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* row) {
        if (const std::vector<std::size_t> runs = runsOfRow(row); !runs.empty())
            compareRuns(runs.front(), runs.back());
    });
    return m_table;
}

std::vector<ChartOffer> TrendView::charts() const
{
    return {{ChartId::Trend, [] { return ChartOptions{.dark = Theme::current().isDark}; },
             [trend = m_trend](const StatisticsPtr&, const ChartOptions& options, const std::stop_token&) {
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
    m_canvas->markRuns({});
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
    m_table->clear();
    QList<QTreeWidgetItem*> rows;
    if (m_trend) {
        const Trend& trend = *m_trend;
        for (const Trend::ModelChange& change : trend.modelChanges)
            rows << newTrendRow(trend, change.runBefore, change.run,
                                {u"The layers"_s, {}, {}, {}, trend.remarkOn(change)});
        for (const Trend::Change& change : trend.changes) {
            rows << newTrendRow(trend, change.runBefore, change.run,
                                {trend.subjectOf(change), formatDuration(change.before), formatDuration(change.after),
                                 formatRelativeChange(change.relative()), trend.remarkOn(change)});
        }
        std::ranges::stable_sort(rows, {}, [](const QTreeWidgetItem* row) { return runsOfRow(row).back(); });
        m_table->addTopLevelItems(rows);
        for (const QString& warning : trend.warnings) {
            auto* row = new QTreeWidgetItem(m_table, {warning});
            row->setIcon(TrendRun, icon("exclamation-triangle"));
            row->setToolTip(TrendRun, plainToolTip(warning));
            row->setFirstColumnSpanned(true);
        }
    }
    m_table->setVisible(m_table->topLevelItemCount() > 0);
}

void TrendView::showHint(std::optional<std::size_t> chosen)
{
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
        m_canvas->markRuns({});
    }
    QWidget::changeEvent(event);
}

} // namespace nnscope
