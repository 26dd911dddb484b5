// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/mainwindow.h"

#include "app/live/profiledialog.h"
#include "app/live/profilepage.h"
#include "app/window/clockratedialog.h"
#include "app/window/manualwindow.h"
#include "app/window/recordingtab.h"
#include "app/window/samples.h"
#include "app/window/settings.h"
#include "app/window/startpage.h"
#include "app/window/tablistdialog.h"
#include "app/window/workspace.h"
#include "model/files/installation.h"
#include "model/formats/inputs.h"
#include "model/text/format.h"
#include "views/common/icons.h"
#include "views/common/renamenetwork.h"
#include "views/common/theme.h"
#include "views/common/widgettext.h"
#include "views/panels/searchbar.h"
#include "views/timeline/timelineview.h"

#include <QCloseEvent>
#include <QCoreApplication>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Through the Go menu, the timeline's single keys would also be shortcuts in every open menu, and hide its letters.
class MenuLetterGuard : public QObject {
public:
    explicit MenuLetterGuard(QMenuBar* menus)
        : QObject(menus)
    {
        for (QMenu* menu : menus->findChildren<QMenu*>())
            menu->installEventFilter(this);
    }

    bool eventFilter(QObject* /*menu*/, QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride || static_cast<QKeyEvent*>(event)->modifiers() != Qt::NoModifier)
            return false;
        event->accept();
        return true;
    }
};

/// A submenu whose entries are made each time it opens.
QMenu* addListMenu(QMenu* parent, const QString& title, const QString& whenEmpty,
                   const std::function<void(QMenu*)>& fill)
{
    QMenu* menu = parent->addMenu(title);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, whenEmpty, fill] {
        menu->clear();
        fill(menu);
        if (menu->isEmpty())
            menu->addAction(whenEmpty)->setEnabled(false);
    });
    return menu;
}

/// The menus, the tools and the tabs share a row, since height is what a small screen lacks.
QWidget* newTopRow(QMenuBar* menus, QToolBar* tools)
{
    auto* top = new QWidget;
    auto* row = new QHBoxLayout(top);
    row->setContentsMargins({});
    row->setSpacing(0);
    menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    tools->setIconSize({16, 16});
    tools->layout()->setContentsMargins({});
    tools->addSeparator();
    row->addWidget(menus);
    row->addWidget(tools, 1);
    return top;
}

} // namespace

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent)
    , m_start(new StartPage)
    , m_tabs(m_start)
    , m_menuBar(new QMenuBar)
    , m_toolBar(new QToolBar(u"Main"_s))
{
    setWindowIcon(iconFromSvg(installedFile(u"nnscope.svg"_s)));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(&m_tabs);
    setStatusBar(&m_status);

    setMenuWidget(newTopRow(m_menuBar, m_toolBar));
    addFileMenu();
    addLiveMenu();
    addViewMenu();
    m_goMenu = m_menuBar->addMenu(u"&Go"_s);
    enableWhen(m_goMenu->menuAction(), [this] { return showsTrace(); });
    addHelpMenu();
    new MenuLetterGuard(m_menuBar);
    m_beforeTabs = m_toolBar->addSeparator();
    m_toolBar->addAction(m_listTabs);
    qobject_cast<QToolButton*>(m_toolBar->widgetForAction(m_listTabs))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_toolBar->addWidget(m_tabs.bar());

    connect(&m_tabs, &TabStack::changed, this, &MainWindow::followTabs);
    connect(&m_exporter, &Exporter::busyChanged, this, &MainWindow::updateActions);
    connect(m_start, &StartPage::openRequested, &m_opener, &TabOpener::openInput);
    followTabs();
}

