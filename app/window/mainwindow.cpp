// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/mainwindow.h"

#include "app/window/samples.h"
#include "app/window/settings.h"
#include "app/window/startpage.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "model/sources/inputfile.h"
#include "model/sources/inputs.h"
#include "model/text/format.h"
#include "views/compare/compareview.h"
#include "views/export/exportdialog.h"

#include "views/timeline/timelineview.h"

#include <QtWidgets>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

bool areCaptureAndReport(const QStringList& paths)
{
    try {
        return paths.size() == 2 && QFileInfo(paths[0]).isFile() && QFileInfo(paths[1]).isFile()
            && InputFile(paths[0]).isCapture() != InputFile(paths[1]).isCapture();
    } catch (const Error&) {
        return false; // Its own tab will say why.
    }
}

QStringList localFiles(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent)
    , m_tabs(new QTabBar)
    , m_pages(new QStackedWidget)
    , m_start(new StartPage)
    , m_status(new QLabel)
{
    setWindowIcon(QIcon(installedFile(u"nnscope.svg"_s)));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(m_pages);
    m_pages->addWidget(m_start);
    m_status->setTextFormat(Qt::PlainText);
    m_status->setContentsMargins(6, 0, 0, 0);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->addWidget(m_status, 1);

    QToolBar* toolBar = addToolBar(u"Main"_s);
    toolBar->setMovable(false);
    addFileMenu(toolBar);
    addLiveMenu(toolBar);
    addViewMenu();
    m_goMenu = menuBar()->addMenu(u"&Go"_s);
    addHelpMenu();

    // The tabs share the toolbar's row, since height is what a small screen lacks.
    m_tabs->setAccessibleName(u"Open files"_s);
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    m_tabs->setDocumentMode(true);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setElideMode(Qt::ElideMiddle);
    m_tabs->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    toolBar->addSeparator();
    toolBar->addWidget(m_tabs);

    connect(m_tabs, &QTabBar::currentChanged, this, &MainWindow::showCurrentTab);
    connect(m_tabs, &QTabBar::tabCloseRequested, this, &MainWindow::closeTab);
    connect(m_start, &StartPage::openRequested, this, &MainWindow::openInput, Qt::QueuedConnection);
    connect(&m_comparing, &BackgroundJob::failed, this, &MainWindow::showError);
    connect(&m_exporting, &BackgroundJob::failed, this, &MainWindow::showError);

    if (!restoreGeometry(settings::windowGeometry()))
        resize(QSize(1600, 960).boundedTo(screen()->availableSize()).expandedTo({1000, 600}));
    showCurrentTab();
}

// A tab may still send a signal as it goes, which must find the window whole.
MainWindow::~MainWindow()
{
    while (m_tabs->count() > 0) {
        const std::unique_ptr<QWidget> page(pageAt(0));
        m_tabs->removeTab(0);
    }
}

void MainWindow::openFiles(const QStringList& paths)
{
    if (areCaptureAndReport(paths))
        return openInput(InputFile(paths.first()).isCapture() ? paths : QStringList{paths.last(), paths.first()});
    for (const QString& path : paths)
        openInput({path});
}

void MainWindow::compareWith(const QStringList& before)
{
    TraceTab* tab = currentTrace();
    if (!tab || before.isEmpty())
        return;
    if (before.size() > 2)
        return showError(u"Choose one run: a capture, a report, or one of each."_s);
    const QString beforeTitle = printable(QFileInfo(before.first()).fileName());
    statusBar()->showMessage(u"Reading %1…"_s.arg(beforeTitle));
    m_comparing.restart([before](const std::stop_token& stop) { return readInputs(before, stop); },
                        [this, beforeTitle, after = tab->document().statistics()->trace,
                         afterTitle = tab->windowTitle()](const TracePtr& trace) {
                            statusBar()->clearMessage();
                            addComparison(trace, beforeTitle, after, afterTitle);
                        });
}

void MainWindow::addTab(QWidget* page)
{
    m_pages->addWidget(page);
    const int tab = m_tabs->addTab(QString());
    m_tabs->setTabData(tab, QVariant::fromValue(page));
    m_tabs->setCurrentIndex(tab);
    connect(page, &QWidget::windowTitleChanged, this, &MainWindow::showCurrentTab);
    showCurrentTab();
}

TraceTab* MainWindow::addTraceTab()
{
    rememberView();
    auto* tab = new TraceTab;
    connect(&tab->document(), &Document::changed, this, &MainWindow::updateActions);
    connect(tab, &TraceTab::compareWithPreviousRequested, this, &MainWindow::compareWithPrevious);
    addTab(tab);
    return tab;
}

