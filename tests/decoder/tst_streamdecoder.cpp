// SPDX-License-Identifier: GPL-3.0-or-later
#include "decoder/streamdecoder.h"
#include "tests/support/fixtures.h"
#include "tests/support/streamwriter.h"
#include "tests/support/suite.h"

#include <array>
#include <random>
#include <sstream>

using namespace nnscope::decoder;
using namespace nnscope::test;

namespace {

class Recorder final : public StreamHandler {
public:
    explicit Recorder(const QByteArray& stream, const std::function<std::size_t()>& chunkSize = {})
    {
        for (Bytes rest = asBytes(stream); !rest.empty();) {
            const std::size_t size = chunkSize ? std::min(chunkSize(), rest.size()) : rest.size();
            decoder.feed(rest.first(size));
            rest = rest.subspan(size);
        }
    }

    StreamDecoder decoder{*this};
    std::vector<std::string> lines;
    StreamMetadata metadata;
    CounterDirectory counters;
    MessageDirectory messages;
    std::vector<Fault> faults;

    std::ptrdiff_t count(std::string_view part) const
    {
        return std::ranges::count_if(lines,
                                     [&](const std::string& line) { return line.find(part) != std::string::npos; });
    }

private:
    template <typename... Parts>
    void note(const Parts&... parts)
    {
        std::ostringstream line;
        ((line << parts << ' '), ...) << '@' << decoder.offset();
        lines.push_back(line.str());
    }

    void onPacket(const Packet& packet) override { note("packet", std::uint32_t(packet.kind), packet.body.size()); }
    void onMetadata(const StreamMetadata& record) override { note("metadata", (metadata = record).processId); }
    void onCounterDirectory(const CounterDirectory& record) override
    {
        note("counters", (counters = record).categories.size());
    }
    void onMessageDirectory(const MessageDirectory& record) override
    {
        note("messages", (messages = record).declarations.size());
    }
    void onLabel(const Label& label) override { note("label", label.guid, label.text); }
    void onEntity(const Entity& entity) override { note("entity", entity.guid); }
    void onEventClass(const EventClass& record) override { note("class", record.guid, record.name); }
    void onEvent(const Event& event) override { note("event", event.timestamp, event.thread, event.guid); }
    void onRelationship(const Relationship& link) override
    {
        note("link", int(link.type), link.guid, link.head, link.tail, link.attribute);
    }
    void onFault(const Fault& fault) override { note("fault", faults.emplace_back(fault).offset); }
    void onCounterSelection(const CounterSelection& selection) override
    {
        note("selection", selection.perJob, selection.periodMicroseconds, selection.object, selection.uids.size());
    }
    void onCounterCapture(const CounterCapture& capture) override
    {
        for (const CounterValue& sample : capture.values)
            note("sample", capture.moment, capture.timestamp, capture.object, sample.uid, sample.value);
    }
};

// One device, one set, and one category with one counter for four cores.
QByteArray vendorDirectory(bool old)
{
    const auto base = [old](int fixedSize) { return old ? 0 : fixedSize; };
    const QByteArray device = Fields().u32(1 << 16 | 4).u32(base(8)).string("npu").bytes;
    const QByteArray set = Fields().u32(2 << 16 | 3).u32(base(8)).string("set").bytes;
    Fields category;
    if (old)
        category.u32(1 << 16 | 2);
    category.u32(1 << 16).u32(base(12)).u32(base(12) + 4).u32(12).string("cat");
    category.u32(8 << 16 | 5).u32(1 << 16 | 2).u32(1 << 16 | 1).u64(std::bit_cast<std::uint64_t>(0.5));
    category.u32(base(32)).u32(base(32) + 8).u32(base(32) + 16).string("hot").string("why").string("deg");
    Fields body;
    body.u32(1 << 16).u32(base(24)).u32(1 << 16).u32(base(24) + 4).u32(1 << 16).u32(base(24) + 8);
    body.u32(base(12)).u32(base(8) + device.size()).u32(base(4) + device.size() + set.size());
    return body.raw(device).raw(set).raw(category.bytes).bytes;
}

} // namespace

