// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/live/devices.h"

#include "tests/support/fixtures.h"

#include <QDir>
#include <QStandardPaths>
#include <QTcpSocket>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope::test {
namespace {

void forward(QTcpSocket* from, QTcpSocket* to)
{
    QObject::connect(from, &QTcpSocket::readyRead, to, [from, to] { to->write(from->readAll()); });
    QObject::connect(from, &QTcpSocket::disconnected, to, &QTcpSocket::disconnectFromHost);
}

} // namespace

Cable::Cable(quint16 target)
{
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this, target] {
        QTcpSocket* near = nextPendingConnection();
        auto* far = new QTcpSocket(this);
        far->connectToHost(QHostAddress::LocalHost, target);
        forward(near, far);
        forward(far, near);
    });
}

void Cable::cut()
{
    for (QTcpSocket* socket : findChildren<QTcpSocket*>())
        socket->abort();
}

void Cable::pull()
{
    for (QTcpSocket* socket : findChildren<QTcpSocket*>())
        socket->disconnect();
}

bool DeviceTest::startSshServer(QProcess& server, quint16 port)
{
    QDir().mkpath(path("tmp"));
    for (const char* key : {"host-key", "user-key"})
        QProcess::execute(u"ssh-keygen"_s, {u"-qt"_s, u"ed25519"_s, u"-N"_s, u""_s, u"-f"_s, path(key)});
    writeFile(path("sshd.conf"),
              "ListenAddress 127.0.0.1:" + QByteArray::number(port) + "\nHostKey " + bytesOf("host-key")
                  + "\nAuthorizedKeysFile " + bytesOf("user-key.pub") + "\nSetEnv XDG_CACHE_HOME=" + bytesOf("device")
                  + " TMPDIR=" + bytesOf("tmp") + " PATH=" + bytesOf("")
                  + ":/usr/bin:/bin\nPidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\n"
                  + "KbdInteractiveAuthentication no\n");
    writeFile(path("ssh.conf"),
              "IdentityFile " + bytesOf("user-key") + "\nIdentityAgent none\nUserKnownHostsFile "
                  + bytesOf("known-hosts") + "\nKexAlgorithms curve25519-sha256\n");
    installTool("ssh", "exec /usr/bin/ssh -F '" + bytesOf("ssh.conf") + "' \"$@\"");
    if (geteuid() == 0)
        QDir().mkpath(u"/run/sshd"_s); // Root's sshd insists on it, and only the service makes it.
    server.start(u"/usr/sbin/sshd"_s, {u"-D"_s, u"-e"_s, u"-f"_s, path("sshd.conf")});
    QByteArray log;
    return QTest::qWaitFor([&] { return (log += server.readAllStandardError()).contains("listening"); }, PatienceMs);
}

QString DeviceTest::startBoard()
{
    const quint16 port = freePort();
    m_log.clear();
    m_server = std::make_unique<QProcess>();
    if (!startSshServer(*m_server, port))
        qFatal("sshd does not start");
    writeFile(path("ssh.conf"), readFile(path("ssh.conf")) + "StrictHostKeyChecking accept-new\n");
    m_cable = std::make_unique<Cable>(port);
    return u"127.0.0.1:%1"_s.arg(m_cable->serverPort());
}

void DeviceTest::cleanup()
{
    LiveTest::cleanup();
    if (const std::unique_ptr<QProcess> server = std::move(m_server)) {
        server->kill();
        server->waitForFinished();
    }
}

qsizetype DeviceTest::logins()
{
    return (m_log += m_server->readAllStandardError()).count("Accepted publickey");
}

void DeviceTest::installBusyBoxDevice(const QByteArray& setUp, const QByteArrayList& moreTools)
{
    QDir().mkpath(path("bin"));
    for (const QByteArray& tool : QByteArray("sh uname id mkdir rm mv chmod dd tee wc").split(' ') + moreTools)
        QFile::link(QStandardPaths::findExecutable(u"busybox"_s), path("bin/") + QLatin1StringView(tool));
    // BusyBox's shell may prefer its own tools to those on the PATH, so the script is also searched for it.
    installTool("adb",
                "case $3 in *head*) echo \"head: invalid option -- 'c'\" >&2; exit 1;; esac\ncd '" + bytesOf("")
                    + "'; export PATH=$PWD/bin TMPDIR=$PWD/tmp; " + setUp + "\nexec sh -c \"$3\"");
}

int DeviceTest::livingAmong(const QString& file)
{
    int living = 0;
    for (const QByteArray& id : readFile(file).simplified().split(' '))
        living += QFile::exists(u"/proc/%1/exe"_s.arg(id.toInt())) ? 1 : 0;
    return living;
}

} // namespace nnscope::test
