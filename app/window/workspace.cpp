// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/workspace.h"

#include "app/window/settings.h"
#include "views/common/icons.h"
#include "views/export/charttable.h"
#include "views/graph/graphview.h"
#include "views/inspector/inspector.h"
#include "views/panels/chartspanel.h"
#include "views/panels/findingspanel.h"
#include "views/panels/header.h"
#include "views/panels/layerspanel.h"
#include "views/panels/problemspanel.h"
#include "views/panels/searchbar.h"
#include "views/panels/structurepanel.h"
#include "views/timeline/timelineview.h"

#include <QChildEvent>
#include <QDockWidget>
#include <QLayout>
#include <QPointer>
#include <QTabBar>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

bool mostKindsAreKnown(const Trace& trace)
{
    std::int64_t balance = 0;
    for (const Layer& layer : trace.layers)
        balance += layer.role != LayerRole::Operator ? 0 : layer.family == OperatorFamily::Unknown ? -1 : 1;
    return balance > 0;
}

} // namespace

Workspace::Workspace(Document& document, QWidget* parent)
    : QMainWindow(parent)
    , m_document(document)
    , m_timeline(new TimelineView(document))
    , m_graph(new GraphView(document))
    , m_layers(new LayersPanel(document))
    , m_inspector(new Inspector(document))
    , m_charts(new ChartsPanel(document))
    , m_search(new SearchBar(document))
    , m_enlarge(new QToolButton)
{
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);

    // The Tab key goes through the parts in the order in which they are added.
    auto* header = new Header(document, {m_search, m_enlarge});
    m_enlarge->setIcon(icon("arrows-fullscreen"));
    m_enlarge->setAccessibleName(u"Enlarge the view"_s);
    m_enlarge->setToolTip(u"Give the view that has the focus all the room, or put the others back (F11)"_s);
    m_enlarge->setAutoRaise(true);
    m_enlarge->setCheckable(true);
    m_enlarge->setFocusPolicy(Qt::NoFocus);
    connect(m_enlarge, &QToolButton::clicked, this, &Workspace::toggleEnlarged);
    setMenuWidget(header);

    addPanel(u"Graph"_s, m_graph);
    setCentralWidget(m_timeline);
    addPanel(u"Inspector"_s, m_inspector);
    addPanel(u"Layers"_s, m_layers);
    addPanel(u"Structure"_s, new StructurePanel(document));
    auto* findings = new FindingsPanel(document);
    addPanel(u"Findings"_s, findings);
    connect(findings, &FindingsPanel::findingsChanged, this, [this, header](const std::vector<Finding>& all) {
        header->showFindings(all);
        showCount(FindingsTab, static_cast<int>(all.size()));
    });
    connect(findings, &FindingsPanel::trialRequested, this, &Workspace::trialRequested);
    connect(header, &Header::findingChosen, this, [this, findings](Index finding) {
        activate(FindingsTab);
        findings->reveal(static_cast<int>(finding));
    });
    auto* problems = new ProblemsPanel(document);
    addPanel(u"Problems"_s, problems);
    connect(problems, &ProblemsPanel::countChanged, this, std::bind_front(&Workspace::showCount, this, ProblemsTab));
    showCount(ProblemsTab, problems->rowCount());
    showCount(FindingsTab, 0);
    addPanel(u"Charts"_s, m_charts);

    connect(&document, &Document::changed, this, &Workspace::fitToContents);
    connect(&document, &Document::changed, this, &Workspace::chooseColors);
    connect(&document.selection(), &Selection::colorModeChanged, this, [this] {
        if (m_document.selection().colorMode() != m_ownColorMode)
            m_ownColorMode.reset();
    });
    connect(&document.selection(), &Selection::requested, this, [this](Request request) {
        if (request != Request::Show)
            return;
        endEnlarged();
        m_docks[GraphPanel]->show();
        m_docks[GraphPanel]->raise();
    });
}

std::vector<ChartOffer> Workspace::charts() const
{
    std::vector<ChartOffer> all;
    const auto add = [&](auto* view) {
        const std::vector<ChartOffer> offers = view->charts();
        const bool hasFocus = view->isAncestorOf(focusWidget());
        all.insert(hasFocus ? all.begin() : all.end(), offers.begin(), offers.end());
    };
    add(m_timeline);
    add(m_graph);
    add(m_layers);
    add(m_charts);
    add(m_inspector);
    // The dialog begins with the first, which should have something to show.
    if (!m_document.trace().has(Content::Timeline)) {
        std::stable_partition(all.begin(), all.end(),
                              [](const ChartOffer& offer) { return chartNamed(offer.name).range != ChartKind::Zooms; });
    }
    return all;
}

