// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/trend/trend.h"
#include "model/document/document.h"
#include "model/document/items/tablemodel.h"
#include "views/charts/chart.h"
#include "views/export/tab.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QTreeView;

namespace nnscope {

class ChartCanvas;

/// A whole tab that follows the times over many runs. Closing it stops the reading.
class TrendView : public Tab {
    Q_OBJECT

public:
    /// As readTrend() takes them.
    explicit TrendView(QStringList paths, QWidget* parent = nullptr);

    /// It has no trace. Its coverage gives the warm-up of all runs.
    Document& document() override { return m_document; }

    bool hasCharts() const override { return m_trend != nullptr; }
    std::vector<ChartOffer> charts() override;

    /// Null while the runs are read, and if that failed.
    const TrendPtr& trend() const { return m_trend; }
    bool isBusy() const { return m_job.isBusy(); }

    bool hasPage() const override { return false; }
    bool canReload() const override { return true; }
    void reload() override;

signals:
    void changed();
    void comparisonRequested(const Trend::Run& before, const Trend::Run& after);

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeHeader();
    QWidget* makeTable();
    void showProgress(qsizetype done, qsizetype total);
    void showTrend(TrendPtr trend, const QString& whyNone);
    void drawChart();
    void fillTable();
    std::size_t runOf(const ChartTarget& target) const;
    /// `chosen` is the first of two, while the user chooses.
    void markRuns(std::vector<std::size_t> runs, std::optional<std::size_t> chosen = {});
    void choose(const ChartTarget* target);
    void compareRuns(std::size_t before, std::size_t after);

    QStringList m_paths;
    Document m_document;
    TrendPtr m_trend;
    std::optional<std::size_t> m_chosen;
    std::vector<std::size_t> m_marked;

    QLabel* m_headline = nullptr;
    QLabel* m_hint = nullptr;
    QProgressBar* m_progress = nullptr;
    QPushButton* m_cancel = nullptr;
    ChartCanvas* m_canvas;
    TableModel m_changes;
    QTreeView* m_table = nullptr;
    BackgroundJob m_job;
};

} // namespace nnscope
