// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/trend/rankingview.h"

#include "model/report/html.h"
#include "model/report/rankingreport.h"
#include "views/charts/chartcanvas.h"
#include "views/charts/rankingchart.h"
#include "views/common/rowdelegate.h"

#include <QHeaderView>
#include <QLabel>
#include <QScrollArea>
#include <QTreeView>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Html reasonsHtml(const Ranking& ranking)
{
    Html text;
    for (const TableRow& row : rankingReasonsTable(ranking).rows)
        text += element("p", element("b", row.cells[0].text) + element("br", {}) + Html(row.cells[1].text));
    for (const QString& note : ranking.notes + ranking.warnings.mid(0, 10))
        text += element("p", note, {{"style", u"color: "_s + Theme::current().mutedText.name()}});
    return text;
}

} // namespace

RankingView::RankingView(QStringList paths, QWidget* parent)
    : RunsView(u"Ranking"_s, parent)
    , m_paths(std::move(paths))
    , m_reasons(new QLabel)
{
    setWindowTitle(titleOfRanking(m_paths));
    m_reasons->setAccessibleName(u"Why"_s);
    m_reasons->setTextFormat(Qt::RichText);
    m_reasons->setWordWrap(true);
    m_reasons->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_reasons->setMargin(8);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    for (QWidget* part : QList<QWidget*>{canvas(), makeTable(), m_reasons})
        column->addWidget(part);
    column->addStretch(1);
    auto* scrolling = new QScrollArea;
    scrolling->setWidget(page);
    scrolling->setWidgetResizable(true);
    scrolling->setFrameShape(QFrame::NoFrame);
    scrolling->setFocusPolicy(Qt::NoFocus);
    page->setBackgroundRole(QPalette::Base);
    setBody(scrolling);
    RankingView::reload();
}

QWidget* RankingView::makeTable()
{
    m_table = new QTreeView;
    m_table->setAccessibleName(u"Ranked sides"_s);
    m_table->setModel(&m_rows);
    styleRows(*m_table);
    m_table->setRootIsDecorated(false);
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    m_table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_table, &QTreeView::clicked, this, [this](const QModelIndex& index) { choose(index.row()); });
    connect(m_table, &QTreeView::activated, this, [this](const QModelIndex& index) {
        mark({});
        if (const RankedSide& side = m_ranking->sides[index.row()]; side.isRanked())
            emit openRequested(side.middleRun);
    });
    return m_table;
}

std::vector<ChartOffer> RankingView::charts()
{
    return {{u"ranking"_s, [] { return ChartOptions{.dark = Theme::current().isDark}; },
             [ranking = m_ranking](const ChartSource&, const ChartOptions& options, const std::stop_token&) {
                 return rankingChart(ranking, options);
             }}};
}

std::optional<PageSource> RankingView::pageSource()
{
    return m_ranking ? std::optional(PageSource{.title = windowTitle(), .paths = {u"ranking"_s}, .ranking = m_ranking})
                     : std::nullopt;
}

void RankingView::reload()
{
    readInto(m_ranking,
             [paths = m_paths](const Coverage& coverage, const std::stop_token& stop, const RunProgress& progress) {
                 return readRanking(paths, coverage, {}, stop, progress);
             });
}

QString RankingView::hint(std::optional<std::size_t> chosen) const
{
    return chosen
        ? u"%1 is chosen. Choose another to compare the two, or press Escape."_s.arg(m_ranking->sides[*chosen].title)
        : u"Click two rows to compare them, or double-click one in the table to open it."_s;
}

void RankingView::compare(std::size_t before, std::size_t after)
{
    for (const std::size_t place : {before, after}) {
        if (!m_ranking->sides[place].isRanked())
            return warn(u"%1 has no run to compare."_s.arg(m_ranking->sides[place].title));
    }
    emit comparisonRequested({m_ranking->sides[before].path}, {m_ranking->sides[after].path});
}

void RankingView::showResult()
{
    m_rows.setTable(m_ranking ? rankingTable(*m_ranking) : Table());
    m_table->setVisible(m_ranking != nullptr);
    m_reasons->setText(m_ranking ? reasonsHtml(*m_ranking).markup() : QString());
    if (m_ranking)
        canvas()->showChart(rankingChart(m_ranking, {.dark = Theme::current().isDark}));
    else
        canvas()->showMessage({});
}

} // namespace nnscope