void MainWindow::showAsLastTime()
{
    if (!restoreGeometry(settings::windowGeometry())) {
        const QSize wanted(1600, 960);
        resize(wanted.boundedTo(screen()->availableSize()));
        // Only the window manager knows how much of a small screen the frame takes.
        if (size() != wanted)
            setWindowState(Qt::WindowMaximized);
    }
    show();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (mayDiscardRecordings(m_tabs.tabs(), u"Quitting"_s, this))
        settings::setWindowGeometry(saveGeometry());
    else
        event->ignore();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFilesIn(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_opener.drop(localFilesIn(*event->mimeData()));
    event->acceptProposedAction();
}

void MainWindow::addFileMenu()
{
    QMenu* menu = m_menuBar->addMenu(u"&File"_s);
    QAction* open =
        menu->addAction(icon("folder2-open"), u"&Open…"_s, QKeySequence::Open, &m_opener, &TabOpener::askToOpen);
    open->setToolTip(u"Open a capture, a profiler report or a log (Ctrl+O)"_s);
    addListMenu(menu, u"Open &Recent"_s, u"Nothing yet"_s, [this](QMenu* recent) {
        for (const QStringList& paths : settings::recentInputs()) {
            recent->addAction(asButtonText(inputTitle(paths.first(), paths)), this,
                              [this, paths] { m_opener.openInput(paths); });
        }
    })->setIcon(icon("clock-history"));
    enableWhen(menu->addAction(icon("file-earmark-plus"), u"A&dd Model or File…"_s, QKeySequence(u"Ctrl+Shift+O"_s),
                               &m_opener, &TabOpener::askToAdd),
               [this] { return m_tabs.currentView() && m_tabs.currentView()->takesFiles(); });
    enableWhen(menu->addAction(u"Clock R&ate…"_s, this, [this] { askForClockRate(m_tabs); }),
               [this] { return showsTrace() && currentTrace()->document().trace().run.clockRate; });
    QMenu* samples = menu->addMenu(icon("box-seam"), u"Open Sa&mple"_s);
    for (const Sample& sample : bundledSamples())
        samples->addAction(sample.title, this, [this, paths = sample.paths] { m_opener.openInput(paths); });
    QAction* paste =
        menu->addAction(icon("clipboard"), u"&Paste Report"_s, QKeySequence::Paste, &m_opener, &TabOpener::paste);
    paste->setToolTip(u"Open the profiler report or log that is on the clipboard (Ctrl+V)"_s);

    enableWhen(menu->addAction(icon("arrow-clockwise"), u"Re&load"_s, Qt::Key_F5, this,
                               [this] { m_tabs.currentView()->reload(); }),
               [this] { return m_tabs.currentView() && m_tabs.currentView()->canReload(); });
    m_toolBar->addAction(open);
    m_start->offer(open);
    m_start->offer(paste);

    menu->addSeparator();
    addCompareActions(menu);
    menu->addSeparator();
    addExportMenu(menu);
    menu->addSeparator();
    enableWhen(menu->addAction(icon("x-lg"), u"&Close Tab"_s, QKeySequence(u"Ctrl+W"_s), this,
                               [this] { m_tabs.closeTab(m_tabs.currentTab()); }),
               [this] { return m_tabs.currentTab() != nullptr; });
    menu->addAction(icon("box-arrow-right"), u"&Quit"_s, QKeySequence(u"Ctrl+Q"_s), this, &QWidget::close);
}

void MainWindow::addCompareActions(QMenu* menu)
{
    QAction* withFile = menu->addAction(icon("arrow-left-right"), u"Compare &with a File…"_s, QKeySequence(u"Ctrl+D"_s),
                                        &m_opener, &TabOpener::askToCompare);
    withFile->setIconText(u"Compare…"_s);
    withFile->setToolTip(u"See what changed since an earlier run (Ctrl+D)"_s);
    enableWhen(withFile, [this] { return showsTrace(); });
    m_toolBar->addAction(withFile);

    QMenu* withTab = addListMenu(menu, u"Compare with a &Tab"_s, u"No other run is open"_s, [this](QMenu* others) {
        for (TraceTab* tab : m_tabs.traceTabs()) {
            if (tab != currentTrace() && tab->hasTrace())
                others->addAction(asButtonText(tab->windowTitle()), tab, [this, tab] { m_opener.compareWith(*tab); });
        }
    });
    enableWhen(withTab->menuAction(), [this] { return showsTrace(); });
    enableWhen(menu->addAction(u"Compare with the Pre&vious Run"_s, QKeySequence(u"Ctrl+Shift+D"_s), &m_opener,
                               &TabOpener::compareWithPrevious),
               [this] { return showsTrace() && currentTrace()->document().previousTrace(); });
    menu->addAction(u"Compare Two &Folders of Runs…"_s, &m_opener, &TabOpener::askToCompareFolders);
    QMenu* trend = menu->addMenu(icon("graph-up"), u"Tre&nd"_s);
    trend->addAction(u"Of a &Folder of Runs…"_s, &m_opener, &TabOpener::askForTrendOfFolder);
    trend->addAction(u"Of &Chosen Files…"_s, &m_opener, &TabOpener::askForTrendOfFiles);
    QMenu* ranking = menu->addMenu(icon("sort-down"), u"Ran&king"_s);
    ranking->addAction(u"Of &Folders of Runs…"_s, &m_opener, &TabOpener::askForRankingOfFolders);
    ranking->addAction(u"Of &Chosen Files…"_s, &m_opener, &TabOpener::askForRankingOfFiles);
}

void MainWindow::addExportMenu(QMenu* fileMenu)
{
    QMenu* menu = fileMenu->addMenu(u"&Export"_s);
    QAction* chart =
        menu->addAction(icon("image"), u"&Chart…"_s, QKeySequence(u"Ctrl+E"_s), &m_exporter, &Exporter::askForChart);
    chart->setIconText(u"Export…"_s);
    chart->setToolTip(u"Save or copy a chart as a picture (Ctrl+E)"_s);
    for (QAction* action : {menu->menuAction(), chart})
        enableWhen(action, [this] { return m_tabs.currentView() && m_tabs.currentView()->hasCharts(); });
    m_toolBar->addAction(chart);

    enableWhen(menu->addAction(icon("filetype-html"), u"Pa&ge to Share…"_s, &m_exporter, &Exporter::askForPage),
               [this] { return m_tabs.currentView() && m_tabs.currentView()->hasPage() && !m_exporter.isBusy(); });
    const auto addData = [&](const char* picture, const QString& label, DataKind kind) {
        enableWhen(menu->addAction(icon(picture), label, this, [this, kind] { m_exporter.askForData(kind); }),
                   [this] { return showsTrace() && !m_exporter.isBusy(); });
    };
    addData("filetype-csv", u"&Layers as CSV…"_s, DataKind::Layers);
    addData("filetype-csv", u"&Executions as CSV…"_s, DataKind::Executions);
    addData("filetype-json", u"Chrome &Trace JSON…"_s, DataKind::Trace);
}

void MainWindow::addLiveMenu()
{
    QMenu* menu = m_menuBar->addMenu(u"&Live"_s);
    auto* profile = new QAction(icon("speedometer2"), u"&Profile a Model…"_s, this);
    profile->setShortcut(u"Ctrl+R"_s);
    profile->setIconText(u"Profile…"_s);
    profile->setToolTip(u"Run a model on a device, and open its profile (Ctrl+R)"_s);
    connect(profile, &QAction::triggered, this, [this] { askToProfile({}); });
    connect(&m_opener, &TabOpener::profileRequested, this, &MainWindow::askToProfile);
    const QList actions{profile, m_live.connectAction(), m_live.stopAction()};
    menu->addActions(actions);
    menu->addAction(m_live.resumeAction());
    menu->addSeparator();
    menu->addAction(m_live.samplingAction());
    menu->addAction(m_live.countersAction());
    const auto recording = [this] { return qobject_cast<RecordingTab*>(m_tabs.currentTab()); };
    QAction* save = menu->addAction(icon("download"), u"Save Recording &As…"_s, QKeySequence(u"Ctrl+S"_s), this,
                                    [recording] { recording()->askToSave(); });
    save->setIconText(u"Save…"_s);
    save->setToolTip(u"Keep this recording as a capture file (Ctrl+S)"_s);
    enableWhen(save, [recording] { return recording() != nullptr; });

    m_toolBar->addSeparator();
    m_toolBar->addActions(actions);
    m_toolBar->addAction(save);
    m_start->offer(profile);
    m_start->offer(m_live.connectAction());
    m_status.addPermanentWidget(m_live.statusWidget());
    connect(&m_live, &LiveController::waitingChanged, &m_tabs, [this](bool isWaiting) {
        if (isWaiting)
            m_tabs.showTab(m_live.waitingPage());
        else
            m_tabs.closeTab(m_live.waitingPage());
    });
}

void MainWindow::askToProfile(const QStringList& variations)
{
    const QStringList open = currentTrace() ? currentTrace()->loader().paths() : QStringList();
    const auto model = std::ranges::find(open, Format::ModelFile, rankOfFile);
    auto* dialog = new ProfileDialog(model == open.end() ? QString() : *model, variations, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ProfileDialog::planned, this, [this](SweepPlan plan) {
        plan.live = m_live.optionsFor(plan.live.source);
        auto* page = new ProfilePage(std::move(plan));
        page->setAttribute(Qt::WA_DeleteOnClose);
        connect(page, &ProfilePage::finished, this, [this, page](const QString& folder) {
            m_opener.openFiles({folder});
            m_tabs.closeTab(page);
        });
        m_tabs.showTab(page);
    });
    dialog->open();
}

void MainWindow::addViewMenu()
{
    QMenu* menu = m_menuBar->addMenu(u"&View"_s);
    const auto addForTrace = [&](const char* picture, const QString& label, const QList<QKeySequence>& keys,
                                 const std::function<void(Workspace&)>& act) {
        QAction* action =
            menu->addAction(icon(picture), label, this, [this, act] { act(currentTrace()->workspace()); });
        action->setShortcuts(keys);
        enableWhen(action, [this] { return showsTrace(); });
    };
    addForTrace("search", u"&Search"_s, {QKeySequence::Find, Qt::Key_Slash},
                [](Workspace& views) { views.searchBar().activate(); });
    enableWhen(menu->addAction(icon("pencil"), u"Rena&me Network…"_s, Qt::Key_F2, this,
                               [this] {
                                   Document& document = currentTrace()->document();
                                   askToRenameNetwork(document, document.selection().network(), currentTrace());
                               }),
               [this] { return showsTrace() && !currentTrace()->document().trace().networks.empty(); });
    menu->addSeparator();
    addForTrace("bar-chart-steps", u"&Timeline"_s, {QKeySequence(u"Ctrl+1"_s)},
                [](Workspace& views) { views.activateTimeline(); });
    const QList<std::pair<const char*, QString>> panels{
        {"diagram-3", u"&Graph"_s},       {"card-text", u"&Inspector"_s}, {"table", u"&Layers"_s},
        {"list-nested", u"St&ructure"_s}, {"lightbulb", u"&Findings"_s},  {"exclamation-triangle", u"&Problems"_s},
        {"bar-chart", u"&Charts"_s}};
    for (int panel = 0; panel < panels.size(); ++panel) {
        addForTrace(panels[panel].first, panels[panel].second, {QKeySequence(u"Ctrl+%1"_s.arg(panel + 2))},
                    [panel](Workspace& views) { views.activate(static_cast<Workspace::Panel>(panel)); });
    }
    addForTrace("arrows-fullscreen", u"&Enlarge or Restore the View"_s, {Qt::Key_F11}, &Workspace::toggleEnlarged);
    addForTrace("grid-1x2", u"Reset La&yout"_s, {}, &Workspace::resetLayout);

    menu->addSeparator();
    const auto addTabStep = [&](const QString& label, const QString& key, int step) {
        enableWhen(menu->addAction(label, QKeySequence(key), this, [this, step] { m_tabs.stepBy(step); }),
                   [this] { return m_tabs.bar()->count() > 1; });
    };
    addTabStep(u"&Next Tab"_s, u"Ctrl+PgDown"_s, 1);
    addTabStep(u"Pre&vious Tab"_s, u"Ctrl+PgUp"_s, -1);
    m_listTabs = menu->addAction(icon("collection"), u"&All Tabs…"_s, QKeySequence(u"Ctrl+Shift+A"_s), this, [this] {
        auto* dialog = new TabListDialog(m_tabs, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    m_listTabs->setToolTip(u"Find a tab, or close many (Ctrl+Shift+A)"_s);

    menu->addSeparator();
    QAction* dark = menu->addAction(u"&Dark Theme"_s, QKeySequence(u"Ctrl+T"_s), this, [](bool checked) {
        settings::setDarkTheme(checked);
        Theme::apply(checked ? Theme::dark() : Theme::light());
    });
    dark->setCheckable(true);
    dark->setChecked(Theme::current().isDark);
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = m_menuBar->addMenu(u"&Help"_s);
    const auto addPage = [&](const char* picture, const QString& label, const QKeySequence& key, const QString& page) {
        return menu->addAction(icon(picture), label, key, this, [this, page] {
            auto* manual = findChild<ManualWindow*>();
            (manual ? manual : new ManualWindow(this))->showPage(page);
        });
    };
    addPage("book", u"&Manual"_s, Qt::Key_F1, u"index.md"_s);
    m_start->offer(addPage("play-circle", u"&Tutorial"_s, {}, u"tutorial.md"_s));
    addPage("card-text", u"&Glossary"_s, {}, u"glossary.md"_s);
    addPage("keyboard", u"&Keys"_s, QKeySequence(u"Shift+F1"_s), u"window.md#keys"_s);
    menu->addSeparator();
    menu->addAction(icon("info-circle"), u"&About nnscope"_s, this, [this] {
        QMessageBox::about(
            this, u"About nnscope"_s,
            u"<b>nnscope %1</b><p>A viewer for Arm NN's profiling data.<p>Free software under the GNU GPL, version 3 "
            "or later. It uses Qt, QCustomPlot, Graphviz and Bootstrap Icons."_s.arg(
                QCoreApplication::applicationVersion()));
    });
}

void MainWindow::enableWhen(QAction* action, std::function<bool()> condition)
{
    m_conditions.emplace_back(action, std::move(condition));
}

bool MainWindow::showsTrace() const
{
    return currentTrace() && currentTrace()->hasTrace();
}

void MainWindow::followTabs()
{
    const QWidget* page = m_tabs.currentTab();
    // In a window's title, Qt takes a single [*] for the place of its mark for unsaved changes.
    setWindowTitle(page ? page->windowTitle().replace(u"[*]"_s, u"[*][*]"_s) + u" — nnscope"_s : u"nnscope"_s);
    m_beforeTabs->setVisible(page != nullptr);
    m_listTabs->setVisible(m_tabs.bar()->count() > 1);
    m_listTabs->setIconText(countOf(m_tabs.bar()->count(), "tab") + u'…');
    m_status.follow(currentTrace());
    m_goMenu->clear();
    disconnect(m_currentDocument);
    disconnect(m_currentRequests);
    if (TraceTab* tab = currentTrace()) {
        Selection* selection = &tab->document().selection();
        m_goMenu->addAction(u"&Back"_s, QKeySequence(u"Alt+Left"_s), selection, &Selection::goBack);
        m_goMenu->addAction(u"F&orward"_s, QKeySequence(u"Alt+Right"_s), selection, &Selection::goForward);
        m_goMenu->addSeparator();
        m_goMenu->addActions(tab->workspace().timeline().commands());
        m_currentDocument = connect(&tab->document(), &Document::changed, this, &MainWindow::updateActions);
    }
    if (Tab* view = m_tabs.currentView()) {
        m_currentRequests =
            connect(&view->document().selection(), &Selection::requested, this, [this](Request request) {
                if (request == Request::Export)
                    m_exporter.askForChart();
            });
    }
    updateActions();
}

void MainWindow::updateActions()
{
    for (const auto& [action, isEnabled] : m_conditions)
        action->setEnabled(isEnabled());
}

} // namespace nnscope
