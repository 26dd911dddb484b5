// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestCommandLine : public QObject {
    Q_OBJECT

private slots:
    void helpAndVersionNeedNoDisplay()
    {
        const CommandResult help = runNnscope({u"--help"_s});
        QCOMPARE(help.status, 0);
        for (const QString& command :
             {u"summary"_s, u"dump"_s, u"export"_s, u"record"_s, u"compare"_s, u"trend"_s, u"report"_s}) {
            QVERIFY(help.output.contains(command.toUtf8()));
            QVERIFY(runNnscope({command, u"--help"_s}).output.startsWith("Usage: nnscope " + command.toUtf8()));
        }
        QVERIFY(runNnscope({u"--version"_s}).output.startsWith("nnscope 0."));
    }

    void aBareEnvironmentBringsNoWarnings()
    {
        for (const QString& command : {u"summary"_s, u"export --chart=layers --format=svg -o -"_s}) {
            QProcess process;
            process.start(u"env"_s,
                          QStringList{u"-i"_s, u"LC_ALL=C"_s, u"HOME="_s + qEnvironmentVariable("XDG_DATA_HOME"),
                                      QCoreApplication::applicationDirPath() + u"/nnscope"_s}
                              + command.split(u' ') + QStringList{dataPath("residual.23.08.bin")});
            QVERIFY(process.waitForFinished(300'000));
            QVERIFY(process.readAllStandardOutput().contains("conv_a"));
            QCOMPARE(process.readAllStandardError(), "");
        }
    }

    void wrongUsageExitsWith2()
    {
        for (const QStringList& arguments : QList<QStringList>{{u"sumary"_s},
                                                               {u"--nope"_s},
                                                               {u"summary"_s},
                                                               {u"dump"_s, u"--nope"_s},
                                                               {u"record"_s, u"-o"_s, u"-"_s},
                                                               {u"profile"_s, u"a.tflite"_s, u"-o"_s, u"-"_s}}) {
            const CommandResult result = runNnscope(arguments);
            QCOMPARE(result.status, 2);
            QVERIFY(result.output.isEmpty() && result.messages.contains("--help"));
        }
    }

    void unusableInputsNameTheCause()
    {
        const QTemporaryDir folder;
        const auto file = [&](const QString& name, const QByteArray& content) {
            writeFile(folder.filePath(name), content);
            return folder.filePath(name);
        };
        const QList<std::pair<QString, QByteArray>> causes{
            {file(u"a"_s, {}), "is empty"},
            {file(u"a.tflite"_s, {}), "is empty.\n"},
            {folder.path(), "folder"},
            {folder.filePath(u"absent"_s), "does not exist"},
            {file(u"b"_s, QByteArray("\x1c\0\0\0TFL3\0\0\0\0", 12)), "is damaged or cut short"},
            {file(u"c.onnx"_s, "\x08\x03\x12\x04tf2o"), "does not begin as an .onnx model does"},
            {file(u"c.caffemodel"_s, "\x0a\x03net"), "is a model"},
            {dataPath("commands-only.23.08.bin"), "incoming capture file"},
            {file(u"d"_s, "Dear diary"), "neither"},
        };
        for (const auto& [path, cause] : causes) {
            for (const QString& command : {u"summary"_s, u"dump"_s}) {
                const CommandResult result = runNnscope({command, path});
                QCOMPARE(result.status, 1);
                QVERIFY2(result.messages.contains(cause), result.messages.constData());
            }
        }
    }

    void dumpGivesOffsets()
    {
        const CommandResult result =
            runNnscope({u"dump"_s, u"-"_s}, readFile(dataPath("odd-names.23.08.bin")).chopped(1));
        QCOMPARE(result.status, 0);
        QVERIFY(result.output.startsWith("0 packet stream-metadata"));
        QVERIFY(result.output.contains(
            "\n1753 packet timeline-messages kind=0x04010000 length=3388\n1761   entity guid=20\n"));
        QVERIFY(result.messages.contains("cut short"));
    }

    void dumpWarnsOfAReportThatIsCutShort()
    {
        const CommandResult result =
            runNnscope({u"dump"_s, u"-"_s}, readFile(dataPath("residual.20.08.json")).first(30'000));
        QCOMPARE(result.status, 0);
        QVERIFY(result.output.startsWith("inference start=0 duration="));
        QVERIFY(result.messages.contains("cut short"));
    }

    void namesCannotSteerTheTerminal()
    {
        const QByteArray capture = readFile(dataPath("odd-names.23.08.bin")).replace("\"quoted", "\x1b[2J\r\n\a");
        for (const QString& command : {u"summary"_s, u"dump"_s}) {
            const QByteArray output = runNnscope({command, u"-"_s}, capture).output;
            QVERIFY(output.contains("\\x1b[2J") && !output.contains('\x1b') && !output.contains('\r'));
        }
    }
};

NNSCOPE_SUITE(TestCommandLine)
#include "tst_commandline.moc"
