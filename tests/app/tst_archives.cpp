// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/companion/notefile.h"
#include "model/formats/inputs.h"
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
        QVERIFY2(result.messages.contains("more than one run, among them run.bin, other.bin. Unpack it"),
                 result.messages);
        result = summaryOf({pack("zip -q - README >packed")});
        QVERIFY2(result.messages.contains("holds 1 file: README. None is a profile"), result.messages);
    }

    void manyRunsAreRefusedAtTheSecond()
    {
        for (const char* name : {"onnxruntime/loop.off.1.26.json", "litert/loop.builtin.txt", "residual.20.08.json"}) {
            writeFile(path("a"), readFile(dataPath(name)));
            const CommandResult result = summaryOf({pack("cp a b; cp a c; tar cf packed a b c")});
            QCOMPARE(result.status, 1);
            QVERIFY2(result.messages.contains("more than one run, among them a, b. Unpack"), result.messages);
        }
    }

    void aWrongChecksumIsRefused()
    {
        for (const char* name : {"cases/bad-crc.small-int8.23.08.bin.gz", "cases/bad-crc.small-int8.builtin.txt.gz"}) {
            const CommandResult result = summaryOf({dataPath(name)});
            QCOMPARE(result.status, 1);
            QVERIFY2(result.messages.contains("is damaged"), result.messages);
        }
    }

    void noFlippedBitChangesTheFiguresInSilence_data()
    {
        QTest::addColumn<int>("flips");
        for (const char* script : {"gzip <log >packed", "xz <log >packed", "zstd <log >packed", "zip -q - log >packed",
                                   "tar czf packed log README", "tar cJf packed log README"})
            QTest::newRow(script) << 60;
    }

    void noFlippedBitChangesTheFiguresInSilence()
    {
        QFETCH(const int, flips);
        writeFile(path("log"), readFile(dataPath("litert/small-int8.xnnpack.txt")));
        const auto figuresOf = [](const Trace& trace) {
            QStringList figures = problemKinds(trace);
            for (const LayerId layer : trace.layers.ids())
                figures << trace.layers[layer].name + QString::number(trace.tallyOf(layer).total);
            return figures;
        };
        const QStringList clean = figuresOf(*readInputs({path("log")}));
        const QByteArray whole = readFile(pack(QTest::currentDataTag()));
        for (int flip = 0; flip < flips; ++flip) {
            QByteArray bytes = whole;
            char& byte = bytes[bytes.size() * flip / flips];
            byte = char(byte ^ (1 << flip % 8));
            writeFile(path("flipped"), bytes);
            TracePtr trace;
            if (refusalOf([&] { trace = readInputs({path("flipped")}); }).isEmpty()
                && !problemKinds(*trace).contains(u"framing-lost"))
                QCOMPARE(figuresOf(*trace), clean);
        }
    }

    void zerosAreNamedAsSuch()
    {
        for (const char* script : {"truncate -s 64K packed", "truncate -s 10000 packed"}) {
            const CommandResult result = summaryOf({pack(script)});
            QCOMPARE(result.status, 1);
            QVERIFY2(result.messages.contains("all zeros"), result.messages);
        }
    }

    void packingKeepsWhatTheCompanionFileKnows_data()
    {
        QTest::addColumn<QString>("packed");
        QTest::newRow("gzip kept.bin") << u"kept.bin.gz"_s;
        QTest::newRow("xz kept.bin kept.bin.nnscope") << u"kept.bin.xz"_s;
        QTest::newRow("tar czf kept.tgz kept.bin kept.bin.nnscope; rm kept.bin*") << u"kept.tgz"_s;
        QTest::newRow("zip -qm kept.zip kept.bin.nnscope kept.bin") << u"kept.zip"_s;
    }

    void packingKeepsWhatTheCompanionFileKnows()
    {
        QFETCH(const QString, packed);
        pack("rm -f kept.*");
        writeFile(path("kept.bin"), readFile(dataPath("loaded-half-way.20.08.bin")));
        writeFile(path("kept.bin.nnscope"),
                  readFile(dataPath("loaded-half-way.20.08.bin.nnscope"))
                      + R"({"type":"gap","kind":"link-gap","offset":100000,"message":"The link was down."})" + '\n');
        const TracePtr first = readInputs({path("kept.bin")});
        storeNote(first->origin, {1, u"here"_s, first->inferences[1].span()});
        const TracePtr before = readInputs({path("kept.bin")});
        QCOMPARE(problemKinds(*before), QStringList{u"link-gap"_s});

        pack(QTest::currentDataTag());
        const TracePtr after = readInputs({m_folder.filePath(packed)});
        QCOMPARE(problemKinds(*after), problemKinds(*before));
        QCOMPARE(after->device.size(), before->device.size());
        QCOMPARE(after->notes, before->notes);

        const Note later{2, u"later"_s, after->inferences[2].span()};
        storeNote(after->origin, later);
        QCOMPARE(readInputs({m_folder.filePath(packed)})->notes, (std::vector{before->notes.front(), later}));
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
