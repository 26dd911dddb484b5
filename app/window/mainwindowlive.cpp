// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/mainwindow.h"

#include "app/live/livecontroller.h"
#include "app/window/settings.h"
#include "app/window/startpage.h"
#include "app/window/tracetab.h"
#include "model/text/format.h"

#include <QtWidgets>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Shows the controller's page in a tab, and hands it back when the tab is closed.
class WaitingTab : public QWidget {
public:
    explicit WaitingTab(QWidget* page)
        : m_page(page)
    {
        setWindowTitle(u"Live"_s);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(page);
        page->show();
    }

protected:
    void closeEvent(QCloseEvent*) override { m_page->setParent(window()); }

private:
    QWidget* m_page;
};

} // namespace

void MainWindow::addLiveMenu(QToolBar* toolBar)
{
    m_live = new LiveController(this);
    QMenu* menu = menuBar()->addMenu(u"&Live"_s);
    const QList actions{m_live->connectAction(), m_live->listenAction(), m_live->stopAction()};
    menu->addActions(actions);
    menu->addAction(m_live->resumeAction());
    menu->addSeparator();
    menu->addAction(m_live->countersAction());
    QAction* save = menu->addAction(u"Save Recording &As…"_s, QKeySequence(u"Ctrl+S"_s), this,
                                    [this] { saveRecording(*m_recordings.value(currentTrace())); });
    m_conditions.emplace_back(save, [this] { return m_recordings.contains(currentTrace()); });

    toolBar->addSeparator();
    toolBar->addActions(actions);
    m_start->offer(m_live->connectAction());
    m_start->offer(m_live->listenAction());
    statusBar()->addPermanentWidget(m_live->statusWidget());
    connect(m_live, &LiveController::waitingChanged, this, &MainWindow::showWaiting);
    connect(m_live, &LiveController::recordingAdded, this, &MainWindow::addRecording);
}

int MainWindow::tabOf(const QWidget* page) const
{
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        if (pageAt(tab) == page)
            return tab;
    }
    return -1;
}

void MainWindow::showWaiting(bool isWaiting)
{
    const int tab = tabOf(m_live->waitingPage()->parentWidget());
    if (isWaiting && tab < 0)
        addTab(new WaitingTab(m_live->waitingPage()));
    else if (isWaiting)
        m_tabs->setCurrentIndex(tab);
    else if (tab >= 0)
        closeTab(tab);
}

void MainWindow::addRecording(LiveRecording* recording)
{
    TraceTab* tab = addTraceTab();
    m_recordings.insert(tab, recording);
    tab->openRecording(recording->path(), recording->title());
    m_live->bind(*recording, tab->document());
    connect(recording, &LiveRecording::grown, &tab->loader(), &TraceLoader::notifyGrown);
    connect(recording, &LiveRecording::ended, &tab->loader(), &TraceLoader::endLive);
    if (!recording->isLive())
        tab->loader().endLive();
    updateActions();
    connect(recording, &LiveRecording::saved, this, [this](const QString& path) {
        settings::addRecentInput({path});
        statusBar()->showMessage(u"Saved %1"_s.arg(printable(path)), NoticeMilliseconds);
    });
}

bool MainWindow::saveRecording(LiveRecording& recording)
{
    const QString path = QFileDialog::getSaveFileName(
        this, u"Save Recording As"_s, QFileInfo(recording.path()).fileName(), u"Captures (*.bin);;All files (*)"_s);
    if (!path.isEmpty())
        recording.saveAs(path);
    return !path.isEmpty();
}

bool MainWindow::closeRecording(const QWidget* page)
{
    LiveRecording* recording = m_recordings.value(page);
    if (!recording)
        return true;
    if (recording->isUnsaved()) {
        const auto answer =
            QMessageBox::question(this, u"Close Recording"_s, u"This recording has data that is not saved."_s,
                                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
        // The tab stays until the copy is whole, so that a failure loses nothing.
        if (answer == QMessageBox::Save && saveRecording(*recording)) {
            connect(recording, &LiveRecording::saved, page, [this, page] {
                if (LiveRecording* saved = m_recordings.take(page))
                    saved->close();
                closeTab(tabOf(page));
            });
        }
        if (answer != QMessageBox::Discard)
            return false;
    }
    m_recordings.remove(page);
    recording->close();
    return true;
}

bool MainWindow::mayDiscardRecordings()
{
    const auto unsaved = std::ranges::count_if(std::as_const(m_recordings), &LiveRecording::isUnsaved);
    return unsaved == 0
        || QMessageBox::question(this, u"Quit"_s,
                                 u"Quitting discards %1. Live > Save Recording As keeps one."_s.arg(
                                     countOf(unsaved, "unsaved recording")),
                                 QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel)
        == QMessageBox::Discard;
}

} // namespace nnscope
