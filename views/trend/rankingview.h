// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/ranking.h"
#include "model/document/items/tablemodel.h"
#include "views/trend/runsview.h"

class QTreeView;

namespace nnscope {

/// A whole tab that ranks several sides.
class RankingView : public RunsView {
    Q_OBJECT

public:
    /// As readRanking() takes them.
    explicit RankingView(QStringList paths, QWidget* parent = nullptr);

    /// Null while the runs are read, and if that failed.
    const RankingPtr& ranking() const { return m_ranking; }
    bool hasCharts() const override { return m_ranking != nullptr; }
    std::vector<ChartOffer> charts() override;
    std::optional<PageSource> pageSource() override;
    void reload() override;

signals:
    void openRequested(const QStringList& files);

private:
    QString headline() const override { return m_ranking->headline(); }
    QString hint(std::optional<std::size_t> chosen) const override;
    void compare(std::size_t before, std::size_t after) override;
    void showResult() override;
    QWidget* makeTable();

    QStringList m_paths;
    RankingPtr m_ranking;
    TableModel m_rows;
    QTreeView* m_table = nullptr;
    QLabel* m_reasons;
};

} // namespace nnscope
