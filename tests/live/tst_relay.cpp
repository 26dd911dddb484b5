// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "model/live/packetsorter.h"
#include "tests/live/harness.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <csignal>

#include <unistd.h>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// The relay's guards, with peers that the test plays itself.
class TestRelay : public LiveTest {
    Q_OBJECT

    const QByteArray m_capture = readFile(dataPath("residual.23.08.bin"));
    const QByteArray m_greeting = QByteArray::fromHex("00000100 00000000 00000600 00000000");

    static QString structureOf(const Trace& trace)
    {
        QStringList lines;
        for (const Layer& layer : trace.layers) {
            const bool hasOwnWorkload = !layer.inputs.empty() && !layer.outputs.empty();
            lines << u"%1 %2 %3"_s.arg(layer.name, QString::number(layer.inputs.size()),
                                       hasOwnWorkload ? layer.backend : QString());
        }
        return lines.join(u'\n');
    }

private slots:
    void encodesCommands()
    {
        using decoder::ByteOrder;
        const std::vector<std::uint16_t> uids{0, 1, 0x203};
        const auto hex = [](const std::string& bytes) { return QByteArray::fromStdString(bytes).toHex(); };
        QCOMPARE(hex(decoder::selectCountersCommand(10'000, uids, ByteOrder::Little)),
                 "000004000a00000010270000000001000302");
        QCOMPARE(hex(decoder::selectCountersCommand(10'000, uids, ByteOrder::Big)),
                 "000400000000000a00002710000000010203");
        QCOMPARE(hex(decoder::selectCountersCommand(10'000, {}, ByteOrder::Little)), "0000040000000000");
        QCOMPARE(decoder::selectCountersCommand(1, std::vector<std::uint16_t>(9000), ByteOrder::Little).size(), 4096U);
    }

    void describingPacketsHoldTheNetworksAndNoWork_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {SsdSample, "residual.20.05.bin", "residual.23.08-armhf.bin", "three-threads.23.08.bin",
                                 "odd-names.23.08.bin", "neon-fallback.23.08-aarch64.bin", "blazeface.23.08.bin"})
            QTest::newRow(name) << QString::fromLatin1(name);
    }

    void describingPacketsHoldTheNetworksAndNoWork()
    {
        QFETCH(QString, name);
        const std::string capture = readFile(dataPath(name)).toStdString();
        decoder::PacketSorter sorter;
        std::string kept;
        std::string_view rest = capture;
        while (const std::size_t size = decoder::firstPacket(rest, decoder::ByteOrder::Little).size()) {
            if (sorter.describes(rest.substr(0, size), decoder::ByteOrder::Little))
                kept += rest.substr(0, size);
            rest.remove_prefix(size);
        }
        writeFile(path("kept.bin"), QByteArray::fromStdString(kept));
        const TracePtr described = readInputs({path("kept.bin")});
        QCOMPARE(structureOf(*described), structureOf(*readInputs({dataPath(name)})));
        QCOMPARE(described->inferences.size(), 0U);
        for (const Workload& workload : described->workloads)
            QVERIFY(!described->layers.at(*workload.layer).outputs.empty());
    }

    void aSequenceNumberDoesNotChangeHowAPacketIsSorted()
    {
        constexpr auto Order = decoder::ByteOrder::Little;
        const std::string capture = readFile(dataPath("residual.20.05.bin")).toStdString();
        decoder::PacketSorter sorter;
        for (std::string_view rest = capture; !rest.empty();) {
            const std::string_view packet = decoder::firstPacket(rest, Order);
            std::string numbered(packet);
            if (decoder::isTimelinePacket(packet, Order)) {
                numbered[7] |= 1;
                numbered.insert(8, "\7\0\0\0", 4);
            }
            QCOMPARE(sorter.describes(numbered, Order), sorter.describes(packet, Order));
            rest.remove_prefix(packet.size());
        }
    }

    void rubbishAndSilenceAreDroppedAlone()
    {
        Watcher watcher(optionsFor());
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        {
            FakeRuntime silent;
            FakeRuntime rubbish;
            FakeRuntime good;
            QVERIFY(good.send(m_capture.left(20)));
            QVERIFY(rubbish.send("GET / HTTP/1.0\r\n\r\n"));
            QCOMPARE(rubbish.receive(), QByteArray());
            QVERIFY(good.send(m_capture.mid(20, metadataOf(m_capture).size() - 20)));
            QCOMPARE(good.receive(), m_greeting);
            QCOMPARE(silent.receive(), QByteArray());
            QVERIFY(good.send(m_capture.mid(metadataOf(m_capture).size())));
        }
        EVENTUALLY(watcher.hasEnded(1));
        QCOMPARE(watcher.recordings.size(), 1U);
        QCOMPARE(watcher.bytes(1), m_capture);
    }

    void lostFramingEndsTheRecordingButNotTheConnection()
    {
        Watcher watcher(optionsFor());
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        FakeRuntime runtime;
        QVERIFY(runtime.send(m_capture + QByteArray(64, '\xff')));
        EVENTUALLY(watcher.hasEnded(1));
        QCOMPARE(watcher.bytes(1), m_capture);
        QCOMPARE(watcher.problems(1), QStringList{u"end-lost"_s});
        QVERIFY(runtime.send(QByteArray(4 << 20, '\xff')));
    }

    void aFullSpoolDropsWorkAndSaysSo()
    {
        LiveOptions options = optionsFor();
        options.spoolBytes = 1;
        auto first = std::make_unique<Watcher>(options);
        EVENTUALLY(first->is(LinkStatus::Listening));
        auto holder = std::make_unique<FakeRuntime>();
        QVERIFY(holder->send(metadataOf(m_capture)));
        EVENTUALLY(first->size(1) > 0);
        first.reset();

        // With no viewer, nothing leaves the spool.
        const QByteArray capture = readFile(dataPath(SsdSample));
        {
            FakeRuntime runtime;
            QVERIFY(runtime.send(metadataOf(capture)));
            QCOMPARE(runtime.receive(), m_greeting);
            QVERIFY(runtime.send(capture.mid(metadataOf(capture).size())));
        }
        Watcher second(options);
        EVENTUALLY(second.hasEnded(2));
        QCOMPARE(second.problems(2), QStringList{u"relay-gap"_s});
        QVERIFY(second.size(2) < capture.size());
        QCOMPARE(structureOf(*second.trace(2)), structureOf(*loadTrace(SsdSample)));
    }

    void namesWhatHoldsTheSocket()
    {
        const relay::Descriptor gatord = relay::listenOn(relay::RuntimeSocketName);
        QVERIFY(gatord);
        Watcher watcher(optionsFor());
        EVENTUALLY(watcher.is(LinkStatus::Failed));
        QVERIFY(watcher.session.status().message.contains(u"held by gatord"));
    }

    void aSecondViewerTakesNothingAway()
    {
        Watcher first(optionsFor());
        EVENTUALLY(first.is(LinkStatus::Listening));
        Watcher second(optionsFor());
        EVENTUALLY(second.is(LinkStatus::Failed));
        QVERIFY(second.session.status().message.contains(u"Another nnscope"));
        QVERIFY(FakeRuntime().send(m_capture));
        EVENTUALLY(first.hasEnded(1));
        QCOMPARE(first.bytes(1), m_capture);
    }

    void signalsDoNotCloseAConnection()
    {
        Watcher watcher(optionsFor());
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        Producer producer;
        QVERIFY(producer.runs(1));
        const pid_t daemon = findDaemon();
        QVERIFY(daemon > 0);
        for (const int number : {SIGHUP, SIGPIPE, SIGTERM})
            QCOMPARE(kill(daemon, number), 0);
        EVENTUALLY(watcher.is(LinkStatus::Stopped));
        QVERIFY(watcher.notices.join(u' ').contains(u"told to end"));
        QVERIFY(producer.runs(3));
        QCOMPARE(producer.finish(), 0);
    }

    void otherUsersAreRecordedOnlyIfAsked_data()
    {
        QTest::addColumn<bool>("allUsers");
        QTest::newRow("by default") << false;
        QTest::newRow("with the option") << true;
    }

    void otherUsersAreRecordedOnlyIfAsked()
    {
        if (geteuid() != 0)
            QSKIP("Only root can play another user");
        QFETCH(bool, allUsers);
        Watcher watcher(optionsFor({Source::Local, {}, allUsers}));
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        const std::string controlName = relay::controlSocketName();
        QCOMPARE(seteuid(65534), 0);
        FakeRuntime runtime;
        const relay::Descriptor reader = relay::connectTo(controlName);
        QCOMPARE(seteuid(0), 0);

        char byte = 0;
        QCOMPARE(read(reader.number(), &byte, 1), 0);
        QVERIFY(runtime.send(m_capture));
        if (allUsers) {
            EVENTUALLY(watcher.size(1) == m_capture.size());
            return;
        }
        EVENTUALLY(watcher.notices.join(u' ').contains(u"uid 65534"));
        QCOMPARE(runtime.receive(), QByteArray::fromHex("00000100 00000000 00000700 00000000"));
        QVERIFY(runtime.send(m_capture.repeated(100)));
        QVERIFY(watcher.recordings.empty());
    }
};

NNSCOPE_SUITE(TestRelay)
#include "tst_relay.moc"
