// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace nnscope::test {

/// One tab of a headless Chromium from the PATH, driven through a pipe. Each call waits for the browser's answer, and
/// ends the run with the browser's own words if there is none.
class Browser {
public:
    Browser();
    ~Browser();
    Q_DISABLE_COPY_MOVE(Browser)

    /// Returns once the file has loaded.
    void open(const QString& path);

    QJsonValue evaluate(const QString& script);

    /// As a user does it, on the first element that the selector finds.
    void click(const QString& selector);
    void type(const QString& selector, const QString& text);
    /// A key such as `ArrowDown`, on whatever has the focus.
    void press(const QString& key);
    /// Returns once the earlier page has loaded.
    void goBack();

    /// `media` is `screen` or `print`, and `scheme` is `light` or `dark`.
    void emulate(int width, const QString& media, const QString& scheme);
    void allowScripts(bool allowed);

    /// Since the last call: what reached the console, exceptions, and requests for anything but the open file.
    QStringList takeComplaints();

private:
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});
    QJsonObject nextMessage();

    QTemporaryDir m_home;
    QProcess m_process;
    QByteArray m_unread;
    QString m_session;
    QString m_url;
    QStringList m_complaints;
    QStringList m_loaded; ///< The ids of the loads that have ended.
    int m_calls = 0;
};

} // namespace nnscope::test
