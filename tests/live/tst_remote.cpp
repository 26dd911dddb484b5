// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/livestatus.h"
#include "model/base/error.h"
#include "tests/live/devices.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QAction>
#include <QDir>
#include <QLabel>
#include <QScopeGuard>

#include <unistd.h>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestRemote : public DeviceTest {
    Q_OBJECT

    LiveOptions sshOptions(quint16 port, const QByteArray& answer)
    {
        installTool("prompt", "echo \"$1\" >> '" + bytesOf("questions") + "'; echo " + answer);
        LiveOptions options = optionsFor({Source::Ssh, u"127.0.0.1:%1"_s.arg(port)});
        options.promptProgram = path("prompt");
        return options;
    }

    /// Makes the script try folders of this test in place of the machine's.
    static QByteArray withOwnFolders()
    {
        return R"sh(set -- 1 2 "$(echo "$3" | /bin/sed "s#/var/tmp#$PWD/var#; s#/dev/shm#$PWD/shm#; s#nnscope-\$user#shared#g")")sh";
    }

    void finishAndCompare(Watcher& watcher, Producer& producer)
    {
        EVENTUALLY(watcher.size(1) > 0 && counterSamplesIn(watcher.bytes(1)) > 1);
        QCOMPARE(producer.finish(), 0);
        EVENTUALLY(watcher.hasEnded(1));
        watcher.session.stop();
        EVENTUALLY(watcher.is(LinkStatus::Stopped));
        QCOMPARE(watcher.recordings.size(), 1U);
        QCOMPARE(watcher.bytes(1), readFile(path("own.bin")));
        QCOMPARE(watcher.problems(1), QStringList());
        QCOMPARE(layerNamesOf(*watcher.trace(1)), producerLayers());
    }

