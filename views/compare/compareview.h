// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedpair.h"
#include "model/analysis/compare/comparison.h"
#include "model/document/document.h"
#include "views/charts/chart.h"
#include "views/export/tab.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace nnscope {

class ChartCanvas;
class ChangesTable;
class GraphView;
class SidesPanel;

/// A whole tab that compares two sides, and shows one network at a time. Its window title names the two.
class CompareView : public Tab {
    Q_OBJECT

public:
    CompareView(Side before, Side after, QWidget* parent = nullptr);
    ~CompareView() override;

    /// Of the run after. Its selection links the parts, and its coverage gives the warm-up of both runs.
    Document& document() override { return m_document; }

    bool hasCharts() const override { return true; }
    std::vector<ChartOffer> charts() override;
    /// It has the run before as its baseline.
    std::optional<PageSource> pageSource() override;
    bool takesFiles() const override { return true; }
    void add(const QStringList& paths) override { addModel(paths.first()); }

    /// A partialNote() for each side that needs one.
    QString partialRuns() const;

    /// Matches both runs through the model in this file. If it is not theirs, a note says so and nothing else changes.
    void addModel(const QString& path);

    /// Null until the first comparison is ready, and while there is nothing to compare.
    const ComparedPairPtr& pair() const { return m_pair; }
    /// The one that pair() is part of.
    const ComparisonPtr& comparison() const { return m_shown.own; }
    bool isBusy() const { return m_document.isBusy() || m_job.isBusy() || m_joining.isBusy(); }

signals:
    /// The user wants to choose a file for addModel().
    void modelRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    /// The result of one piece of background work.
    struct Shown {
        ComparisonPtr whole;
        ComparisonPtr own; ///< The same, unless the networks were chosen against its matching.
        std::size_t runs = 0; ///< Into Pairing::pairs.
        const NetworkComparison* network = nullptr; ///< In `own`.
        ComparedPairPtr pair; ///< Null if that is on one side only.
    };

    struct Choice {
        std::optional<std::size_t> runs; ///< Unset: those with the worst verdict.
        NetworkMatch networks; ///< Absent after: the worst. Absent before: the partner.
    };

    static Shown shownOf(const ComparisonPtr& whole, const Choice& choice, const std::stop_token& stop);

    QWidget* makeHeader();
    QWidget* makeBody();
    /// `paired` is what pairSides() gives for the present sides, model and warm-up, if that is known.
    void start(const PairingPtr& paired = {});
    void showNotes();
    void showModelNote();
    void showUnused();
    void arrangeFor(const ComparedPair& pair);
    void compare(const PairingPtr& paired = {});
    void take(Shown shown);
    void showWhenDrawn();
    void showChoices();
    void showPair(ComparedPairPtr pair);
    void showMessage(const QString& message);
    ChartCanvas* makeCanvas(const QString& chart);
    void drawCharts();
    void updateOverlay();
    void followSelection();
    void pickLargestFlagged();
    void pick(Maybe<Index> change, const QObject* origin);
    void showCurrent(Maybe<Index> change, const QObject* origin);

    Side m_before;
    Side m_after;
    ModelPtr m_model;
    Document m_document;
    TracePtr m_drawn; ///< The last that the document was given.
    Choice m_choice;
    Shown m_shown;
    ComparedPairPtr m_pair;
    QString m_modelRefusal;
    Maybe<Index> m_current{}; ///< The change that is picked.

    QLabel* m_beforeTitle = nullptr;
    QLabel* m_afterTitle = nullptr;
    QComboBox* m_runs = nullptr;
    QComboBox* m_beforeNetwork = nullptr;
    QComboBox* m_afterNetwork = nullptr;
    QLabel* m_overall = nullptr;
    QLabel* m_headline = nullptr;
    QLabel* m_verdict = nullptr;
    QLabel* m_causes = nullptr;
    QLabel* m_coverage = nullptr;
    QLabel* m_warnings = nullptr;
    QLabel* m_unused = nullptr;
    QLabel* m_modelNote = nullptr;
    QPushButton* m_addModel = nullptr;
    GraphView* m_graph = nullptr;
    ChartCanvas* m_inferences = nullptr;
    ChartCanvas* m_difference = nullptr;
    ChartCanvas* m_largest = nullptr;
    ChangesTable* m_table = nullptr;
    SidesPanel* m_sides = nullptr;
    BackgroundJob m_job;
    BackgroundJob m_joining;
};

} // namespace nnscope
