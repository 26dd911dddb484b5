// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/mainwindow.h"

#include "app/window/keysdialog.h"
#include "app/window/samples.h"
#include "app/window/settings.h"
#include "app/window/startpage.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "model/text/format.h"
#include "views/common/theme.h"
#include "views/compare/compareview.h"
#include "views/panels/searchbar.h"
#include "views/timeline/timelineview.h"

#include <QtWidgets>

using namespace Qt::StringLiterals;

namespace nnscope {

void MainWindow::addFileMenu(QToolBar* toolBar)
{
    QMenu* menu = menuBar()->addMenu(u"&File"_s);
    QAction* open = menu->addAction(u"&Open…"_s, QKeySequence::Open, this,
                                    [this] { openFiles(askForInputs(u"Open a Capture, a Report, or One of Each"_s)); });
    open->setToolTip(u"Open a capture, a profiler report or a log (Ctrl+O)"_s);
    QMenu* recent = menu->addMenu(u"Open &Recent"_s);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(recent); });
    QMenu* samples = menu->addMenu(u"Open Sa&mple"_s);
    for (const Sample& sample : bundledSamples())
        samples->addAction(sample.title, this, [this, paths = sample.paths] { openInput(paths); });
    QAction* paste = menu->addAction(u"&Paste Report"_s, QKeySequence::Paste, this, &MainWindow::pasteReport);
    paste->setToolTip(u"Open the profiler report or log that is on the clipboard (Ctrl+V)"_s);
    QAction* reload = menu->addAction(u"Re&load"_s, Qt::Key_F5, this, [this] { currentTrace()->reload(); });
    m_conditions.emplace_back(reload, [this] { return currentTrace() != nullptr; });
    toolBar->addAction(open);
    m_start->offer(open);
    m_start->offer(paste);

    menu->addSeparator();
    QAction* compare = menu->addAction(u"Compare &With…"_s, QKeySequence(u"Ctrl+D"_s), this,
                                       [this] { compareWith(askForInputs(u"Choose the Earlier Run"_s)); });
    compare->setIconText(u"Compare"_s);
    compare->setToolTip(u"See what changed since an earlier run (Ctrl+D)"_s);
    m_conditions.emplace_back(compare, [this] { return showsTrace(); });
    QAction* previous = menu->addAction(u"Compare with the Pre&vious Run"_s, QKeySequence(u"Ctrl+Shift+D"_s), this,
                                        &MainWindow::compareWithPrevious);
    m_conditions.emplace_back(previous, [this] { return showsTrace() && currentTrace()->document().previousTrace(); });
    toolBar->addAction(compare);

    menu->addSeparator();
    addExportMenu(menu, toolBar);

    menu->addSeparator();
    QAction* closeCurrent =
        menu->addAction(u"&Close Tab"_s, QKeySequence(u"Ctrl+W"_s), this, [this] { closeTab(m_tabs->currentIndex()); });
    m_conditions.emplace_back(closeCurrent, [this] { return m_tabs->count() > 0; });
    menu->addAction(u"&Quit"_s, QKeySequence(u"Ctrl+Q"_s), this, &QWidget::close);
}

void MainWindow::addExportMenu(QMenu* fileMenu, QToolBar* toolBar)
{
    QMenu* menu = fileMenu->addMenu(u"&Export"_s);
    QAction* chart = menu->addAction(u"&Chart…"_s, QKeySequence(u"Ctrl+E"_s), this, &MainWindow::exportChart);
    chart->setIconText(u"Export"_s);
    chart->setToolTip(u"Save or copy a chart as a picture (Ctrl+E)"_s);
    m_conditions.emplace_back(chart,
                              [this] { return showsTrace() || qobject_cast<CompareView*>(m_pages->currentWidget()); });
    toolBar->addAction(chart);
    const auto addTable = [&](const QString& label, DataKind kind) {
        m_conditions.emplace_back(menu->addAction(label, this, [this, kind] { exportTable(kind); }),
                                  [this] { return showsTrace() && !m_exporting.isBusy(); });
    };
    addTable(u"&Layers as CSV…"_s, DataKind::Layers);
    addTable(u"&Executions as CSV…"_s, DataKind::Executions);
    addTable(u"Chrome &Trace JSON…"_s, DataKind::Trace);
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&View"_s);
    const auto addForTrace = [&](const QString& label, const QList<QKeySequence>& keys,
                                 const std::function<void(Workspace&)>& act) {
        QAction* action = menu->addAction(label, this, [this, act] { act(currentTrace()->workspace()); });
        action->setShortcuts(keys);
        m_conditions.emplace_back(action, [this] { return showsTrace(); });
    };
    addForTrace(u"&Search Layers"_s, {QKeySequence::Find, Qt::Key_Slash},
                [](Workspace& views) { views.searchBar().activate(); });
    menu->addSeparator();
    addForTrace(u"&Timeline"_s, {QKeySequence(u"Ctrl+1"_s)}, [](Workspace& views) { views.timeline().setFocus(); });
    const QStringList panels{u"&Graph"_s,     u"&Inspector"_s, u"&Layers"_s,
                             u"St&ructure"_s, u"&Findings"_s,  u"&Problems"_s};
    for (int dock = 0; dock < panels.size(); ++dock)
        addForTrace(panels[dock], {QKeySequence(u"Ctrl+%1"_s.arg(dock + 2))},
                    [dock](Workspace& views) { views.activate(views.docks()[dock]); });
    addForTrace(u"Reset La&yout"_s, {}, &Workspace::resetLayout);

    menu->addSeparator();
    const auto addTabStep = [&](const QString& label, const QString& key, int step) {
        QAction* action = menu->addAction(label, QKeySequence(key), this, [this, step] {
            m_tabs->setCurrentIndex((m_tabs->currentIndex() + step + m_tabs->count()) % m_tabs->count());
        });
        m_conditions.emplace_back(action, [this] { return m_tabs->count() > 1; });
    };
    addTabStep(u"&Next Tab"_s, u"Ctrl+PgDown"_s, 1);
    addTabStep(u"Pre&vious Tab"_s, u"Ctrl+PgUp"_s, -1);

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
    QMenu* menu = menuBar()->addMenu(u"&Help"_s);
    menu->addAction(u"&Keys"_s, Qt::Key_F1, this, [this] {
        auto* dialog = new KeysDialog(this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->show();
    });
    menu->addAction(u"&About nnscope"_s, this, [this] {
        QMessageBox::about(
            this, u"About nnscope"_s,
            u"<b>nnscope %1</b><p>A viewer for Arm NN's profiling data.<p>Free software under the GNU GPL, version 3 "
            "or later. It uses Qt, QCustomPlot and Graphviz."_s.arg(QCoreApplication::applicationVersion()));
    });
}

void MainWindow::fillRecentMenu(QMenu* menu)
{
    menu->clear();
    for (const QStringList& paths : settings::recentInputs()) {
        const QString label =
            printable(paths.first()).replace(u'&', u"&&"_s) + (paths.size() > 1 ? u" + report"_s : QString());
        menu->addAction(label, this, [this, paths] { openInput(paths); });
    }
    if (menu->isEmpty())
        menu->addAction(u"Nothing yet"_s)->setEnabled(false);
}

bool MainWindow::showsTrace() const
{
    return currentTrace() && currentTrace()->hasTrace();
}

void MainWindow::updateActions()
{
    for (const auto& [action, isEnabled] : m_conditions)
        action->setEnabled(isEnabled());
    m_goMenu->menuAction()->setEnabled(showsTrace());
    m_status->setText(showsTrace() ? currentTrace()->description() : QString());
}

} // namespace nnscope
