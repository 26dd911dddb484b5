// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphview.h"

#include "model/analysis/work.h"
#include "views/common/icons.h"
#include "views/common/selectionmenu.h"
#include "views/graph/graphcanvas.h"
#include "views/graph/graphchart.h"
#include "views/graph/graphfitting.h"
#include "views/graph/graphfooter.h"
#include "views/graph/graphnotice.h"
#include "views/graph/graphtext.h"
#include "views/graph/graphtoolbar.h"

#include <QEvent>
#include <QMenu>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

GraphView::GraphView(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_toolBar(new GraphToolBar(this))
    , m_canvas(new GraphCanvas(document, this))
    , m_notice(new GraphNotice(m_canvas))
    , m_footer(new GraphFooter(this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_toolBar);
    layout->addWidget(m_canvas, 1);
    layout->addWidget(m_footer);
    setFocusProxy(m_canvas);

    // Most layouts are over before a notice could be read.
    m_slowLayout.setSingleShot(true);
    m_slowLayout.setInterval(400);
    connect(&m_slowLayout, &QTimer::timeout, this,
            [this] { m_notice->showMessage(u"Laying out the graph…"_s, u"Cancel"_s); });
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        endLayout();
        m_notice->showMessage(message, u"Try Again"_s);
    });
    connect(m_notice, &GraphNotice::clicked, this, &GraphView::cancelOrRetry);
    connect(m_canvas, &GraphCanvas::toggleRequested, this, &GraphView::toggle);
    connect(m_canvas, &GraphCanvas::hottestRequested, this, &GraphView::showHottest);
    connect(m_canvas, &GraphCanvas::openRequested, this, &GraphView::open);
    connect(m_canvas, &GraphCanvas::levelRequested, this, &GraphView::setLevel);
    connect(m_canvas, &GraphCanvas::menuRequested, this, &GraphView::showMenu);
    connect(m_toolBar, &GraphToolBar::levelChosen, this, &GraphView::setLevel);
    connect(m_toolBar, &GraphToolBar::fitRequested, this, &GraphView::fit);
    connect(m_canvas, &GraphCanvas::fitRequested, this, &GraphView::fit);
    connect(m_canvas, &GraphCanvas::resized, this, &GraphView::followRoom);

    const Selection* selection = &document.selection();
    connect(&document, &Document::replaced, this, &GraphView::followDocument);
    connect(&document, &Document::changed, this, &GraphView::followDocument);
    connect(&document, &Document::rangeSumsChanged, this, [this] { showScene(m_canvas->scene()); });
    connect(selection, &Selection::networkChanged, this, &GraphView::followDocument);
    connect(selection, &Selection::colorModeChanged, this, &GraphView::followDocument);
    connect(selection, &Selection::changed, this, &GraphView::followSelection);
    connect(selection, &Selection::requested, this, &GraphView::followRequest);
    followDocument();
}

std::vector<ChartOffer> GraphView::charts()
{
    const auto currentOptions = [this] {
        ChartOptions options;
        options.dark = Theme::current().isDark;
        options.colorMode = m_document.selection().colorMode();
        options.level = m_level;
        options.network = m_level == GraphLevel::Network ? std::nullopt : m_network;
        if (m_document.selection().layers().size() == 1)
            options.layer = m_document.selection().current().layer;
        return options;
    };
    const auto makerOf = [this](Maybe<Index> part) -> ChartMaker {
        return [scene = m_canvas->scene(), structure = m_structure, overlay = m_overlay,
                part](const ChartSource& source, const ChartOptions& options, const std::stop_token& stop) {
            // The trace may have changed since the offer was made.
            const Trace& trace = *source.statistics->trace;
            const bool sceneApplies = scene && scene->groups->network.isIn(trace.networks)
                && structureHash(trace, *scene->groups->network) == structure;
            return graphChartAsIn({sceneApplies ? scene : nullptr, part, overlay}, source.statistics, options, stop);
        };
    };
    std::vector<ChartOffer> offers{{u"graph"_s, currentOptions, makerOf(std::nullopt)}};
    if (const GraphScenePtr& scene = m_canvas->scene()) {
        const Maybe<Index> part = scene->groups->groupWith(m_document.selection().layers());
        if (part && !scene->groups->groups[*part].isImplied)
            offers.push_back(
                {u"graph"_s, currentOptions, makerOf(part), u"Graph of "_s + scene->groups->groups[*part].name});
    }
    return offers;
}

