// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/traceloader.h"
#include "model/formats/armnn/capture/capturereader.h"
#include "model/live/livesession.h"
#include "tests/support/synthetic.h"
#include "tests/threads/visibleposting.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QTemporaryDir>
#include <QTest>

#include <future>

using namespace nnscope;
using namespace Qt::StringLiterals;

/// Every way in which the product's threads meet. It is a program of its own, so that TSan needs no build of the views.
class TestThreads : public QObject {
    Q_OBJECT

    static constexpr int Patience = 300'000;
    static constexpr int Layers = 40;
    static constexpr std::int64_t Inferences = 2600;
    static constexpr std::size_t Executions = Layers * Inferences;

    const QByteArray m_stream = test::SyntheticRun{test::SyntheticRun::chain(Layers), Inferences, 3}.bytes();

    static bool isConsistent(const TracePtr& trace)
    {
        std::size_t inInferences = 0;
        for (const InferenceId id : trace->inferences.ids())
            inInferences += trace->inferences[id].executionCount;
        std::size_t drawn = 0;
        for (const Thread& thread : trace->threads) {
            for (const Lane& lane : thread.executions.lanes)
                lane.summaries.walk([](const SpanSummary& block, std::size_t) { return block.longest.hasValue(); },
                                    [&](std::size_t) { ++drawn; });
        }
        const StatisticsPtr figures = computeStatistics(trace, {.warmUp = 0});
        return inInferences == trace->executions.size() && drawn == inInferences
            && figures->layers[1].time.count == trace->networks[0].tally.count;
    }

    static bool append(const QString& path, const QByteArray& bytes)
    {
        QFile file(path);
        return file.open(QIODevice::Append) && file.write(bytes) == bytes.size();
    }

    static bool showsEverything(const Document& document)
    {
        return !document.isBusy() && document.trace().executions.size() == Executions;
    }

private slots:
    void snapshotsAreReadWhileTheReaderGoesOn()
    {
        CaptureReader reader;
        std::vector<std::future<bool>> checks;
        const qsizetype step = m_stream.size() / 12 + 1;
        for (qsizetype at = 0; at < m_stream.size(); at += step) {
            reader.feed(test::asBytes(m_stream.mid(at, step)));
            checks.push_back(std::async(std::launch::async, isConsistent, reader.snapshot()));
        }
        for (std::future<bool>& check : checks)
            QVERIFY(check.get());
        QCOMPARE(reader.finalSnapshot()->executions.size(), Executions);
    }

    void aGrowingFileIsFollowedWhileFiguresAreRedone()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"run.bin"_s);
        QVERIFY(append(path, m_stream.first(m_stream.size() / 2)));
        Document document;
        TraceLoader loader(document);
        loader.open({path});
        QTRY_VERIFY_WITH_TIMEOUT(!document.trace().executions.empty(), Patience);
        QVERIFY(append(path, m_stream.sliced(m_stream.size() / 2)));
        for (const int warmUp : {5, 9, 0})
            document.setCoverage({.warmUp = warmUp});
        QTRY_VERIFY_WITH_TIMEOUT(showsEverything(document), Patience);
        QCOMPARE(document.statistics()->layers[1].time.count, Inferences);

        // Both are destroyed with work under way.
        loader.reload();
        document.setCoverage({});
    }

    void aLiveConnectionIsDrainedAndShown()
    {
        QTcpServer portFinder;
        QVERIFY(portFinder.listen(QHostAddress::LocalHost));
        const quint16 port = portFinder.serverPort();
        portFinder.close();

        const QTemporaryDir folder;
        Document document;
        TraceLoader loader(document);
        LiveSession session(
            {.source = {Source::Tcp, u"127.0.0.1:%1"_s.arg(port)}, .target = {.folder = folder.path()}});
        connect(&session, &LiveSession::recordingChanged, &loader, [&](const RecordingState& recording) {
            if (loader.paths().isEmpty())
                loader.openLive(recording.path);
            loader.notifyGrown();
        });
        session.start();
        QTRY_COMPARE_WITH_TIMEOUT(session.status().state, LinkStatus::Listening, Patience);

        QTcpSocket runtime;
        runtime.connectToHost(QHostAddress::LocalHost, port);
        runtime.write(m_stream);
        QTRY_VERIFY_WITH_TIMEOUT(!document.trace().executions.empty(), Patience);
        session.setCounters({.periodMs = 50});
        QTRY_VERIFY_WITH_TIMEOUT(showsEverything(document), Patience);
        session.stop();
        QTRY_COMPARE_WITH_TIMEOUT(session.status().state, LinkStatus::Stopped, Patience);
    }
};

int main(int argc, char** argv)
{
    const test::VisiblePosting application(argc, argv);
    TestThreads tests;
    return QTest::qExec(&tests, argc, argv);
}

#include "tst_threads.moc"