void Workspace::activate(Panel panel)
{
    QDockWidget* dock = m_docks[panel];
    if (dock->isHidden())
        endEnlarged();
    dock->show();
    dock->raise();
    dock->widget()->setFocus();
}

void Workspace::activateTimeline()
{
    if (m_timeline->isHidden())
        endEnlarged();
    m_timeline->setFocus();
}

void Workspace::resetLayout()
{
    endEnlarged();
    for (QDockWidget* dock : std::as_const(m_docks))
        removeDockWidget(dock);

    // A graph is tall, so it has the whole height.
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::BottomDockWidgetArea);
    addDockWidget(Qt::LeftDockWidgetArea, m_docks[GraphPanel]);
    addDockWidget(Qt::BottomDockWidgetArea, m_docks[LayersTab]);
    addDockWidget(Qt::BottomDockWidgetArea, m_docks[InspectorPanel]);
    for (const Panel tab : {StructureTab, FindingsTab, ProblemsTab, ChartsTab})
        tabifyDockWidget(m_docks[LayersTab], m_docks[tab]);
    for (QDockWidget* dock : std::as_const(m_docks))
        dock->show();
    m_docks[LayersTab]->raise();

    const int graph = std::max(340, width() * 27 / 100);
    const int inspector = std::max(300, width() / 4);
    constexpr int HeaderAndTimeline = 540;
    resizeDocks({m_docks[GraphPanel]}, {graph}, Qt::Horizontal);
    resizeDocks({m_docks[LayersTab], m_docks[InspectorPanel]}, {width() - graph - inspector, inspector},
                Qt::Horizontal);
    resizeDocks({m_docks[LayersTab]}, {std::max(height() * 38 / 100, height() - HeaderAndTimeline)}, Qt::Vertical);
    hideEmptyTabs();
    m_withTimeline.clear();
    fitToContents();
}

// A layout from an earlier release lacks the panels that came later.
void Workspace::restoreLayout(const QByteArray& state)
{
    if (!restoreState(state))
        return resetLayout();
    for (QDockWidget* dock : std::as_const(m_docks)) {
        if (dockWidgetArea(dock) != Qt::NoDockWidgetArea)
            continue;
        tabifyDockWidget(m_docks[LayersTab], dock);
        dock->show();
        // That took the front from the tab that had it.
        restoreState(state);
    }
    hideEmptyTabs();
}

void Workspace::showCount(Panel panel, int count)
{
    QDockWidget* dock = m_docks[panel];
    dock->setWindowTitle(count > 0 ? u"%1 (%2)"_s.arg(dock->objectName()).arg(count) : dock->objectName());
    if (std::exchange(m_isEmpty[panel], count == 0) != (count == 0))
        hideIfEmpty(panel);
}

// The View menu still opens them, and they then say why they are empty.
void Workspace::hideIfEmpty(Panel panel)
{
    if (!m_isLaidOut || !m_beforeEnlarged.isEmpty())
        return;
    QDockWidget* dock = m_docks[panel];
    const bool leavesFront = m_isEmpty[panel] && !dock->isHidden() && dock->x() >= 0;
    dock->setVisible(!m_isEmpty[panel]);
    if (leavesFront)
        m_docks[LayersTab]->raise();
}

void Workspace::hideEmptyTabs()
{
    for (const Panel panel : {FindingsTab, ProblemsTab})
        hideIfEmpty(panel);
}

// Until the user chooses, since kinds say more than shades of one colour wherever they are known.
void Workspace::chooseColors()
{
    if (!m_ownColorMode)
        return;
    m_ownColorMode = mostKindsAreKnown(m_document.trace()) ? ColorMode::Kind : ColorMode::Time;
    m_document.selection().setColorMode(*m_ownColorMode);
}

