// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/windowtest.h"

#include "app/window/tracetab.h"
#include "tests/support/fixtures.h"

#include <QDropEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QTest>
#include <QUrl>

namespace nnscope::test {

void WindowTest::init()
{
    QSettings().clear();
    startWindow();
}

void WindowTest::startWindow()
{
    m_window.reset();
    m_window = std::make_unique<MainWindow>();
    m_window->resize(1280, 720);
    m_window->show();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get(), Patience));
}

const Trace& WindowTest::trace() const
{
    return m_window->currentTrace()->document().trace();
}

bool WindowTest::waitForExecutions(std::size_t count) const
{
    TraceTab* tab = m_window->currentTrace();
    return tab
        && QTest::qWaitFor(
               [&] {
                   return trace().executions.size() == count && !tab->loader().isLoading() && !tab->document().isBusy();
               },
               Patience);
}

bool WindowTest::showsText(QStringView part) const
{
    return std::ranges::any_of(m_window->findChildren<QLabel*>(),
                               [&](const QLabel* label) { return label->isVisible() && label->text().contains(part); });
}

void WindowTest::press(const char* keys) const
{
    QTest::keySequence(m_window.get(), QKeySequence(QString::fromLatin1(keys)));
}

void WindowTest::clickButton(QStringView text) const
{
    for (QPushButton* button : m_window->findChildren<QPushButton*>()) {
        if (button->isVisible() && button->text() == text)
            return QTest::mouseClick(button, Qt::LeftButton);
    }
    QFAIL("There is no such button");
}

void WindowTest::dropFiles(const QStringList& paths) const
{
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(path);
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window.get(), &enter);
    QCoreApplication::sendEvent(m_window.get(), &drop);
}

void WindowTest::compareWithTheOtherTab() const
{
    QMenu* others = QMenu::menuInAction(actionNamed(u"Compare with a Tab"));
    emit others->aboutToShow();
    QCOMPARE(others->actions().size(), 1);
    others->actions().first()->trigger();
}

void WindowTest::showAsCancelled() const
{
    auto cancelled = std::make_shared<Trace>(trace());
    cancelled->problems.emplace_back(problem::Cancelled);
    showTrace(m_window->currentTrace()->document(), cancelled);
}

QAction* WindowTest::actionNamed(QStringView text) const
{
    for (const QMenu* menu : m_window->menuWidget()->findChildren<QMenu*>()) {
        for (QAction* action : menu->actions() + QList{menu->menuAction()}) {
            if (action->text().remove(u'&') == text)
                return action;
        }
    }
    qFatal("No menu has the entry %s", qPrintable(text.toString()));
}

} // namespace nnscope::test
