// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/trend/trendview.h"

#include "model/analysis/compare/networkcomparison.h"
#include "model/report/trendreport.h"
#include "model/text/format.h"
#include "views/charts/chartcanvas.h"
#include "views/charts/trendchart.h"
#include "views/common/rowdelegate.h"

#include <QDir>
#include <QHeaderView>
#include <QSplitter>
#include <QTreeView>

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
    : RunsView(u"Times over the runs"_s, parent)
    , m_paths(std::move(paths))
{
    const QFileInfo first(m_paths.value(0));
    const QDir folder = first.isDir() && m_paths.size() == 1 ? QDir(first.absoluteFilePath()) : first.absoluteDir();
    setWindowTitle(u"Trend of "_s + printable(folder.dirName()));
    setWindowFilePath(folder.path());

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(canvas());
    splitter->addWidget(makeTable());
    splitter->setSizes({7500, 2500});
    setBody(splitter);
    TrendView::reload();
}

QWidget* TrendView::makeTable()
{
    m_table = new QTreeView;
    m_table->setAccessibleName(u"Lasting changes"_s);
    m_table->setModel(&m_changes);
    styleRows(*m_table);
    m_table->setRootIsDecorated(false);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { mark(runsOfRow(m_changes, index)); });
    connect(m_table, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (const std::vector<std::size_t> runs = runsOfRow(m_changes, index); !runs.empty())
            compare(runs.front(), runs.back());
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
    readInto(m_trend, std::bind_front(readTrend, m_paths));
}

QString TrendView::hint(std::optional<std::size_t> chosen) const
{
    return chosen ? u"Run %1 is chosen. Choose another to compare the two, or press Escape."_s.arg(*chosen + 1)
                  : u"Click two runs to compare them, or double-click a change."_s;
}

void TrendView::showResult()
{
    fillTable();
    if (!m_trend)
        return canvas()->showMessage({});
    Chart chart = trendChart(m_trend, {.dark = Theme::current().isDark});
    chart.source.clear();
    canvas()->showChart(std::move(chart));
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

void TrendView::compare(std::size_t before, std::size_t after)
{
    for (const std::size_t run : {before, after}) {
        if (!m_trend->runs[run].time)
            return warn(u"Run %1 has no time to compare."_s.arg(run + 1));
    }
    emit comparisonRequested(m_trend->runs[before].files, m_trend->runs[after].files);
}

} // namespace nnscope