void GraphView::setOverlay(std::optional<GraphOverlay> overlay)
{
    // Captions need more room than figures.
    if (overlay.has_value() != m_overlay.has_value()) {
        m_level = GraphLevel::Block;
        m_structure = 0;
    }
    m_overlay = std::move(overlay);
    followDocument();
}

void GraphView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        followDocument();
    QWidget::changeEvent(event);
}

void GraphView::followDocument()
{
    const Trace& trace = m_document.trace();
    const NetworkId wanted = m_document.selection().network();
    const bool exists = wanted < trace.networks.size();
    m_network = exists && !trace.networks[wanted].layers.empty() ? wanted : Maybe<NetworkId>();
    const bool isEmpty = m_level == GraphLevel::Network ? trace.networks.empty() : !m_network;

    const std::size_t structure = isEmpty ? 0 : sceneHash(trace, m_level, m_network.valueOr(NetworkId(0)));
    const bool isAnother = std::exchange(m_structure, structure) != structure;
    showScene(isAnother ? nullptr : m_canvas->scene());
    if (isEmpty) {
        endLayout();
        m_notice->showMessage(exists ? whyNoGraph(trace)
                                     : u"The graph appears here once the input describes a network."_s);
    } else if (isAnother || (m_awaitsFigures && hasFirmFigures())) {
        openAfresh();
    }
}

void GraphView::followSelection(const QObject* origin)
{
    const Selected& selected = m_document.selection().current();
    const bool showsNetworks = m_level == GraphLevel::Network;
    if (showsNetworks ? !selected.network : !selected.layer)
        return;
    m_awaitsFigures = false;
    if (origin != m_canvas && (showsNetworks || selected.network == m_network))
        showSubject(selected, layersToShow(), !m_canvas->scene());
}

void GraphView::followRequest(Request request, const QObject* origin)
{
    if (request == Request::Zoom && origin == this) {
        m_canvas->zoomToSelection();
    } else if (request == Request::Show && origin != this && m_canvas->scene()) {
        GraphSceneRequest wanted = currentRequest();
        wanted.shownLayers = m_shownLayers = m_document.selection().layers();
        layOut(std::move(wanted), [this] { m_canvas->zoomToSelection(); });
    }
}

void GraphView::setLevel(GraphLevel level)
{
    if (m_overlay && (level == GraphLevel::Network || level == GraphLevel::Workload))
        return;
    const Selected subject = subjectInSight();
    const bool hasOtherNodes = (std::exchange(m_level, level) == GraphLevel::Network) != (level == GraphLevel::Network);
    m_foldsItself = true;
    m_shownLayers = layersToShow();
    if (hasOtherNodes || !m_canvas->scene()) {
        m_structure = 0;
        return followDocument();
    }
    m_toolBar->showState(m_level, m_overlay.has_value());
    GraphSceneRequest request = currentRequest();
    request.open.reset();
    request.toggledLayers.clear();
    layOut(std::move(request), [this, subject] { m_canvas->focusOn(subject); });
}

void GraphView::fit()
{
    if (m_level == GraphLevel::Block)
        setLevel(m_level);
    else
        m_canvas->fitAll();
}

void GraphView::followRoom()
{
    if (m_level == GraphLevel::Network || (!m_canvas->scene() && !m_isLayingOut))
        return;
    if (m_isLayingOut)
        return layOut(m_request, std::function(m_afterLayout));
    layOut(currentRequest(), [this, subject = subjectInSight()] { m_canvas->focusOn(subject); });
}

/// A selected group, or else the foremost of the selected layers.
std::vector<LayerId> GraphView::layersToShow() const
{
    const Selection& selection = m_document.selection();
    if (!m_network || selection.current().network != m_network)
        return {};
    return m_document.statistics()->groupsOf(*m_network).groupWith(selection.layers())
        ? selection.layers()
        : presentOf<LayerId>({selection.current().layer});
}

