// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/capturehelpers.h"

#include <QtEndian>

#include <random>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

namespace {

// The figures by name, which no order of arrival may change.
QStringList captureFigures(const Trace& trace)
{
    QStringList lines{u"executions %1"_s.arg(trace.executions.size())};
    for (const Network& network : trace.networks)
        lines << u"network %1 %2 %3"_s.arg(network.connections).arg(network.tally.count).arg(network.tally.total);
    for (const LayerId layer : trace.layers.ids()) {
        const Tally tally = trace.tallyOf(layer);
        lines << trace.layers[layer].name + trace.layers[layer].fullName
                + u" %1 %2 %3 "_s.arg(tally.count).arg(tally.total).arg(tally.max) + trace.layers[layer].backend;
    }
    lines.sort();
    return lines;
}

QStringList everythingIn(const Trace& trace)
{
    QStringList lines = captureFigures(trace);
    for (const Execution& run : trace.executions)
        lines << u"%1 %2 %3 %4 %5"_s.arg(run.start)
                     .arg(Nanos(run.duration))
                     .arg(int(run.thread))
                     .arg(run.workload)
                     .arg(run.inference ? qint64(*run.inference) : -1);
    for (const InferenceId id : trace.inferences.ids()) {
        const Inference& each = trace.inferences[id];
        lines << u"%1 %2 %3 %4 %5 %6 %7"_s.arg(trace.inferenceGuids.of(id).value())
                     .arg(each.busy)
                     .arg(each.finished)
                     .arg(each.work.begin)
                     .arg(each.work.end)
                     .arg(each.executionCount)
                     .arg(each.firstExecution ? qint64(*each.firstExecution) : -1);
    }
    for (const Thread& thread : trace.threads)
        lines << thread.displayName + u" %1 %2"_s.arg(thread.executions.empty()).arg(thread.inferences.empty());
    lines << u"%1 %2"_s.arg(trace.extent.begin).arg(trace.extent.end);
    for (const Problem& problem : trace.problems)
        lines << problem.message + u" %1 %2"_s.arg(problem.count).arg(problem.offset.value_or(0));
    return lines << QString::number(trace.unfinished.size());
}

} // namespace

class TestCapture : public QObject {
    Q_OBJECT

private slots:
    void cleanCapturesHaveNoProblems()
    {
        for (const char* name :
             {SsdSample, "residual.20.02.bin", "residual.20.05.bin", "residual.20.08.bin", "residual.23.08.bin",
              "residual.23.08-armhf.bin", "three-threads.23.08.bin", "live-counters.23.08.bin", "blazeface.23.08.bin"})
            QCOMPARE(problemKinds(*loadTrace(name)), QStringList());
        QCOMPARE(problemKinds(*traceOf(SyntheticRun{SyntheticRun::chain(5), 2000, 8}.bytes())), QStringList());
    }

    void namesWhatIsOdd()
    {
        const QString loss = problemOf(*loadTrace("lost-packets.23.08.bin"), "lost-packets").message;
        QVERIFY2(loss.contains(QRegularExpression(u"About 2[78]\\d inferences.*too slowly"_s)), qPrintable(loss));
        QCOMPARE(problemOf(*loadTrace("async.23.08.bin"), "async-inferences").count, 6);
        QCOMPARE(problemKinds(*loadTrace("paused-resumed.23.08.bin")), QStringList{u"network-resent"_s});
        QCOMPARE(problemKinds(*loadTrace("late-activation.23.08.bin")), QStringList{u"links-repaired"_s});
        QVERIFY(
            problemOf(*loadTrace("timeline-off.23.08.bin"), "timeline-off").message.contains(u"--timeline-profiling"));
    }

    void copiesShareARowAndConstantsFold()
    {
        const TracePtr trace = loadTrace("residual.23.08.bin");
        const Layer& image = trace->layers[layerNamed(*trace, "image")];
        QCOMPARE(image.workloads.size(), 1);
        QCOMPARE(trace->workloads[image.workloads[0]].instances, 30);
        QCOMPARE(image.foldsInto, std::nullopt);
        QCOMPARE(trace->layers[layerNamed(*trace, "block1/conv_a/weights")].foldsInto,
                 layerNamed(*trace, "block1/conv_a"));
    }

