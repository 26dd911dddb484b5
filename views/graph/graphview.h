// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/charts/chart.h"
#include "views/graph/graphoverlay.h"
#include "views/graph/graphscene.h"

#include <QTimer>
#include <QWidget>

class QComboBox;

namespace nnscope {

class GraphCanvas;
class GraphFooter;
class GraphNotice;

/// The graph of the selected network, with its toolbar and legend. It decides what is folded, and has it laid out.
class GraphView : public QWidget {
    Q_OBJECT

public:
    explicit GraphView(Document& document, QWidget* parent = nullptr);

    std::vector<ChartOffer> charts();

    /// Replaces the colours by time or backend, or brings them back.
    void setOverlay(std::optional<GraphOverlay> overlay);

    bool isLayingOut() const { return m_isLayingOut; }

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* createToolBar();
    void followDocument();
    void followSelection(const QObject* origin);
    void updateToolBar();
    void showScene(const GraphScenePtr& scene);

    void openAfresh();
    void showLayer(Index layer, bool inFocus);
    void showHottest();
    void toggle(Index group);
    void openOnly(OpenGroups open);

    /// Calls `then` once the scene shows, which is at once if the current one will do.
    void layOut(GraphSceneRequest request, const std::function<void()>& then);
    void endLayout();
    GraphSceneRequest currentRequest() const;
    void cancelOrRetry();
    bool hasFirmFigures() const;

    Document& m_document;
    GraphCanvas* m_canvas;
    GraphNotice* m_notice;
    GraphFooter* m_footer;
    QComboBox* m_colorModes = nullptr;
    QAction* m_colorModesAction = nullptr;
    QList<QAction*> m_viewActions;
    QList<QAction*> m_foldActions;

    std::optional<GraphOverlay> m_overlay;
    Index m_network = NoIndex; ///< NoIndex while there are no layers to show.
    std::size_t m_structure = 0;
    bool m_isLayingOut = false;
    bool m_awaitsFigures = false; ///< It opened before the hottest layer was known.
    std::function<void()> m_retry;
    QTimer m_slowLayout;
    BackgroundJob m_job;
};

} // namespace nnscope
