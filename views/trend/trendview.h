// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/trend/trend.h"
#include "model/document/document.h"
#include "views/charts/chart.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QTreeWidget;

namespace nnscope {

class TrendCanvas;

/// A whole tab that follows the times over many runs. Closing it stops the reading.
class TrendView : public QWidget {
    Q_OBJECT

public:
    /// As readTrend() takes them.
    explicit TrendView(QStringList paths, QWidget* parent = nullptr);

    /// It has no trace. Its coverage gives the warm-up of all runs.
    Document& document() { return m_document; }

    /// Only once there is a trend.
    std::vector<ChartOffer> charts() const;

    /// Null while the runs are read, and if that failed.
    const TrendPtr& trend() const { return m_trend; }
    bool isBusy() const { return m_job.isBusy(); }

    void reload();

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
    void showHint(std::optional<std::size_t> chosen);
    void compareRuns(std::size_t before, std::size_t after);

    QStringList m_paths;
    Document m_document;
    TrendPtr m_trend;

    QLabel* m_headline = nullptr;
    QLabel* m_hint = nullptr;
    QProgressBar* m_progress = nullptr;
    QPushButton* m_cancel = nullptr;
    TrendCanvas* m_canvas;
    QTreeWidget* m_table = nullptr;
    BackgroundJob m_job;
};

} // namespace nnscope
