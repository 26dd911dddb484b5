// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/files/outputfile.h"
#include "model/formats/companion/notefile.h"
#include "model/formats/companion/problems.h"
#include "model/formats/inputs.h"
#include "model/live/companionwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestNoteFile : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    QString copyOf(const char* name) const
    {
        const QString path = m_folder->filePath(QString::fromUtf8(name));
        writeFile(path, readFile(dataPath(name)));
        return path;
    }

    QStringList files() const { return QDir(m_folder->path()).entryList(QDir::Files); }

    static Note noteOn(const Trace& trace, std::int64_t id, const QString& text)
    {
        return {id, text, trace.inferences[1].span()};
    }

private slots:
    void init() { m_folder.emplace(); }

    void notesComeBackForEveryKindOfFile()
    {
        for (const char* name : {"residual.23.08.bin", "residual.23.08.json", "residual-tables.23.08.txt"}) {
            const QString path = copyOf(name);
            const TracePtr trace = readInputs({path});
            QVERIFY(!QFile::exists(path + u".nnscope"_s));

            const Note edited = noteOn(*trace, 1, u"<b>\"slow\"</b> %1 \\ é"_s);
            const Note moment{2, u"here"_s, {trace->extent.begin, trace->extent.begin}};
            for (const Note& note :
                 {noteOn(*trace, 1, u"first"_s), moment, noteOn(*trace, 3, u"gone"_s), edited, noteOn(*trace, 3, {})})
                storeNote(trace->origin, note);

            const TracePtr again = readInputs({path});
            QCOMPARE(again->notes, (std::vector{moment, edited}));
            QCOMPARE(problemKinds(*again), problemKinds(*trace));
            QCOMPARE(readFile(path), readFile(dataPath(name)));
        }
    }

    void aNoteKeepsItsPlaceWithAndWithoutTheReport()
    {
        const QString capture = copyOf("residual.23.08.bin");
        const TracePtr joined = readInputs({copyOf("residual.23.08.json"), capture});
        const Note note = noteOn(*joined, 1, u"second"_s);
        storeNote(joined->origin, note);

        const TracePtr alone = readInputs({capture});
        QVERIFY(alone->extent.begin != joined->extent.begin);
        QCOMPARE(alone->notes, std::vector{noteOn(*alone, 1, note.text)});
    }

    void anotherRunOfTheSameNameGetsNoneAndDestroysNone()
    {
        const QString path = copyOf("blazeface.23.08.json");
        const TracePtr first = readInputs({path});
        storeNote(first->origin, noteOn(*first, 1, u"old"_s));
        const QByteArray stored = readFile(path + u".nnscope"_s);

        // It differs only near its end.
        QByteArray rerun = readFile(path);
        char& digit = rerun[rerun.lastIndexOf('7')];
        digit = '8';
        writeFile(path, rerun);
        QVERIFY_THROWS_EXCEPTION(Error, storeNote(first->origin, noteOn(*first, 2, u"late"_s)));

        const TracePtr second = readInputs({path});
        QVERIFY(second->notes.empty() && problemKinds(*second).contains(u"companion-ignored"));
        storeNote(second->origin, noteOn(*second, 3, u"new"_s));
        QCOMPARE(readInputs({path})->notes, std::vector{noteOn(*second, 3, u"new"_s)});
        QCOMPARE(readFile(path + u".nnscope.old"_s), stored);
    }

    void aFailedWriteChangesNothing()
    {
        const QString path = copyOf("residual.23.08.bin");
        const QString companion = path + u".nnscope"_s;
        const TracePtr trace = readInputs({path});
        const auto failsBeyond = [&](qint64 size) {
            const FileSizeLimit limit(size);
            return refusalOf([&] { storeNote(trace->origin, noteOn(*trace, 2, u"lost"_s)); }).contains(u"nnscope: ");
        };
        QVERIFY(failsBeyond(20));
        QCOMPARE(files().size(), 1);

        storeNote(trace->origin, noteOn(*trace, 1, u"kept"_s));
        const QByteArray before = readFile(companion);
        QVERIFY(failsBeyond(before.size() + 20));
        QCOMPARE(readFile(companion), before);

        const QByteArray newer = QByteArray(before).replace("\"version\":1", "\"version\":2");
        writeFile(companion, newer);
        QVERIFY_THROWS_EXCEPTION(Error, storeNote(trace->origin, noteOn(*trace, 2, u"lost"_s)));
        QCOMPARE(readFile(companion), newer);
    }

    void damagedLinesCostOnlyThemselves()
    {
        const QString path = copyOf("residual.23.08.bin");
        const QString companion = path + u".nnscope"_s;
        const TracePtr trace = readInputs({path});
        storeNote(trace->origin, noteOn(*trace, 1, u"before"_s));
        writeFile(companion,
                  readFile(companion) + "{\"type\":\"note\",\"id\":5,\"start\":9,\"end\":2,\"text\":\"backwards\"}\n"
                      + "{\"type\":\"note\",\"id\":6,\"start\":0,\"end\":9000000000000000000,\"text\":\"wild\"}\n"
                      + "{\"type\":\"note\",\"id\":7,\"sta");
        storeNote(trace->origin, noteOn(*trace, 2, u"after"_s));

        const TracePtr again = readInputs({path});
        QCOMPARE(again->notes, (std::vector{noteOn(*trace, 1, u"before"_s), noteOn(*trace, 2, u"after"_s)}));
        QCOMPARE(problemKinds(*again), QStringList{u"companion-damaged"_s});
    }

    void aLongLineIsReadWholeWithOrWithoutItsEnd()
    {
        const QString path = copyOf("residual.23.08.bin");
        const QString companion = path + u".nnscope"_s;
        const TracePtr trace = readInputs({path});
        storeNote(trace->origin, noteOn(*trace, 1, u"wide"_s));
        const QByteArray padded = readFile(companion).replace(R"("wide")", QByteArray(10'000, ' ') + R"("wide")");
        QVERIFY(padded.size() > 10'000);
        for (const QByteArray& text : {padded, padded.trimmed()}) {
            writeFile(companion, text);
            const TracePtr again = readInputs({path});
            QCOMPARE(again->notes, std::vector{noteOn(*trace, 1, u"wide"_s)});
            QCOMPARE(problemKinds(*again), QStringList());
        }
    }

    void aRecorderAndTheWindowShareTheFile()
    {
        const QString path = copyOf("residual.23.08.bin");
        const QString companion = path + u".nnscope"_s;
        CompanionWriter recorder(path);
        recorder.noteRecorded(readFile(path).toStdString());
        const TracePtr trace = readInputs({path});
        storeNote(trace->origin, noteOn(*trace, 1, u"early"_s));
        recorder.addGap({problem::RelayGap, 1, {u"1 packet"_s, u"5 kB"_s}}, {});
        QCOMPARE(recorder.size(), QFileInfo(companion).size());

        const qint64 saved = recorder.size();
        recorder.addGap({problem::RelayGap, 1, {u"2 packets"_s, u"9 kB"_s}}, {});
        storeNote(trace->origin, noteOn(*trace, 2, u"late"_s));
        OutputFile copy(m_folder->filePath(u"copy"_s));
        copyLaterNotes(companion, saved, copy);
        copy.commit();
        const QByteArray copied = readFile(m_folder->filePath(u"copy"_s));
        QVERIFY(copied.count('\n') == 1 && copied.contains("late"));
        QCOMPARE(readInputs({path})->notes.size(), 2U);
    }
};

NNSCOPE_SUITE(TestNoteFile)
#include "tst_notefile.moc"
