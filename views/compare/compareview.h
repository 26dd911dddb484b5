// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/comparedpair.h"
#include "model/document/document.h"
#include "views/charts/chart.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace nnscope {

class ChangeCanvas;
class ChangesTable;
class GraphView;

/// A whole tab that sets a network of one run against a network of another. Its window title names the two.
class CompareView : public QWidget {
    Q_OBJECT

public:
    struct Run {
        TracePtr trace;
        QString title;
        QString whyPartial;
        QStringList files{};
        RunSetPtr runs{}; ///< For a folder. The trace is then that of its typical run.
    };

    CompareView(Run before, Run after, QWidget* parent = nullptr);
    ~CompareView() override;

    /// Of the run after. Its selection links the parts, and its coverage gives the warm-up of both runs.
    Document& document() { return m_document; }

    std::vector<ChartOffer> charts();

    /// A partialNote() for each side that needs one.
    QString partialRuns() const;

    /// All that both sides were read from.
    QStringList files() const;

    /// Matches both runs through the model in this file. If it is not theirs, a note says so and nothing else changes.
    void addModel(const QString& path);

    /// Null until the first comparison is ready, and while there is nothing to compare.
    const ComparedPairPtr& pair() const { return m_pair; }
    bool isBusy() const { return m_document.isBusy() || m_job.isBusy() || m_joining.isBusy(); }

signals:
    /// The user wants to choose a file for addModel().
    void modelRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeHeader();
    QWidget* makeBody();
    void start();
    void showModelNote();
    void showUnused();
    void arrangeFor(const ComparedPair& pair);
    void compare();
    void showPair(ComparedPairPtr pair);
    void showMessage(const QString& message);
    void updateOverlay();
    void followSelection();
    void pickLargestFlagged();
    void pick(Index change, const QObject* origin);
    void showCurrent(Index change, const QObject* origin);

    Run m_before;
    Run m_after;
    Document m_document;
    StatisticsPtr m_beforeFigures; ///< Kept, so that choosing another network does not walk the run again.
    Index m_chosenBefore = NoIndex; ///< NoIndex: the match of the network after.
    ComparedPairPtr m_pair;
    QString m_modelRefusal;

    QLabel* m_beforeTitle = nullptr;
    QLabel* m_afterTitle = nullptr;
    QComboBox* m_beforeNetwork = nullptr;
    QComboBox* m_afterNetwork = nullptr;
    QLabel* m_headline = nullptr;
    QLabel* m_verdict = nullptr;
    QLabel* m_causes = nullptr;
    QLabel* m_notes = nullptr;
    QLabel* m_unused = nullptr;
    QLabel* m_modelNote = nullptr;
    QPushButton* m_addModel = nullptr;
    GraphView* m_graph = nullptr;
    ChangeCanvas* m_inferences = nullptr;
    ChangeCanvas* m_difference = nullptr;
    ChangeCanvas* m_largest = nullptr;
    ChangesTable* m_table = nullptr;
    BackgroundJob m_job;
    BackgroundJob m_joining;
};

} // namespace nnscope
