// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/window/placekeeper.h"
#include "model/document/document.h"
#include "views/export/charttable.h"

#include <QMainWindow>

#include <map>

class QToolButton;

namespace nnscope {

class ChartsPanel;
class GraphView;
class Inspector;
class LayersPanel;
class SearchBar;
class TimelineView;

/// The views of one document, in their docks. It starts out arranged as the last one was left.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    enum Panel { GraphPanel, InspectorPanel, LayersTab, StructureTab, FindingsTab, ProblemsTab, ChartsTab };

    explicit Workspace(Document& document, QWidget* parent = nullptr);

    TimelineView& timeline() const { return *m_timeline; }
    SearchBar& searchBar() const { return *m_search; }

    /// Those of the view that has the focus come first.
    std::vector<ChartOffer> charts() const;

    /// Shows the panel and gives it the focus.
    void activate(Panel panel);

    void activateTimeline();
    void resetLayout();

    /// Gives the view that has the focus all the room, or puts the others back.
    void toggleEnlarged();

signals:
    /// As FindingsPanel has it.
    void trialRequested(const QStringList& variations);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void childEvent(QChildEvent* event) override;

private:
    void addPanel(const QString& title, QWidget* panel);

    void restoreLayout(const QByteArray& state);
    void showCount(Panel panel, int count);
    void hideIfEmpty(Panel panel);
    void hideEmptyTabs();
    void chooseColors();
    void endEnlarged();
    void fitToContents();
    void focusClickedTab(int tab);

    Document& m_document;
    TimelineView* m_timeline;
    GraphView* m_graph;
    LayersPanel* m_layers;
    Inspector* m_inspector;
    ChartsPanel* m_charts;
    SearchBar* m_search;
    QToolButton* m_enlarge;
    PlaceKeeper m_place{m_document, *m_timeline};
    QList<QDockWidget*> m_docks; ///< By Panel.
    QByteArray m_beforeEnlarged; ///< The layout to go back to. Empty while no view is enlarged.
    QByteArray m_withTimeline; ///< The usual layout, while the input has no timeline and the docks have its room.
    std::map<Panel, bool> m_isEmpty; ///< Of the tabs that come and go with their rows.
    std::optional<ColorMode> m_ownColorMode; ///< Unset once the user has chosen.
    bool m_isLaidOut = false;
};

} // namespace nnscope
