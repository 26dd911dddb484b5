// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/charts/chart.h"
#include "views/timeline/rowkey.h"

#include <QWidget>

class QAction;
class QScrollBar;

namespace nnscope {

class TimelineNavigator;
class TimelinePlot;
class TimelineToolBar;

/// The timeline with its toolbar, inference strip and counter tracks.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    explicit TimelineView(Document& document, QWidget* parent = nullptr);

    /// For the window's menus, separators included. Their keys work while the view has the focus.
    QList<QAction*> commands() const { return actions(); }
    std::vector<ChartOffer> charts();

    Arrangement arrangement() const;
    void setArrangement(Arrangement arrangement);

    /// On the trace's own clock.
    TimeRange visibleRange() const;

    /// The range is kept inside the trace, and at least 10 ns long.
    void setVisibleRange(TimeRange range);

    /// Whether the user has left the place where the run opened.
    bool hasMoved() const;

    const RowChoices& rowChoices() const;
    void setRowChoices(RowChoices choices);

signals:
    /// The range or the choice of rows may have changed.
    void moved();

private:
    QAction* addCommand(const QString& text, const QString& shortText, const QKeySequence& key,
                        const std::function<void()>& run);
    void addCommands();
    void showState();
    void answer(Request request, const QObject* origin);
    void addNote();
    const NetworkStatistics* networkFigures() const;

    Document& m_document;
    TimelineNavigator* m_navigator;
    TimelineToolBar* m_toolBar;
    TimelinePlot* m_plot;
    QScrollBar* m_scrollBar;
    QAction* m_byThread = nullptr;
    QAction* m_byLayer = nullptr;
    QAction* m_zoomIn = nullptr;
    QAction* m_zoomOut = nullptr;
    QAction* m_fit = nullptr;
    QAction* m_everything = nullptr;
    QAction* m_measure = nullptr;
    QAction* m_slowest = nullptr;
    QAction* m_typical = nullptr;
    QAction* m_previous = nullptr;
    QAction* m_next = nullptr;
    QAction* m_filter = nullptr;
    QAction* m_follow = nullptr;
    QAction* m_note = nullptr;
    QAction* m_pin = nullptr;
    QAction* m_hide = nullptr;
    QAction* m_showHidden = nullptr;
};

} // namespace nnscope