TraceTab* MainWindow::currentTrace() const
{
    return qobject_cast<TraceTab*>(m_pages->currentWidget());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!mayDiscardRecordings())
        return event->ignore();
    rememberView();
    settings::setWindowGeometry(saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    openFiles(localFiles(*event->mimeData()));
    event->acceptProposedAction();
}

void MainWindow::openInput(const QStringList& paths)
{
    QStringList absolute;
    for (const QString& path : paths)
        absolute << (path == u"-" ? path : QFileInfo(path).absoluteFilePath());
    addTraceTab()->open(absolute);
}

QStringList MainWindow::askForInputs(const QString& title)
{
    const QString folder = QFileInfo(settings::recentInputs().value(0).value(0)).path();
    return QFileDialog::getOpenFileNames(this, title, folder,
                                         u"All files (*);;Captures and reports (*.bin *.json *.log *.txt)"_s);
}

void MainWindow::pasteReport()
{
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data && !localFiles(*data).isEmpty())
        openFiles(localFiles(*data));
    else if (data && !data->text().isEmpty())
        addTraceTab()->openText(data->text());
    else
        statusBar()->showMessage(u"The clipboard holds no text. Copy a profiler report or a log first."_s,
                                 NoticeMilliseconds);
}

void MainWindow::compareWithPrevious()
{
    TraceTab* tab = currentTrace();
    addComparison(tab->document().previousTrace(), u"previous run"_s, tab->document().statistics()->trace,
                  tab->windowTitle());
}

void MainWindow::addComparison(const TracePtr& before, const QString& beforeTitle, const TracePtr& after,
                               const QString& afterTitle)
{
    auto* view = new CompareView(before, beforeTitle, after, afterTitle);
    view->setWindowTitle(view->title());
    connect(view, &CompareView::titleChanged, view, [view] { view->setWindowTitle(view->title()); });
    addTab(view);
}

void MainWindow::exportChart()
{
    TraceTab* tab = currentTrace();
    auto* comparison = qobject_cast<CompareView*>(m_pages->currentWidget());
    const std::vector<ChartOffer> charts = tab ? tab->workspace().charts() : comparison->charts();
    auto* dialog = new ExportDialog(tab ? tab->document() : comparison->document(), charts, charts.front().name, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void MainWindow::exportTable(DataKind kind)
{
    const StatisticsPtr statistics = currentTrace()->document().statistics();
    const QStringList inputs = currentTrace()->loader().paths();
    const QString ending = kind == DataKind::Layers ? u"-layers.csv"_s
        : kind == DataKind::Executions              ? u"-executions.csv"_s
                                                    : u"-trace.json"_s;
    const QString path =
        QFileDialog::getSaveFileName(this, u"Export Data"_s, QFileInfo(inputs.value(0)).completeBaseName() + ending);
    if (path.isEmpty())
        return;
    if (std::ranges::any_of(inputs, [&](const QString& input) { return QFileInfo(input) == QFileInfo(path); }))
        return showError(u"%1 is the file being shown. Choose another name."_s.arg(path));
    statusBar()->showMessage(u"Writing %1…"_s.arg(printable(path)));
    m_exporting.enqueue(
        [statistics, kind, path](const std::stop_token& stop) {
            exportData(*statistics, kind, path, stop);
            return path;
        },
        [this](const QString& written) {
            statusBar()->showMessage(u"Wrote %1"_s.arg(printable(written)), NoticeMilliseconds);
            updateActions();
        });
    updateActions();
}

void MainWindow::showError(const QString& message)
{
    statusBar()->clearMessage();
    updateActions();
    auto* box = new QMessageBox(QMessageBox::Warning, u"nnscope"_s, printable(message), QMessageBox::Ok, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

QWidget* MainWindow::pageAt(int tab) const
{
    return m_tabs->tabData(tab).value<QWidget*>();
}

void MainWindow::closeTab(int tab)
{
    QWidget* page = pageAt(tab);
    rememberView();
    if (!page || !closeRecording(page) || !page->close())
        return;
    m_tabs->removeTab(tabOf(page)); // Tabs may have come and gone while the user was asked.
    page->deleteLater();
}

void MainWindow::showCurrentTab()
{
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        if (const QWidget* page = pageAt(tab))
            m_tabs->setTabText(tab, page->windowTitle().replace(u'&', u"&&"_s));
    }
    QWidget* page = pageAt(m_tabs->currentIndex());
    m_pages->setCurrentWidget(page ? page : m_start);
    setWindowTitle(page ? page->windowTitle() + u" — nnscope"_s : u"nnscope"_s);
    m_goMenu->clear();
    if (const TraceTab* tab = currentTrace())
        m_goMenu->addActions(tab->workspace().timeline().commands());
    updateActions();
}

void MainWindow::rememberView() const
{
    if (const TraceTab* tab = currentTrace())
        settings::setViewState(tab->workspace().viewState());
}

} // namespace nnscope
