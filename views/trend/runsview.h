// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/run.h"
#include "model/document/document.h"
#include "views/export/tab.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace nnscope {

class ChartCanvas;

/// What the tabs about many runs share: they read in the background, and two targets of their chart open a comparison.
/// Closing one stops the reading.
class RunsView : public Tab {
    Q_OBJECT

public:
    /// It has no trace. Its coverage gives the warm-up of all runs.
    Document& document() override { return m_document; }
    bool isBusy() const { return m_job.isBusy(); }
    bool canReload() const override { return true; }

signals:
    void changed();

    /// Each side is the files of a run, or a folder of runs.
    void comparisonRequested(const QStringList& before, const QStringList& after);

protected:
    RunsView(const QString& chartName, QWidget* parent);

    /// Puts it under the header. The canvas must be in it.
    void setBody(QWidget* body);
    ChartCanvas* canvas() const { return m_canvas; }

    /// Runs `read(coverage, stop, progress)` in the background, and keeps what it returns in `result`.
    template <typename Read, typename Result>
    void readInto(Result& result, Read read)
    {
        const RunProgress progress = [this](qsizetype done, qsizetype total) {
            QMetaObject::invokeMethod(this, [this, done, total] { showProgress(done, total); });
        };
        m_job.restart([read, progress, coverage = m_document.coverage()](
                          const std::stop_token& stop) { return read(coverage, stop, progress); },
                      [this, &result](Result value) {
                          result = std::move(value);
                          showOutcome({});
                      });
        result = {};
        showReading();
    }

    /// `chosen` is the first of two, while the user chooses.
    void mark(std::vector<std::size_t> targets, std::optional<std::size_t> chosen = {});
    void choose(std::optional<std::size_t> target);
    void warn(const QString& text);

    virtual QString headline() const = 0;
    virtual QString hint(std::optional<std::size_t> chosen) const = 0;
    virtual void compare(std::size_t before, std::size_t after) = 0;

    /// Also while there is no result, and after a change of theme.
    virtual void showResult() = 0;

    void changeEvent(QEvent* event) override;

private:
    QWidget* makeHeader();
    void showReading();
    void showProgress(qsizetype done, qsizetype total);
    void showOutcome(const QString& whyNone);
    std::optional<std::size_t> placeOf(const ChartTarget* target) const;

    Document m_document;
    std::optional<std::size_t> m_chosen;
    std::vector<std::size_t> m_marked;
    QLabel* m_headline = nullptr;
    QLabel* m_hint = nullptr;
    QProgressBar* m_progress = nullptr;
    QPushButton* m_cancel = nullptr;
    ChartCanvas* m_canvas;
    BackgroundJob m_job;
};

} // namespace nnscope
