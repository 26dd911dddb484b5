// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/export/charttable.h"

#include <QMainWindow>

namespace nnscope {

class GraphView;
class Inspector;
class LayersPanel;
class SearchBar;
class TimelineView;

/// The views of one document, in their docks. It starts out arranged as the last one was left.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    enum Panel { GraphPanel, InspectorPanel, LayersTab, StructureTab, FindingsTab, ProblemsTab };

    explicit Workspace(Document& document, QWidget* parent = nullptr);

    TimelineView& timeline() const { return *m_timeline; }
    SearchBar& searchBar() const { return *m_search; }

    /// Those of the view that has the focus come first.
    std::vector<ChartOffer> charts() const;

    /// Shows the panel and gives it the focus.
    void activate(Panel panel);

    void resetLayout();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void childEvent(QChildEvent* event) override;

private:
    QDockWidget* addPanel(const QString& title, QWidget* panel);

    Document& m_document;
    TimelineView* m_timeline;
    GraphView* m_graph;
    LayersPanel* m_layers;
    Inspector* m_inspector;
    SearchBar* m_search;
    QList<QDockWidget*> m_docks; ///< By Panel.
    bool m_isLaidOut = false;
};

} // namespace nnscope