class TestStreamDecoder : public QObject {
    Q_OBJECT

private slots:
    void everySpanIsOfferedInARunThenAloneThenAsMessages()
    {
        // Of each four, it takes two in a run where it can, one alone, and leaves one.
        struct Picky final : StreamHandler {
            StreamDecoder decoder{*this};
            std::vector<std::pair<Guid, std::uint64_t>> entities;
            std::array<int, 2> shortcuts{};

            void onEntity(const Entity& entity) override { entities.emplace_back(entity.guid, decoder.offset()); }
            std::size_t takeSpans(const SpanRun& run) override
            {
                if (entities.size() % 4 != 0 || run.items.size() < 2)
                    return 0;
                entities.emplace_back(run.items[0].entity, decoder.offset());
                entities.emplace_back(run.items[1].entity, decoder.offset() + SpanRun::BytesOfSpan);
                ++shortcuts[0];
                return 2;
            }
            bool takeSpan(const SpanMessages& span) override
            {
                if (entities.size() % 4 != 2)
                    return false;
                entities.emplace_back(span.entity, decoder.offset());
                ++shortcuts[1];
                return true;
            }
        } picky;
        const QByteArray stream = readFile(dataPath("residual.23.08.bin"));
        picky.decoder.feed(asBytes(stream));
        QVERIFY(picky.shortcuts[0] > 50 && picky.shortcuts[1] > 50);

        std::vector<std::string> expected = Recorder(stream).lines;
        std::erase_if(expected, [](const std::string& line) { return !line.starts_with("entity"); });
        std::vector<std::string> seen;
        for (const auto& [guid, offset] : picky.entities)
            seen.push_back("entity " + std::to_string(guid) + " @" + std::to_string(offset));
        QVERIFY(seen == expected);
    }

    void aSpanIsJoinedOnlyBetweenItsMessagesAndFromWholePackets()
    {
        struct Greedy final : StreamHandler {
            std::vector<Guid> spans;
            int faults = 0;

            void onFault(const Fault&) override { ++faults; }
            std::size_t takeSpans(const SpanRun& run) override
            {
                for (const SpanRun::Item& item : run.items)
                    spans.push_back(item.entity);
                return run.items.size();
            }
        };
        const auto read = [](const QByteArray& stream) {
            Greedy greedy;
            StreamDecoder(greedy).feed(asBytes(stream));
            return std::pair(greedy.spans, greedy.faults);
        };
        const auto packetOf = [](const QByteArray& body) {
            return Fields{}.u32(std::uint32_t(PacketKind::TimelineMessages)).u32(body.size()).raw(body).bytes;
        };

        // The bytes of the recording's first span begin with the declaration of its entity.
        const QByteArray recording = readFile(dataPath("residual.23.08.bin"));
        const QByteArray metadata = packetsOf(recording).first();
        const Guid entity = read(recording).first.front();
        const QByteArray declaration = Fields{}.u32(1).u64(entity).bytes;
        const QByteArray span = recording.sliced(recording.indexOf(declaration), SpanRun::BytesOfSpan);

        const QList<qsizetype> betweenMessages{12, 52, 92, 132, 156, 196, 220};
        for (qsizetype cut = 1; cut < span.size(); ++cut) {
            const QByteArray first = metadata + packetOf(span.first(cut));
            const QByteArray second = packetOf(span.sliced(cut) + span);
            const auto [spans, faults] = read(first + second);
            if (!betweenMessages.contains(cut)) {
                QVERIFY(faults > 0);
                continue;
            }
            QCOMPARE(faults, 0);
            QCOMPARE(spans, (std::vector{entity, entity}));
            QVERIFY(read(first + second.chopped(1)).first.empty());
            QCOMPARE(read(first + packetOf(span) + second).first.size(), 2U);
        }
    }

    void anyChunkingGivesTheSameRecords()
    {
        for (const char* name :
             {"residual.20.02.bin", "residual.20.05.bin", "residual.23.08-armhf.bin", "odd-names.23.08.bin"}) {
            const QByteArray clean = readFile(dataPath(name));
            for (unsigned seed = 0; seed < 12; ++seed) {
                std::mt19937 random(seed);
                QByteArray stream = clean;
                for (unsigned flips = seed % 3; flips > 0; --flips)
                    stream[static_cast<qsizetype>(random() % stream.size())] = static_cast<char>(random());
                const Recorder whole(stream);
                const Recorder chunked(stream, [&] { return random() % (2U << seed); });
                QVERIFY(whole.lines.size() > 100 || seed % 3 != 0);
                QVERIFY2(whole.lines == chunked.lines, name);
            }
        }
    }

    void readsEachReleasesLayout()
    {
        const auto check = [](const char* name, const char* version, int threadIdSize, bool oldLayout) {
            const Recorder capture(readFile(dataPath(name)));
            QCOMPARE(capture.metadata.info, "ArmNN");
            QCOMPARE(capture.metadata.softwareVersion, version);
            QCOMPARE(capture.messages.threadIdSize, threadIdSize);
            QCOMPARE(capture.messages.declarations.at(4).argumentNames, "timestamp,threadId,eventGuid");
            QCOMPARE(capture.counters.oldLayout, oldLayout);
            QCOMPARE(capture.counters.categories.at(0).name, "ArmNN_Runtime");
            const std::vector<CounterRecord>& counters = capture.counters.categories[0].counters;
            QCOMPARE(std::ranges::find(counters, "Inferences run", &CounterRecord::name)->uid, 4);
            QVERIFY(capture.faults.empty());
            QCOMPARE(capture.decoder.pendingBytes(), 0);
        };
        check("residual.20.02.bin", "Armnn 20.02", 8, true);
        check("residual.20.05.bin", "Armnn 21.0", 8, false);
        check("residual.20.08.bin", "Armnn 22.0", 4, false);
        check("residual.23.08-armhf.bin", "Armnn 33.0", 4, false);
    }

