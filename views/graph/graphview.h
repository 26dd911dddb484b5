// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/charts/chart.h"
#include "views/common/graphoverlay.h"
#include "views/graph/graphscene.h"

#include <QTimer>
#include <QWidget>

namespace nnscope {

class GraphCanvas;
class GraphFooter;
class GraphNotice;
class GraphToolBar;

/// The graph with its toolbar and legend. It decides which level shows and what is folded, and has it laid out.
class GraphView : public QWidget {
    Q_OBJECT

public:
    explicit GraphView(Document& document, QWidget* parent = nullptr);

    std::vector<ChartOffer> charts();

    /// Replaces the colours by time, backend or kind, or brings them back.
    void setOverlay(std::optional<GraphOverlay> overlay);

    bool isLayingOut() const { return m_isLayingOut; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void followDocument();
    void followSelection(const QObject* origin);
    void followRequest(Request request, const QObject* origin);
    void setLevel(GraphLevel level);
    void showScene(const GraphScenePtr& scene);

    void openAfresh();
    void followRoom();
    void fit();
    void showSubject(const Selected& subject, std::vector<LayerId> layers, bool inFocus);
    std::vector<LayerId> layersToShow() const;
    Selected subjectInSight() const;
    void showHottest();
    void toggle(Index group);
    void open(Index node);
    void showMenu(Maybe<Index> node, QPoint globalPoint);

    /// Calls `then` once the scene shows.
    void layOut(GraphSceneRequest request, const std::function<void()>& then);
    void endLayout();
    GraphSceneRequest currentRequest() const;
    void cancelOrRetry();
    bool hasFirmFigures() const;

    Document& m_document;
    GraphToolBar* m_toolBar;
    GraphCanvas* m_canvas;
    GraphNotice* m_notice;
    GraphFooter* m_footer;

    std::optional<GraphOverlay> m_overlay;
    GraphLevel m_level = GraphLevel::Block;
    bool m_foldsItself = true; ///< To fit, until the user folds or unfolds anything.
    std::vector<LayerId> m_shownLayers; ///< What it then keeps open.
    Maybe<NetworkId> m_network{}; ///< Absent while there are no layers to show.
    std::size_t m_structure = 0;
    bool m_isLayingOut = false;
    bool m_awaitsFigures = false; ///< It opened before the hottest layer was known.
    GraphSceneRequest m_request; ///< Of a layout that has not succeeded yet.
    std::function<void()> m_afterLayout;
    QTimer m_slowLayout;
    BackgroundJob m_job;
};

} // namespace nnscope