private slots:
    void parsesAddresses()
    {
        QCOMPARE(parseSshAddress(u"pi@board.local:2222"_s).destination, u"pi@board.local"_s);
        QCOMPARE(parseSshAddress(u"pi@board.local:2222"_s).port, 2222);
        QCOMPARE(parseSshAddress(u"[::1]"_s).destination, u"::1"_s);
        for (const char* bad : {"", "-v", "pi@-v", "-l@board", "a b", "a;b", "a$b", "board:0", "board:70000", "a\n"})
            QVERIFY_THROWS_EXCEPTION(Error, parseSshAddress(QString::fromLatin1(bad)));
        for (const char* option : {"--ssh=pi@fe80::1", "--tcp=::1"})
            QVERIFY(runNnscope({u"record"_s, QString::fromLatin1(option)}).messages.contains("needs brackets"));
        QVERIFY(parseTcpAddress(u"4000"_s).host.isLoopback());
        QVERIFY((Source{Source::Tcp, u"4000"_s}.warning().isEmpty()));
        QVERIFY((Source{Source::Tcp, u"0.0.0.0:4000"_s}.warning().contains(u"open to others")));
        QVERIFY_THROWS_EXCEPTION(Error, parseTcpAddress(u"board:4000"_s));
        QVERIFY_THROWS_EXCEPTION(Error, (Source{Source::Adb, u"-d"_s}.check()));
    }

    void sshLosesNothingOverACutOrDeadLink()
    {
        QProcess server;
        const auto endServer = qScopeGuard([&] {
            server.terminate();
            server.waitForFinished();
        });
        const quint16 port = freePort();
        QVERIFY(startSshServer(server, port));
        Cable cable(port);

        Watcher refused(sshOptions(cable.serverPort(), "no"));
        EVENTUALLY(refused.is(LinkStatus::Failed));
        QVERIFY(refused.session.status().message.contains(u"Host key verification failed"));
        QVERIFY(refused.session.status().advice.contains(u"ssh-keygen -R"));
        QVERIFY(readFile(path("questions")).contains("(yes/no"));

        Watcher watcher(sshOptions(cable.serverPort(), "yes"));
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        QVERIFY(watcher.session.status().copiedRelay);
        QStringList losses;
        connect(&watcher.session, &LiveSession::statusChanged, &watcher.session, [&] {
            if (watcher.is(LinkStatus::Retrying))
                losses << watcher.session.status().message;
        });
        Producer producer({u"--no-timeline"_s, u"--capture"_s, path("own.bin")});
        QVERIFY(producer.runs(3));
        QThread::sleep(2);

        cable.cut();
        EVENTUALLY(!losses.isEmpty() && watcher.is(LinkStatus::Listening));
        QVERIFY(producer.runs(3));
        cable.pull();
        EVENTUALLY(losses.contains(u"The device has stopped answering."_s) && watcher.is(LinkStatus::Listening));
        QAction resume;
        LiveStatus statusBar(&resume);
        statusBar.setSummary({.link = watcher.session.status(), .applications = 1});
        QCOMPARE(statusBar.findChild<QLabel*>()->text(), u"● Recording · rejoined after 2 breaks"_s);
        finishAndCompare(watcher, producer);
    }

    void adbRunsTheSameScript()
    {
        // Like adb, it takes the command as one argument for the device's shell. A login may print things first.
        installTool("adb",
                    "[ \"$1|$2|$3|$4|$#\" = '-s|phone 1|shell|-T|5' ] || { echo \"adb: device '$2' not found\" >&2; "
                    "exit 1; }\nprintf Welcome; TMPDIR='"
                        + bytesOf("device") + "' exec sh -c \"$5\"");
        Watcher absent(optionsFor({Source::Adb, u"other"_s}));
        EVENTUALLY(absent.is(LinkStatus::Failed));
        QCOMPARE(absent.session.status().message, u"adb: device 'other' not found"_s);

        Watcher watcher(optionsFor({Source::Adb, u"phone 1"_s}));
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        QVERIFY(watcher.session.status().copiedRelay);
        Producer producer({u"--capture"_s, path("own.bin")});
        finishAndCompare(watcher, producer);

        Watcher again(optionsFor({Source::Adb, u"phone 1"_s}));
        EVENTUALLY(again.is(LinkStatus::Listening));
        QVERIFY(!again.session.status().copiedRelay);
        again.session.stopAndWait();
    }

    void theUsersSshConfigurationWins()
    {
        // It shows the configuration that would apply, and fails.
        writeFile(path("ssh.conf"), "ConnectTimeout 120\nServerAliveInterval 45\n");
        installTool("ssh",
                    "/usr/bin/ssh -G -F '" + bytesOf("ssh.conf") + "' \"$@\" > '" + bytesOf("applied") + "'; exit 1");
        Watcher watcher(optionsFor({Source::Ssh, u"127.0.0.1"_s}));
        EVENTUALLY(watcher.is(LinkStatus::Failed));
        QVERIFY(readFile(path("applied")).contains("connecttimeout 120\n"));
        QVERIFY(readFile(path("applied")).contains("serveraliveinterval 45\n"));
    }

    void aBusyBoxDeviceFindsAFolderThatWorks_data()
    {
        QTest::addColumn<QByteArray>("setUp");
        QTest::addColumn<QString>("folder");
        QTest::newRow("its own") << QByteArray() << u"tmp/nnscope"_s;
        QTest::newRow("read-only") << QByteArray("echo > tmp") << u"var/shared"_s;
        QTest::newRow("somebody's link") << QByteArray("echo > tmp; mkdir var; /bin/ln -s $PWD var/shared")
                                         << u"shm/shared"_s;
        // Files there cannot be made executable.
        QTest::newRow("noexec") << QByteArray(
            R"sh(set -- 1 2 "$(echo "$3" | /bin/sed 's#chmod 700#chmod $(case $folder in "$TMPDIR"*) echo 600;; *) echo 700;; esac)#')")sh")
                                << u"var/shared"_s;
        // A copy that does not fit must leave nothing of itself in the input.
        QTest::newRow("full") << QByteArray(
            R"sh(set -- 1 2 "$(echo "$3" | /bin/sed 's#left=$size;#&[ $folder = $TMPDIR/nnscope ] \&\& /bin/ln -s /dev/full $folder/$name.part;#; s#wc -c < "$folder/$name.part"#/usr/bin/stat -Lc %s "$folder/$name.part"#')")sh")
                              << u"tmp/shared"_s;
    }

    void aBusyBoxDeviceFindsAFolderThatWorks()
    {
        QFETCH(QByteArray, setUp);
        QFETCH(QString, folder);
        installBusyBoxDevice(withOwnFolders() + '\n' + setUp);
        Watcher watcher(optionsFor({Source::Adb}));
        EVENTUALLY(watcher.is(LinkStatus::Listening) || watcher.is(LinkStatus::Failed));
        QCOMPARE(watcher.session.status().message, QString());
        const QFileInfoList copies = QDir(path("") + u'/' + folder).entryInfoList(QDir::Files);
        QCOMPARE(copies.size(), 1);
        QVERIFY(readFile(copies.first().filePath()) == readFile(programPath("nnscope-relay")));
        Producer producer({u"--capture"_s, path("own.bin")});
        finishAndCompare(watcher, producer);
    }

    void withoutAFolderTheRelayOnThePathIsUsed()
    {
        installBusyBoxDevice(withOwnFolders() + "; echo > tmp; echo > var; echo > shm");
        Watcher without(optionsFor({Source::Adb}));
        EVENTUALLY(without.is(LinkStatus::Failed));
        QVERIFY(without.session.status().message.contains(u"var/shared: cannot be written to"));

        QVERIFY(QFile::link(programPath("nnscope-relay"), path("bin/nnscope-relay")));
        Watcher watcher(optionsFor({Source::Adb}));
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        Producer producer({u"--capture"_s, path("own.bin")});
        finishAndCompare(watcher, producer);
    }

    void theRelayRunsAsAPackage()
    {
        installTool("adb", "exec sh -c \"$3\"");
        installTool("run-as",
                    "[ $1 = com.example.app ] || { echo \"run-as: package not debuggable: $1\" >&2; exit 1; }\ncd '"
                        + bytesOf("") + "'; shift; exec \"$@\"");
        Watcher refused(optionsFor({Source::Adb, {}, false, u"com.example.other"_s}));
        EVENTUALLY(refused.is(LinkStatus::Failed));
        QVERIFY(refused.session.status().advice.contains(u"debuggable"));

        Watcher watcher(optionsFor({Source::Adb, {}, false, u"com.example.app"_s}));
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        QCOMPARE(QDir(path("code_cache/nnscope")).entryList(QDir::Files).size(), 1);
        Producer producer({u"--capture"_s, path("own.bin")});
        finishAndCompare(watcher, producer);
    }

    void namesAProcessorWithoutARelay()
    {
        installTool("uname", "echo mips");
        installTool("adb", "exec sh -c \"$3\"");
        Watcher watcher(optionsFor({Source::Adb}));
        EVENTUALLY(watcher.is(LinkStatus::Failed));
        QVERIFY(watcher.session.status().advice.contains(u"no relay for this device (mips)"));
        QVERIFY(!watcher.session.status().advice.contains(u"build-relays"));
    }

    void namesTheCommandThatBuildsAMissingRelay_data()
    {
        QTest::addColumn<QByteArray>("command");
        QTest::newRow("build/release") << QByteArray("scripts/build-relays");
        QTest::newRow("it's here") << "scripts/build-relays 'FOLDER/it'\\''s here'"_ba;
    }

    void namesTheCommandThatBuildsAMissingRelay()
    {
        QFETCH(QByteArray, command);
        // A copy of the program, since this build tree may have the relays.
        const QDir bin(path(QTest::currentDataTag()) + u"/bin"_s);
        QVERIFY(bin.mkpath(u"."_s) && QFile::copy(programPath("nnscope"), bin.filePath(u"nnscope"_s)));
        installTool("uname", "echo armv7l");
        installTool("ssh", "for last; do :; done; exec sh -c \"$last\"");
        QProcess record;
        record.start(bin.filePath(u"nnscope"_s), {u"record"_s, u"--ssh=board"_s, u"-o"_s, path("run.bin")});
        QVERIFY(record.waitForFinished(PatienceMs));
        QCOMPARE(record.exitCode(), 1);
        const QByteArray messages = record.readAllStandardError();
        command.replace("FOLDER", QDir(path("")).canonicalPath().toLocal8Bit());
        QVERIFY2(messages.contains("(armv7l)") && messages.contains(": " + command + '\n'), messages);
    }
};

NNSCOPE_SUITE(TestRemote)
#include "tst_remote.moc"