    void displayNamesAreUnique()
    {
        const TracePtr trace = loadTrace("odd-names.23.08.bin");
        QCOMPARE(trace->layers[4].displayName, u"Unnamed #4");
        QCOMPARE(trace->layers[5].displayName, u"twin #5");
        QCOMPARE(trace->layers[6].name, u"twin");
    }

    void readsA2002StreamWithOtherHashes()
    {
        QByteArray stream = readFile(dataPath("residual.20.02.bin"));
        const QStringList expected = captureFigures(*traceOf(stream));
        for (const Guid hash : {0x909d3eebf6bfcd62U, 0xc5031b33ccac0e68U, 0x96e857c526d091b7U, 0xccdad13e4a72da0dU,
                                0xd9f0b6a9af97c96eU, 0xea0290c68091f947U, 0xda5964ee8508c01bU, 0xd0893523889c4742U,
                                0x8d2ac15ccaa455b3U, 0xee499457a86532efU, 0x960c28b8cccdcd90U})
            stream.replace(Fields().u64(hash).bytes, Fields().u64(hash ^ 0xff).bytes);
        QCOMPARE(captureFigures(*traceOf(stream)), expected);
    }

    void referencesMayComeBeforeDeclarations()
    {
        for (const char* name :
             {"residual.20.02.bin", "residual.20.05.bin", "residual.23.08-armhf.bin", "three-threads.23.08.bin"}) {
            const QByteArray stream = readFile(dataPath(name));
            for (unsigned seed = 0; seed < 5; ++seed) {
                QByteArrayList packets = packetsOf(stream);
                std::shuffle(packets.begin() + 1, packets.end(), std::mt19937(seed));
                QCOMPARE(captureFigures(*traceOf(packets.join())), captureFigures(*traceOf(stream)));
            }
        }
    }

    void theFastPathEqualsTheGeneralOne()
    {
        for (unsigned seed = 0; seed < 48; ++seed) {
            std::mt19937 random(seed);
            const QByteArray stream = seed % 8 == 7
                ? readFile(dataPath("async.23.08.bin"))
                : SyntheticRun{SyntheticRun::chain(3 + static_cast<int>(random() % 40)), 25,
                               1 + static_cast<int>(seed % 4), seed}
                      .bytes();
            QByteArrayList packets = packetsOf(stream);
            const auto anyPacket = [&] { return 1 + static_cast<qsizetype>(random() % (packets.size() - 1)); };
            for (unsigned swaps = seed % 3 * 8; swaps > 0; --swaps)
                packets.swapItemsAt(anyPacket(), anyPacket());
            for (unsigned losses = seed % 5; losses > 0; --losses)
                packets.removeAt(anyPacket());
            if (seed % 7 == 0)
                packets.insert(anyPacket(), QByteArray(packets[anyPacket()]));
            // This hits times, GUIDs, threads and labels in the middle of a run of spans.
            for (unsigned flips = seed % 2 * 150; flips > 0; --flips) {
                QByteArray& packet = packets[anyPacket()];
                char& byte = packet[8 + static_cast<qsizetype>(random() % (packet.size() - 8))];
                byte = static_cast<char>(byte ^ 1 << random() % 8);
            }
            const QByteArray odd = packets.join();
            const TracePtr fast = traceOf(odd);
            const TracePtr general = traceOf(odd, CaptureReader::GeneralPathOnly);
            QCOMPARE(everythingIn(*fast), everythingIn(*general));
            for (Index id = 0; id < fast->executions.size(); ++id)
                QCOMPARE(fast->executionGuids.of(id).value(), general->executionGuids.of(id).value());
            QCOMPARE(everythingIn(*traceOf(odd, CaptureReader::FastPath, Purpose::FiguresOnly)),
                     everythingIn(*general));
        }
    }

