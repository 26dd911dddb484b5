// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/trend/trend.h"
#include "model/document/items/tablemodel.h"
#include "views/trend/runsview.h"

class QTreeView;

namespace nnscope {

/// A whole tab that follows the times over many runs.
class TrendView : public RunsView {
    Q_OBJECT

public:
    /// As readTrend() takes them.
    explicit TrendView(QStringList paths, QWidget* parent = nullptr);

    /// Null while the runs are read, and if that failed.
    const TrendPtr& trend() const { return m_trend; }
    bool hasCharts() const override { return m_trend != nullptr; }
    std::vector<ChartOffer> charts() override;
    bool hasPage() const override { return false; }
    void reload() override;

private:
    QString headline() const override { return m_trend->headline(); }
    QString hint(std::optional<std::size_t> chosen) const override;
    void compare(std::size_t before, std::size_t after) override;
    void showResult() override;
    QWidget* makeTable();
    void fillTable();

    QStringList m_paths;
    TrendPtr m_trend;
    TableModel m_changes;
    QTreeView* m_table = nullptr;
};

} // namespace nnscope
