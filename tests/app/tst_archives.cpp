// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestArchives : public WindowTest {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString path(const char* name) const { return m_folder.filePath(QString::fromLatin1(name)); }

    /// The script has run.bin, run.json, other.bin and README, and writes `packed`.
    QString pack(const char* script) const
    {
        QFile::remove(path("packed"));
        QProcess shell;
        shell.setWorkingDirectory(m_folder.path());
        shell.start(u"sh"_s, {u"-ec"_s, QString::fromLatin1(script)});
        if (!shell.waitForFinished(Patience) || shell.exitCode() != 0)
            qFatal("%s failed: %s", script, shell.readAllStandardError().constData());
        return path("packed");
    }

    static CommandResult summaryOf(const QStringList& paths, const QByteArray& input = {})
    {
        return runNnscope(QStringList{u"summary"_s, u"--json"_s} + paths, input);
    }

private slots:
    void initTestCase()
    {
        writeFile(path("run.bin"), readFile(dataPath("residual.23.08.bin")));
        writeFile(path("run.json"), readFile(dataPath("residual.23.08.json")));
        writeFile(path("other.bin"), readFile(dataPath("odd-names.23.08.bin")));
        writeFile(path("README"), "A run on the board.\n");
    }

    void opensLikeTheFilesInIt_data()
    {
        QTest::addColumn<QString>("files");
        QTest::newRow("gzip <run.bin >packed") << u"run.bin"_s;
        QTest::newRow("xz <run.json >packed") << u"run.json"_s;
        QTest::newRow("zstd <run.bin >packed") << u"run.bin"_s;
        QTest::newRow("zip -q - run.json | cat >packed") << u"run.json"_s;
        QTest::newRow("zip -q - README run.json run.bin >packed") << u"run.bin run.json"_s;
        QTest::newRow("tar cf packed run.bin README run.json") << u"run.bin run.json"_s;
        QTest::newRow("tar czf packed run.json run.bin") << u"run.bin run.json"_s;
    }

    void opensLikeTheFilesInIt()
    {
        QFETCH(const QString, files);
        QStringList paths;
        for (const QString& file : files.split(u' '))
            paths << m_folder.filePath(file);
        const QString packed = pack(QTest::currentDataTag());
        const CommandResult result = summaryOf({packed});
        QCOMPARE(result.messages, "");
        QCOMPARE(result.output, summaryOf(paths).output);
        QCOMPARE(summaryOf({u"-"_s}, readFile(packed)).output, result.output);
    }

    void aPackedCaptureJoinsAReport()
    {
        const CommandResult result = summaryOf({path("run.json"), pack("xz <run.bin >packed")});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.output, summaryOf({path("run.bin"), path("run.json")}).output);
    }

    void saysWhatElseItHolds()
    {
        CommandResult result = summaryOf({pack("tar cf packed run.bin other.bin README")});
        QCOMPARE(result.status, 1);
        QVERIFY2(result.messages.contains("holds 3 files: run.bin, other.bin, README. They are of more than one run"),
                 result.messages);
        result = summaryOf({pack("zip -q - README >packed")});
        QVERIFY2(result.messages.contains("holds 1 file: README. None is a profile"), result.messages);
    }

    void whatIsCutShortIsReadAsFarAsItGoes()
    {
        const CommandResult result =
            summaryOf({pack("gzip <run.bin >whole; head -c $(($(wc -c <whole) * 9 / 10)) whole >packed")});
        QCOMPARE(result.status, 0);
        QVERIFY2(result.messages.contains("The rest of the file cannot be read (truncated gzip"), result.messages);
        QVERIFY(result.output.contains("block0/conv_a"));
    }

    void refusesPastTheLimit()
    {
        // By its name no reader gets it, which keeps this quick in an unoptimised build.
        const CommandResult result =
            summaryOf({pack("truncate -s 300M ._large; tar cf - run.bin ._large | zstd >packed")});
        QCOMPARE(result.status, 1);
        QVERIFY2(result.messages.contains("unpacks to more than the limit"), result.messages);
    }

    void theWindowOpensThem()
    {
        m_window->openFiles({pack("tar czf packed run.json run.bin")});
        QVERIFY(waitForExecutions(600));
        QVERIFY(trace().has(Content::Details));
        m_window->openFiles({pack("gzip <other.bin >packed")});
        QVERIFY(waitForExecutions(30));
    }
};

NNSCOPE_SUITE(TestArchives)
#include "tst_archives.moc"
