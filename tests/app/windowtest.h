// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/window/mainwindow.h"

namespace nnscope::test {

/// The base of the suites that drive the real window. Each test gets a new one of 1280×720, with no settings.
class WindowTest : public QObject {
    Q_OBJECT

protected:
    static constexpr int Patience = 120'000;

    void startWindow();
    const Trace& trace() const;
    bool waitForExecutions(std::size_t count) const;
    bool showsText(QStringView part) const;
    void press(const char* keys) const;
    void clickButton(QStringView text) const;
    void dropFiles(const QStringList& paths) const;
    void compareWithTheOtherTab() const;
    /// Shows the current run as if its loading had been cancelled.
    void showAsCancelled() const;

    /// An entry of the menus, by its text without the `&`.
    QAction* actionNamed(QStringView text) const;

    std::unique_ptr<MainWindow> m_window;

protected slots:
    void init();
    void cleanup() { m_window.reset(); }
};

} // namespace nnscope::test