    void thePathsAgreeOnceOldNodesAreGivenUp()
    {
        SmallNetwork stream;
        const Guid first = stream.writer.beginInference(stream.network, 0);
        stream.writer.end(stream.writer.beginExecution(first, stream.workload, 1), 2);
        stream.writer.end(first, 3);
        // Each of these keeps the input's workload a little longer, until that pushes the finished inference out.
        const Guid copy = stream.writer.workload(stream.input);
        for (std::uint64_t time = 10; time < 11'000; time += 10)
            stream.writer.end(stream.writer.beginExecution(first, copy, time), time + 5);
        const TracePtr fast = traceOf(stream.bytes());
        QVERIFY(fast->inferences.size() > 1);
        QCOMPARE(everythingIn(*fast), everythingIn(*traceOf(stream.bytes(), CaptureReader::GeneralPathOnly)));
    }

    void aCutAnywhereKeepsTheWholePackets()
    {
        const QByteArray stream = readFile(dataPath("odd-names.23.08.bin"));
        qsizetype whole = 0;
        for (const QByteArray& packet : packetsOf(stream)) {
            for (const qsizetype part : {qsizetype(1), qsizetype(8), packet.size() - 1}) {
                const TracePtr trace = traceOf(stream.first(whole + part));
                QCOMPARE(problemOf(*trace, "truncated").offset.value_or(-1), whole);
                QCOMPARE(captureFigures(*trace), captureFigures(*traceOf(stream.first(whole))));
            }
            whole += packet.size();
        }
    }

    void spansThatNeverEndStayOutOfTheFigures()
    {
        SmallNetwork stream;
        stream.run(100, 10);
        stream.writer.beginExecution(stream.writer.beginInference(stream.network, 200), stream.workload, 205);
        const TracePtr trace = traceOf(stream.bytes());
        QCOMPARE(trace->tallyOf(LayerId(1)), (Tally{1, 10, 10, 10}));
        QCOMPARE(trace->networks[0].tally.count, 1);
        QCOMPARE(trace->unfinished.size(), 2);
        QCOMPARE(problemOf(*trace, "unfinished-spans").count, 2);
    }

    void keepsWhatAVendorSends()
    {
        SmallNetwork stream;
        StreamWriter& writer = stream.writer;
        writer.label("npu_job");
        writer.label("tiles");
        writer.eventClass("interrupt");
        const Guid job = writer.typed("npu_job");
        writer.mark(job, "name", "job 1");
        writer.mark(stream.workload, "tiles", "16");
        writer.retain(stream.layer, job, "child");
        writer.event(job, "start_of_life", 10);
        writer.event(job, "interrupt", 15);
        writer.end(job, 30);
        const TracePtr trace = traceOf(stream.bytes());
        QCOMPARE(trace->others.at(0).type, u"npu_job");
        QCOMPARE(trace->others[0].labels.at(0), (Property{u"belongs to"_s, u"a"_s}));
        QCOMPARE(trace->workloads[0].labels.at(0), (Property{u"tiles"_s, u"16"_s}));
        QCOMPARE(trace->activities.size(), 2);
        QCOMPARE(trace->names[trace->activities[0].name], u"interrupt: job 1");
        QCOMPARE(trace->activities[1].span().length(), 20);
    }

    void networksMayShareLayerGuids()
    {
        SmallNetwork stream;
        StreamWriter& writer = stream.writer;
        stream.run(100, 10);
        stream.network = writer.typed("network");
        writer.retain(stream.network, stream.input, "child");
        writer.retain(stream.network, stream.layer, "child");
        writer.retain(stream.input, stream.layer, "connection");
        stream.workload = writer.workload(stream.layer, "CpuAcc");
        stream.run(200, 4);
        const TracePtr trace = traceOf(stream.bytes());
        QCOMPARE(trace->networks.at(1).connections, 1);
        QCOMPARE(trace->tallyOf(LayerId(1)).total, 10);
        QCOMPARE(trace->tallyOf(LayerId(4)).total, 4);
        QCOMPARE(trace->layers[4].backend, u"CpuAcc");
        QVERIFY(trace->layers[1].displayName != trace->layers[4].displayName);
    }

    void aSnapshotNeverChanges()
    {
        const QByteArray stream = SyntheticRun{SyntheticRun::chain(30), 40, 2}.bytes();
        CaptureReader reader;
        reader.feed(asBytes(stream).first(stream.size() / 2));
        const TracePtr early = reader.snapshot();
        const QStringList before = everythingIn(*early);
        reader.feed(asBytes(stream).subspan(stream.size() / 2));
        QCOMPARE(everythingIn(*early), before);
        QCOMPARE(everythingIn(*reader.finalSnapshot()), everythingIn(*traceOf(stream)));
    }
};

NNSCOPE_SUITE(TestCapture)
#include "tst_capture.moc"