/// What is selected if the scene has it, and else what the view opened on, or has in its middle.
Selected GraphView::subjectInSight() const
{
    const GraphScenePtr& scene = m_canvas->scene();
    const Selected& selected = m_document.selection().current();
    if (!scene)
        return selected;
    const Maybe<Index> node = m_canvas->currentNode();
    if (!node && scene->level == GraphLevel::Block && m_foldsItself)
        return {.layer = hottestGraphLayer(*m_document.statistics(), *m_network)};
    if (!node)
        return scene->subjectOf(scene->nodeNearest(m_canvas->camera().center()));
    return node == scene->nodeOf(selected) ? selected : scene->subjectOf(*node);
}

void GraphView::showScene(const GraphScenePtr& scene)
{
    const ColorMode mode = m_document.selection().colorMode();
    m_canvas->setScene(scene,
                       scene ? makeGraphLooks(*scene, m_document.statistics(), mode, Theme::current(), m_overlay,
                                              m_document.rangeSums())
                             : GraphLooks());
    if (scene)
        m_footer->setContent(m_canvas->looks().legend, graphCaveats(*scene, m_canvas->looks()));
    else
        m_footer->setContent({}, {});
    m_toolBar->showState(m_level, m_overlay.has_value());
}

void GraphView::openAfresh()
{
    m_foldsItself = true;
    if (m_level == GraphLevel::Network)
        return showSubject(Selected::ofNetwork(m_document.selection().network()), {}, true);
    const std::vector<LayerId> layers = layersToShow();
    showSubject({.layer = layers.empty() ? hottestGraphLayer(*m_document.statistics(), *m_network) : layers.front()},
                layers, true);
    m_awaitsFigures = layers.empty() && !hasFirmFigures();
}

void GraphView::showSubject(const Selected& subject, std::vector<LayerId> layers, bool inFocus)
{
    const GraphScenePtr before = m_canvas->scene();
    GraphSceneRequest request = currentRequest();
    request.shownLayers = layers;
    // What is already in the picture does not change the folding.
    if (!inFocus && before && !m_isLayingOut
        && (m_level == GraphLevel::Network || openGroupsOf(request) == before->open))
        return m_canvas->reveal(subject);
    m_shownLayers = std::move(layers);
    layOut(std::move(request), [this, subject, inFocus] {
        if (inFocus || m_level == GraphLevel::Block)
            m_canvas->focusOn(subject);
        else
            m_canvas->reveal(subject);
    });
}

void GraphView::showHottest()
{
    if (m_level == GraphLevel::Network)
        return;
    const Selected hottest =
        Selected::ofLayer(m_document.trace(), hottestGraphLayer(*m_document.statistics(), *m_network));
    m_document.selection().select(hottest, m_canvas);
    showSubject(hottest, layersToShow(), true);
}

void GraphView::open(Index node)
{
    const GraphScenePtr scene = m_canvas->scene();
    const Selected subject = scene->subjectOf(node);
    if (scene->level == GraphLevel::Network) {
        if (m_document.selection().current().network != subject.network)
            m_document.selection().select(subject, m_canvas);
        setLevel(GraphLevel::Block);
        return;
    }
    m_foldsItself = false;
    GraphSceneRequest request = currentRequest();
    if (request.toggledLayers.erase(*subject.layer) == 0)
        request.toggledLayers.insert(*subject.layer);
    const QPointF anchor = m_canvas->camera().transform().map(scene->layout.nodes[node].topRight());
    layOut(std::move(request), [this, subject, anchor] { m_canvas->holdLayerAt(subject.layer, anchor); });
}