void Workspace::toggleEnlarged()
{
    if (!m_beforeEnlarged.isEmpty())
        return endEnlarged();
    QWidget* focus = focusWidget();
    const auto focused =
        std::ranges::find_if(m_docks, [focus](QDockWidget* dock) { return dock->isAncestorOf(focus); });
    // Its tabs stay with it.
    const QList<QDockWidget*> kept =
        focused == m_docks.end() ? QList<QDockWidget*>() : tabifiedDockWidgets(*focused) << *focused;
    m_beforeEnlarged = saveState();
    m_enlarge->setChecked(true);
    for (QDockWidget* dock : std::as_const(m_docks)) {
        if (!kept.contains(dock))
            dock->hide();
    }
    m_timeline->setVisible(kept.isEmpty());
}

void Workspace::endEnlarged()
{
    if (m_beforeEnlarged.isEmpty())
        return;
    const QPointer<QWidget> focus = focusWidget();
    m_enlarge->setChecked(false);
    m_timeline->show();
    restoreState(std::exchange(m_beforeEnlarged, {}));
    hideEmptyTabs();
    for (QDockWidget* dock : std::as_const(m_docks)) {
        if (dock->isAncestorOf(focus))
            dock->raise();
    }
    if (focus)
        focus->setFocus();
}

// The timeline keeps just the room to say why it is empty.
void Workspace::fitToContents()
{
    constexpr int EmptyTimeline = 200;
    const bool lacksTimeline = m_document.trace().lacksTimeline();
    if (!m_isLaidOut || lacksTimeline != m_withTimeline.isEmpty())
        return;
    endEnlarged();
    layout()->activate();
    if (!lacksTimeline) {
        restoreState(std::exchange(m_withTimeline, {}));
        hideEmptyTabs();
        return;
    }
    m_withTimeline = saveState();
    resizeDocks({m_docks[LayersTab]}, {height() - EmptyTimeline}, Qt::Vertical);
}

// Only now is the size known that the docks share.
void Workspace::showEvent(QShowEvent* event)
{
    if (!std::exchange(m_isLaidOut, true)) {
        const settings::ViewState state = settings::viewState();
        m_timeline->setArrangement(state.byLayer ? Arrangement::ByLayer : Arrangement::ByThread);
        m_document.selection().setColorMode(state.colorMode.value_or(ColorMode::Time));
        m_ownColorMode = state.colorMode ? std::nullopt : std::optional(ColorMode::Time);
        chooseColors();
        restoreLayout(state.docks);
        fitToContents();
        m_timeline->setFocus();
    }
    QMainWindow::showEvent(event);
}

void Workspace::hideEvent(QHideEvent* event)
{
    if (m_isLaidOut) {
        const QByteArray usual = m_withTimeline.isEmpty() ? m_beforeEnlarged : m_withTimeline;
        settings::setViewState({usual.isEmpty() ? saveState() : usual,
                                m_timeline->arrangement() == Arrangement::ByLayer,
                                m_ownColorMode ? std::nullopt : std::optional(m_document.selection().colorMode())});
    }
    QMainWindow::hideEvent(event);
}

// Qt makes the docks' tab bars as it needs them. It keeps spare ones where they last were, and would draw their base
// lines across the views.
void Workspace::childEvent(QChildEvent* event)
{
    if (auto* tabs = qobject_cast<QTabBar*>(event->child()); tabs && event->polished()) {
        tabs->setAccessibleName(u"Panels"_s);
        tabs->setDrawBase(false);
        connect(tabs, &QTabBar::tabBarClicked, this, &Workspace::focusClickedTab,
                Qt::ConnectionType(Qt::QueuedConnection | Qt::UniqueConnection));
    }
    QMainWindow::childEvent(event);
}

// Qt only moves a dock behind another tab off the screen, where the Tab key would still find its panel.
bool Workspace::eventFilter(QObject* watched, QEvent* event)
{
    if (auto* dock = qobject_cast<QDockWidget*>(watched); dock && event->type() == QEvent::Move)
        dock->widget()->setEnabled(dock->x() >= 0);
    return QMainWindow::eventFilter(watched, event);
}

// A click on a tab chooses the view that the keys, an export and enlarging are about.
void Workspace::focusClickedTab(int tab)
{
    const auto* tabs = qobject_cast<QTabBar*>(sender());
    for (QDockWidget* dock : std::as_const(m_docks)) {
        if (tabs && dock->windowTitle() == tabs->tabText(tab))
            dock->widget()->setFocus();
    }
}

void Workspace::addPanel(const QString& title, QWidget* panel)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    // The views need no title, and tabs have theirs.
    dock->setTitleBarWidget(new QWidget);
    dock->installEventFilter(this);
    m_docks << dock;
}

} // namespace nnscope
