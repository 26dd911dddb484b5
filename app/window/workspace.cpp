// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/workspace.h"

#include "views/compare/findingspanel.h"
#include "views/graph/graphview.h"
#include "views/inspector/inspector.h"
#include "views/panels/coveragebar.h"
#include "views/panels/layerspanel.h"
#include "views/panels/problemspanel.h"
#include "views/panels/searchbar.h"
#include "views/panels/structurepanel.h"
#include "views/timeline/timelineview.h"

#include <QApplication>
#include <QDockWidget>
#include <QHBoxLayout>
#include <QTabBar>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

enum DockPosition { GraphDock, InspectorDock, LayersDock };

void showCount(QDockWidget* dock, int count)
{
    dock->setWindowTitle(count > 0 ? u"%1 (%2)"_s.arg(dock->objectName()).arg(count) : dock->objectName());
}

} // namespace

Workspace::Workspace(Document& document, QWidget* parent)
    : QMainWindow(parent)
    , m_document(document)
    , m_timeline(new TimelineView(document))
    , m_graph(new GraphView(document))
    , m_layers(new LayersPanel(document))
    , m_inspector(new Inspector(document))
    , m_search(new SearchBar(document))
{
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCentralWidget(m_timeline);

    auto* top = new QWidget;
    auto* row = new QHBoxLayout(top);
    row->setContentsMargins(6, 2, 6, 2);
    row->addWidget(new CoverageBar(document), 1);
    row->addWidget(m_search);
    setMenuWidget(top);

    addPanel(u"Graph"_s, m_graph);
    addPanel(u"Inspector"_s, m_inspector);
    addPanel(u"Layers"_s, m_layers);
    addPanel(u"Structure"_s, new StructurePanel(document));
    auto* findings = new FindingsPanel(document);
    connect(findings, &FindingsPanel::countChanged, this,
            std::bind_front(showCount, addPanel(u"Findings"_s, findings)));
    auto* problems = new ProblemsPanel(document);
    connect(problems, &ProblemsPanel::countChanged, this,
            std::bind_front(showCount, addPanel(u"Problems"_s, problems)));

    const settings::ViewState state = settings::viewState();
    m_timeline->setArrangement(state.byLayer ? Arrangement::ByLayer : Arrangement::ByThread);
    document.selection().setColorMode(state.colorByBackend ? ColorMode::Backend : ColorMode::Time);
}

std::vector<ChartOffer> Workspace::charts() const
{
    std::vector<ChartOffer> all;
    const auto add = [&](auto* view) {
        const std::vector<ChartOffer> offers = view->charts();
        const bool hasFocus = view->isAncestorOf(QApplication::focusWidget());
        all.insert(hasFocus ? all.begin() : all.end(), offers.begin(), offers.end());
    };
    add(m_timeline);
    add(m_graph);
    add(m_layers);
    add(m_inspector);
    return all;
}

void Workspace::activate(QDockWidget* dock)
{
    dock->show();
    dock->raise();
    dock->widget()->setFocus();
}

settings::ViewState Workspace::viewState() const
{
    return {m_isLaidOut ? saveState() : settings::viewState().docks, m_timeline->arrangement() == Arrangement::ByLayer,
            m_document.selection().colorMode() == ColorMode::Backend};
}

void Workspace::resetLayout()
{
    for (QDockWidget* dock : std::as_const(m_docks))
        removeDockWidget(dock);
    for (QDockWidget* dock : std::as_const(m_docks)) {
        const qsizetype position = m_docks.indexOf(dock);

        addDockWidget(position == GraphDock           ? Qt::LeftDockWidgetArea
                          : position == InspectorDock ? Qt::RightDockWidgetArea
                                                      : Qt::BottomDockWidgetArea,
                      dock);
        dock->show();
        if (position > LayersDock)
            tabifyDockWidget(m_docks[position - 1], dock);
    }
    m_docks[LayersDock]->raise();
    // Qt keeps spare tab bars where they last were, and would draw their base lines across the views.
    for (QTabBar* tabs : findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        tabs->setDrawBase(false);
    resizeDocks({m_docks[GraphDock], m_docks[InspectorDock]}, {width() * 30 / 100, std::max(270, width() * 19 / 100)},
                Qt::Horizontal);
    resizeDocks({m_docks[LayersDock]}, {height() * 33 / 100}, Qt::Vertical);
}

// Only now is the size known that the docks share.
void Workspace::showEvent(QShowEvent* event)
{
    if (!std::exchange(m_isLaidOut, true)) {
        if (!restoreState(settings::viewState().docks))
            resetLayout();
        m_timeline->setFocus();
    }
    QMainWindow::showEvent(event);
}

QDockWidget* Workspace::addPanel(const QString& title, QWidget* panel)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    // These start out as tabs, which name them already and can be dragged.
    if (m_docks.size() >= LayersDock)
        dock->setTitleBarWidget(new QWidget);
    m_docks << dock;
    return dock;
}

} // namespace nnscope