void GraphView::showMenu(Maybe<Index> node, QPoint globalPoint)
{
    using enum Request;
    // A comparison, which is what has an overlay, has no other views to ask.
    QMenu* menu = m_overlay ? newSelectionMenu(m_document, this, {Zoom})
        : !node             ? newSelectionMenu(m_document, this, {Export})
                            : newSelectionMenu(m_document, this, {Zoom, Show, Pin, Export});
    menu->addSeparator();
    const GraphScenePtr scene = m_canvas->scene();
    const auto add = [&](const char* picture, const QString& text, const std::function<void()>& run) {
        // A live run can bring another scene while the menu is open.
        menu->addAction(icon(picture), text, this, [this, scene, run] {
            if (scene == m_canvas->scene())
                run();
        });
    };
    if (node) {
        const FoldedGraph::Node& source = scene->graph.nodes[*node];
        const auto openNode = [this, node] { open(*node); };
        if (source.group)
            add("arrows-expand", u"&Unfold"_s, [this, group = *source.group] { toggle(group); });
        else if (!scene->contents[*node].workloads.empty())
            add("arrows-collapse", u"Hide Its &Workloads"_s, openNode);
        else if (scene->contents[*node].opens)
            add("arrows-expand", !source.layer ? u"Show Its &Layers"_s : u"Show Its &Workloads"_s, openNode);
        if (source.frame)
            add("arrows-collapse", u"&Fold Its Group"_s,
                [this, group = scene->graph.frames[*source.frame].group] { toggle(group); });
    }
    add("arrows-fullscreen", u"Show the Whole &Graph"_s, [this] { fit(); });
    menu->popup(globalPoint);
}

void GraphView::toggle(Index group)
{
    // The group is one of a scene that is about to be replaced.
    if (m_canvas->scene()->level != m_level)
        return;
    const QRectF place = m_canvas->camera().transform().mapRect(m_canvas->scene()->placeOfGroup(group));
    m_foldsItself = m_awaitsFigures = false;
    const QPointF anchor(std::clamp<double>(place.center().x(), 0, m_canvas->width()), place.top());
    GraphSceneRequest request = currentRequest();
    request.open.value()[group].flip();
    layOut(std::move(request), [this, group, anchor] { m_canvas->holdGroupAt(group, anchor); });
}

void GraphView::layOut(GraphSceneRequest request, const std::function<void()>& then)
{
    request.room = {GraphCamera::roomIn(m_canvas->size()), true};
    m_request = request;
    m_afterLayout = then;
    m_notice->hide();
    m_isLayingOut = true;
    m_slowLayout.start();
    m_job.restart(
        [request, fits = m_foldsItself && m_level == GraphLevel::Block](const std::stop_token& stop) {
            return fits ? makeFittedScene(request, stop) : makeGraphScene(request, stop);
        },
        [this, then](const GraphScenePtr& scene) {
            m_request = {};
            endLayout();
            showScene(scene);
            then();
        });
}

void GraphView::endLayout()
{
    m_job.cancel();
    m_slowLayout.stop();
    m_notice->hide();
    m_isLayingOut = false;
}

GraphSceneRequest GraphView::currentRequest() const
{
    GraphSceneRequest request{m_document.statistics(), m_level, m_network};
    request.hasCaptions = m_overlay.has_value();
    if (m_foldsItself)
        request.shownLayers = m_shownLayers;
    if (const GraphScenePtr& scene = m_canvas->scene(); scene && scene->level == m_level) {
        request.open = scene->open;
        request.toggledLayers = scene->toggledLayers;
    }
    request.earlier = m_canvas->scene();
    return request;
}

void GraphView::cancelOrRetry()
{
    if (!m_isLayingOut) {
        if (m_request.statistics)
            layOut(m_request, std::function(m_afterLayout));
        return;
    }
    endLayout();
    m_awaitsFigures = false;
    if (const GraphScenePtr& scene = m_canvas->scene()) {
        m_level = scene->level;
        m_toolBar->showState(m_level, m_overlay.has_value());
    } else {
        m_notice->showMessage(u"The layout was cancelled."_s, u"Try Again"_s);
    }
}

bool GraphView::hasFirmFigures() const
{
    const NetworkStatistics& figures = m_document.statistics()->networks[*m_network];
    return (figures.layerTime > 0 && !figures.onlyIncomplete) || ranksByWork(m_document.trace());
}

} // namespace nnscope
