// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/lives.h"
#include "model/text/format.h"
#include "tests/model/capturehelpers.h"

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestLives : public QObject {
    Q_OBJECT

    static QString textOf(const Life& life)
    {
        return QStringList{life.start, life.end, life.duration, life.thread, life.guid}.join(u'|');
    }

private slots:
    void guidsComeBackWhateverTheirSteps()
    {
        std::vector<std::uint64_t> guids{5, 5, 260, 516, 3, ~std::uint64_t(0), 1};
        for (int count = 0; count < 3000; ++count)
            guids.push_back(guids.back() + 11);
        GuidList list;
        for (Index id = 0; id < guids.size(); ++id)
            list.add(id, guids[id]);
        for (Index id = 0; id < guids.size(); ++id)
            QCOMPARE(list.of(id).value_or(0), guids[id]);
        QVERIFY(!list.of(static_cast<Index>(guids.size())));
    }

    void eachHasWhatItsStreamSays()
    {
        SmallNetwork stream;
        stream.writer.event(stream.network, "start_of_life", 1000);
        const Guid inference = stream.writer.beginInference(stream.network, 1100);
        const Guid execution = stream.writer.beginExecution(inference, stream.workload, 1200);
        stream.writer.end(execution, 1450);
        stream.writer.end(inference, 1500);
        const Guid openInference = stream.writer.beginInference(stream.network, 1600);
        const Guid openExecution = stream.writer.beginExecution(openInference, stream.workload, 1700);

        for (const auto path : {CaptureReader::FastPath, CaptureReader::GeneralPathOnly}) {
            const TracePtr trace = traceOf(stream.bytes(), path);
            const auto expected = [&](Nanos start, std::optional<Nanos> end, const QString& duration, Guid guid) {
                return textOf({formatInstant(start), end ? formatInstant(*end) : u"No end"_s, duration, u"Thread 7"_s,
                               QString::number(guid)});
            };
            QCOMPARE(textOf(lifeOfNetwork(*trace, NetworkId(0))), expected(0, {}, {}, stream.network));
            QCOMPARE(textOf(lifeOfInference(*trace, InferenceId(0))), expected(100, 500, u"400 ns"_s, inference));
            QCOMPARE(textOf(lifeOfExecution(*trace, ExecutionId(0))), expected(200, 450, u"250 ns"_s, execution));
            QCOMPARE(textOf(lifeOfInference(*trace, InferenceId(1))), expected(600, {}, {}, openInference));
            QCOMPARE(textOf(lifeOfUnfinished(*trace, trace->unfinished.back())), expected(700, {}, {}, openExecution));
        }

        stream.writer.end(stream.network, 1900);
        QCOMPARE(lifeOfNetwork(*traceOf(stream.bytes()), NetworkId(0)).duration, u"900 ns"_s);
    }

    void aReportHasNoGuidsToMakeUp()
    {
        const TracePtr trace = loadTrace("residual.20.08.json");
        QCOMPARE(textOf(lifeOfNetwork(*trace, NetworkId(0))), u"||||"_s);
        const Life life = lifeOfExecution(*trace, ExecutionId(0));
        QVERIFY(life.guid.isEmpty());
        QCOMPARE(life.end.endsWith(u"(estimated)"), trace->networks[0].instantsEstimated());
    }
};

NNSCOPE_SUITE(TestLives)
#include "tst_lives.moc"
