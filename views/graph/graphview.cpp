// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphview.h"

#include "views/common/networkchoice.h"
#include "views/graph/graphcanvas.h"
#include "views/graph/graphchart.h"
#include "views/graph/graphfooter.h"
#include "views/graph/graphnotice.h"

#include <QComboBox>
#include <QEvent>
#include <QToolBar>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

GraphView::GraphView(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_canvas(new GraphCanvas(document, this))
    , m_notice(new GraphNotice(m_canvas))
    , m_footer(new GraphFooter(this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(createToolBar());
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

    const Selection* selection = &document.selection();
    connect(&document, &Document::replaced, this, &GraphView::followDocument);
    connect(&document, &Document::changed, this, &GraphView::followDocument);
    connect(selection, &Selection::networkChanged, this, &GraphView::followDocument);
    connect(selection, &Selection::colorModeChanged, this, &GraphView::followDocument);
    connect(selection, &Selection::changed, this, &GraphView::followSelection);
    followDocument();
}

std::vector<ChartOffer> GraphView::charts()
{
    const auto currentOptions = [this] {
        ChartOptions options;
        options.dark = Theme::current().isDark;
        options.colorMode = m_document.selection().colorMode();
        options.network = m_network;
        options.layer = m_document.selection().current().layer;
        return options;
    };
    const auto make = [scene = m_canvas->scene(), structure = m_structure, overlay = m_overlay](
                          const StatisticsPtr& statistics, const ChartOptions& options, const std::stop_token& stop) {
        // The trace may have changed since the offer was made.
        const bool sceneApplies = scene && scene->groups->network < statistics->trace->networks.size()
            && structureHash(*statistics->trace, scene->groups->network) == structure;
        return graphChartOf(sceneApplies ? scene : nullptr, statistics, options, overlay, stop);
    };
    return {{ChartId::Graph, currentOptions, make}};
}

void GraphView::setOverlay(std::optional<GraphOverlay> overlay)
{
    m_overlay = std::move(overlay);
    followDocument();
}

void GraphView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        followDocument();
    QWidget::changeEvent(event);
}

QWidget* GraphView::createToolBar()
{
    auto* bar = new QToolBar(this);
    bar->setAccessibleName(u"Graph tools"_s);
    new NetworkChoice(m_document, *bar);

    m_colorModes = new QComboBox(bar);
    m_colorModes->setAccessibleName(u"Colour by"_s);
    m_colorModes->setToolTip(u"Colour the layers by their share of the time, or by their backend"_s);
    m_colorModes->addItems({u"Time"_s, u"Backend"_s, u"Kind"_s});
    m_colorModesAction = bar->addWidget(m_colorModes);
    connect(m_colorModes, &QComboBox::activated, this,
            [this](int mode) { m_document.selection().setColorMode(static_cast<ColorMode>(mode)); });

    const auto addCommand = [this, bar](const QString& text, const QString& toolTip, auto run) {
        QAction* action = bar->addAction(text, this, run);
        action->setToolTip(toolTip);
        bar->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
        return action;
    };
    m_viewActions = {addCommand(u"Fit"_s, u"Show the whole graph (Home)"_s, [this] { m_canvas->fitAll(); }),
                     addCommand(u"Hot"_s, u"Go to the layer with the most time (H)"_s, [this] { showHottest(); })};
    m_foldActions = {addCommand(u"Fold"_s, u"Fold all groups. Backspace folds the one around the selection."_s,
                                [this] { openOnly(m_canvas->scene()->groups->outline()); }),
                     addCommand(u"Unfold"_s, u"Unfold all groups. Enter unfolds the selected one."_s,
                                [this] { openOnly(m_canvas->scene()->groups->allOpen()); })};
    return bar;
}

void GraphView::followDocument()
{
    const Trace& trace = m_document.trace();
    const Index wanted = m_document.selection().network();
    const bool exists = wanted < trace.networks.size();
    m_network = exists && !trace.networks[wanted].layers.empty() ? wanted : NoIndex;
    const std::size_t structure = m_network == NoIndex ? 0 : structureHash(trace, m_network);
    const bool isAnother = std::exchange(m_structure, structure) != structure;
    showScene(isAnother ? nullptr : m_canvas->scene());

    if (m_network == NoIndex) {
        endLayout();
        m_notice->showMessage(exists ? whyNoGraph(trace)
                                     : u"The graph appears here once the input describes a network."_s);
    } else if (isAnother || (m_awaitsFigures && hasFirmFigures())) {
        openAfresh();
    }
}

void GraphView::followSelection(const QObject* origin)
{
    const Index layer = m_document.selection().current().layer;
    if (layer == NoIndex)
        return;
    m_awaitsFigures = false;
    if (origin != m_canvas && m_network != NoIndex && m_document.trace().layers[layer].network == m_network)
        showLayer(layer, !m_canvas->scene());
}

void GraphView::updateToolBar()
{
    m_colorModes->setCurrentIndex(static_cast<int>(m_document.selection().colorMode()));
    m_colorModesAction->setVisible(!m_overlay);
    const GraphScenePtr& scene = m_canvas->scene();
    m_colorModes->setEnabled(m_network != NoIndex);
    for (QAction* action : std::as_const(m_viewActions))
        action->setEnabled(scene != nullptr);
    for (QAction* action : std::as_const(m_foldActions))
        action->setEnabled(scene && !scene->groups->groups.empty());
}

void GraphView::showScene(const GraphScenePtr& scene)
{
    const Statistics& statistics = *m_document.statistics();
    const ColorMode mode = m_document.selection().colorMode();
    m_canvas->setScene(scene,
                       scene ? makeGraphLooks(*scene, statistics, mode, Theme::current(), m_overlay) : GraphLooks());
    if (scene) {
        const QString note = describeGraph(statistics, m_network, m_overlay.has_value());
        m_footer->setContent(m_canvas->looks().legend, m_overlay ? m_overlay->title + u". "_s + note : note);
    }
    m_footer->setVisible(scene != nullptr);
    updateToolBar();
}

void GraphView::openAfresh()
{
    const Index selected = m_document.selection().current().layer;
    const bool isHere = selected != NoIndex && m_document.trace().layers[selected].network == m_network;
    showLayer(isHere ? selected : hottestGraphLayer(*m_document.statistics(), m_network), true);
    m_awaitsFigures = !isHere && !hasFirmFigures();
}

void GraphView::showLayer(Index layer, bool inFocus)
{
    GraphSceneRequest request = currentRequest();
    request.shownLayers = {layer};
    layOut(std::move(request), [this, layer, inFocus] {
        if (inFocus)
            m_canvas->focusOn(layer);
        else
            m_canvas->reveal(layer);
    });
}

void GraphView::showHottest()
{
    const Index layer = hottestGraphLayer(*m_document.statistics(), m_network);
    m_document.selection().select(Selected::ofLayer(m_document.trace(), layer), m_canvas);
    showLayer(layer, true);
}

void GraphView::toggle(Index group)
{
    const QRectF place = m_canvas->camera().transform().mapRect(m_canvas->scene()->placeOfGroup(group));
    const QPointF anchor(std::clamp<double>(place.center().x(), 0, m_canvas->width()), place.top());
    GraphSceneRequest request = currentRequest();
    request.open[group].flip();
    layOut(std::move(request), [this, group, anchor] { m_canvas->holdGroupAt(group, anchor); });
}

void GraphView::openOnly(OpenGroups open)
{
    const Index node = m_canvas->currentNode();
    const Index layer = node != NoIndex ? m_canvas->scene()->graph.nodes[node].members.front()
                                        : hottestGraphLayer(*m_document.statistics(), m_network);
    GraphSceneRequest request = currentRequest();
    request.open = std::move(open);
    layOut(std::move(request), [this, layer] { m_canvas->focusOn(layer); });
}

void GraphView::layOut(GraphSceneRequest request, const std::function<void()>& then)
{
    m_awaitsFigures = false;
    m_notice->hide();
    if (request.groups) {
        for (const Index layer : request.shownLayers)
            request.groups->openAround(layer, request.open);
        if (request.open == m_canvas->scene()->open) {
            endLayout();
            then();
            return;
        }
    }
    m_retry = [this, request, then] { layOut(request, then); };
    m_isLayingOut = true;
    m_slowLayout.start();
    m_job.restart([request](const std::stop_token& stop) { return makeGraphScene(request, stop); },
                  [this, then](const GraphScenePtr& scene) {
                      m_retry = nullptr;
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
    GraphSceneRequest request;
    request.trace = m_document.statistics()->trace;
    request.network = m_network;
    if (const GraphScenePtr& scene = m_canvas->scene()) {
        request.groups = scene->groups;
        request.open = scene->open;
    }
    return request;
}

void GraphView::cancelOrRetry()
{
    if (!m_isLayingOut) {
        if (const std::function<void()> retry = m_retry)
            retry();
        return;
    }
    endLayout();
    m_awaitsFigures = false;
    if (!m_canvas->scene())
        m_notice->showMessage(u"The layout was cancelled."_s, u"Try Again"_s);
}

bool GraphView::hasFirmFigures() const
{
    const NetworkStatistics& figures = m_document.statistics()->networks[m_network];
    return figures.layerTime > 0 && !figures.onlyIncomplete;
}

} // namespace nnscope
