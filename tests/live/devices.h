// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "tests/live/harness.h"

#include <QTcpServer>

namespace nnscope::test {

/// The network between nnscope and sshd.
class Cable : public QTcpServer {
public:
    explicit Cable(quint16 target);

    /// Both ends notice at once.
    void cut();

    /// Whatever is sent from now on vanishes, and neither end is told.
    void pull();
};

/// The base of the suites that need a device. Its temporary files go into `tmp`.
class DeviceTest : public LiveTest {
    Q_OBJECT

protected:
    /// Starts sshd on loopback, and has ssh use this test's keys and configuration in place of the user's.
    bool startSshServer(QProcess& server, quint16 port);

    /// The same for the rest of the test, behind a cable and with its host key trusted. Returns the address.
    QString startBoard();
    Cable& cable() const { return *m_cable; }
    qsizetype logins();

    /// An adb whose device has BusyBox and nothing else, with a `head` that refuses -c. `setUp` runs there first.
    void installBusyBoxDevice(const QByteArray& setUp, const QByteArrayList& moreTools = {});

    /// How many of the processes whose ids the file has still run.
    static int livingAmong(const QString& file);

protected slots:
    void cleanup();

private:
    std::unique_ptr<QProcess> m_server;
    std::unique_ptr<Cable> m_cable;
    QByteArray m_log;
};

} // namespace nnscope::test