    void readsEveryFieldOfTheCounterDirectory()
    {
        for (const bool old : {false, true}) {
            MemoryStream stream;
            stream.writer.packet(PacketKind::CounterDirectory, vendorDirectory(old));
            const CounterDirectory directory = Recorder(stream.bytes()).counters;
            QCOMPARE(directory.oldLayout, old);
            QVERIFY(directory.devices.at(0).uid == 1 && directory.devices[0].cores == 4
                    && directory.devices[0].name == "npu");
            QVERIFY(directory.counterSets.at(0).uid == 2 && directory.counterSets[0].count == 3
                    && directory.counterSets[0].name == "set");
            QCOMPARE(directory.categories.at(0).name, "cat");
            const CounterRecord& counter = directory.categories[0].counters.at(0);
            QVERIFY(counter.uid == 5 && counter.maxUid == 8 && counter.device == 1 && counter.counterSet == 2);
            QVERIFY(counter.counterClass == CounterRecord::Absolute && counter.interpolation == CounterRecord::Step);
            QCOMPARE(counter.multiplier, 0.5);
            QCOMPARE(counter.name + counter.description + counter.units, "hotwhydeg");
        }
    }

    void bothByteOrdersGiveTheSameRecords()
    {
        const auto decode = [](bool bigEndian) {
            MemoryStream stream(bigEndian);
            StreamWriter& writer = stream.writer;
            const Guid network = writer.typed("network");
            writer.end(writer.beginExecution(writer.beginInference(network, 5),
                                             writer.workload(writer.layer(network, "a")), 6),
                       9);
            writer.samples(11, {{3, 70000}});
            writer.packet(PacketKind::PeriodicSelection, Fields{bigEndian}.u32(10000).u16(1).u16(2).bytes);
            writer.packet(PacketKind::PerJobSelection, Fields{bigEndian}.u64(42).u16(1).bytes);
            writer.packet(PacketKind::PostJobCapture, Fields{bigEndian}.u64(12).u64(42).u16(1).u32(9).bytes);
            return std::make_unique<Recorder>(stream.bytes());
        };
        const auto big = decode(true);
        QVERIFY(big->metadata.bigEndian);
        QVERIFY(big->lines == decode(false)->lines);
        for (const char* line : {"sample 0 11 0 3 70000", "selection 0 10000 0 2", "selection 1 0 42 1",
                                 "sample 2 12 42 1 9", "event 9 7"})
            QCOMPARE(big->count(line), 1);
    }

    void skipsUnknownAndDamagedPackets()
    {
        MemoryStream stream;
        const auto unknownAt = static_cast<std::uint64_t>(stream.bytes().size());
        stream.writer.packet(PacketKind(0x20000000), "abc");
        stream.writer.packet(PacketKind::TimelineMessages, Fields().u32(0).u64(1).u32(0xffffffff).bytes);
        stream.writer.packet(PacketKind::CounterDirectory, Fields().u32(0xffff0000).u32(24).u64(0).u64(0).bytes);
        stream.writer.entity(77);
        const Recorder capture(stream.bytes());
        QCOMPARE(capture.decoder.unknownPackets(), 1);
        QCOMPARE(capture.faults.size(), 3);
        QCOMPARE(capture.faults[0].offset, unknownAt);
        QCOMPARE(capture.faults[1].kind, Fault::DamagedPacket);
        QCOMPARE(capture.faults[1].offset, unknownAt + 11);
        QCOMPARE(capture.count("entity 77"), 1);
    }

    void stopsWhereTheFramingIsLost()
    {
        MemoryStream stream;
        stream.writer.entity(77);
        const Recorder capture(stream.bytes() + Fields().u32(0x04010000).u32(0x7fffffff).bytes + stream.bytes());
        QVERIFY(capture.decoder.hasFailed());
        QCOMPARE(capture.faults.size(), 1);
        QCOMPARE(capture.faults[0].kind, Fault::FramingLost);
        QCOMPARE(capture.count("entity 77"), 1);
        QCOMPARE(Recorder("This is no stream at all").faults.at(0).kind, Fault::NotAStream);
    }
};

NNSCOPE_SUITE(TestStreamDecoder)
#include "tst_streamdecoder.moc"
