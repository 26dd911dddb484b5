// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/streamdump.h"

#include "decoder/streamdecoder.h"
#include "model/formats/armnn/problems.h"
#include "model/formats/problems.h"
#include "model/text/format.h"

#include <QTextStream>

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString inQuotes(std::string_view text)
{
    return u'"' + printable(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()))) + u'"';
}

// Static GUIDs are hashes, which read better in hexadecimal.
QString guidText(decoder::Guid guid)
{
    return guid >> 63 ? u"0x"_s + QString::number(guid, 16) : QString::number(guid);
}

const char* packetName(decoder::PacketKind kind)
{
    using enum decoder::PacketKind;
    static const std::map<decoder::PacketKind, const char*> names{
        {StreamMetadata, "stream-metadata"},       {CounterDirectory, "counter-directory"},
        {PeriodicSelection, "periodic-selection"}, {PerJobSelection, "per-job-selection"},
        {MessageDirectory, "message-directory"},   {TimelineMessages, "timeline-messages"},
        {PeriodicCapture, "periodic-capture"},     {PreJobCapture, "pre-job-capture"},
        {PostJobCapture, "post-job-capture"}};
    const auto name = names.find(kind);
    return name == names.end() ? "unknown" : name->second;
}

class StreamDumper final : public Reader, decoder::StreamHandler {
public:
    explicit StreamDumper(std::function<void(const QString&)> print)
        : m_print(std::move(print))
    {
    }

    void feed(decoder::Bytes bytes) override
    {
        m_decoder.feed(bytes);
        m_print(std::exchange(m_text, {}));
    }

    bool hasStopped() const override { return m_decoder.hasFailed(); }

    std::shared_ptr<Trace> finish() override
    {
        auto trace = std::make_shared<Trace>();
        if (m_decoder.pendingBytes() > 0)
            trace->problems.emplace_back(problem::Truncated);
        if (m_decoder.hasFailed())
            trace->problems.push_back({problem::FramingLost, 1, {u"the framing is lost"_s}});
        return trace;
    }

private:
    template <typename... Parts>
    void line(const Parts&... parts)
    {
        ((m_stream << m_decoder.offset() << ' ') << ... << parts) << '\n';
    }

    template <typename Items, typename Text>
    static QString listed(const Items& items, Text&& text)
    {
        QString all;
        for (const auto& item : items)
            all += u' ' + text(item);
        return all;
    }

    void onPacket(const decoder::Packet& packet) override
    {
        line("packet ", packetName(packet.kind), QString::asprintf(" kind=0x%08x", std::uint32_t(packet.kind)),
             " length=", packet.body.size());
    }

    void onMetadata(const decoder::StreamMetadata& metadata) override
    {
        line("  metadata pid=", metadata.processId, " process=", inQuotes(metadata.processName),
             " info=", inQuotes(metadata.info), " software=", inQuotes(metadata.softwareVersion),
             " hardware=", inQuotes(metadata.hardwareVersion), " max-length=", metadata.maxDataLength,
             metadata.bigEndian ? " big-endian" : " little-endian");
    }

    void onCounterDirectory(const decoder::CounterDirectory& directory) override
    {
        for (const decoder::Device& device : directory.devices)
            line("  device uid=", device.uid, " cores=", device.cores, " name=", inQuotes(device.name));
        for (const decoder::CounterSet& set : directory.counterSets)
            line("  counter-set uid=", set.uid, " count=", set.count, " name=", inQuotes(set.name));
        for (const decoder::Category& category : directory.categories) {
            line("  category name=", inQuotes(category.name));
            for (const decoder::CounterRecord& counter : category.counters) {
                line("  counter uid=", counter.uid, " max-uid=", counter.maxUid, " device=", counter.device,
                     " set=", counter.counterSet, " class=", int(counter.counterClass),
                     " interpolation=", int(counter.interpolation), " multiplier=", counter.multiplier,
                     " name=", inQuotes(counter.name), " units=", inQuotes(counter.units),
                     " description=", inQuotes(counter.description));
            }
        }
    }

    void onCounterSelection(const decoder::CounterSelection& selection) override
    {
        line("  selection ", selection.perJob ? "object=" : "period-us=",
             selection.perJob ? selection.object : selection.periodMicroseconds,
             " uids:", listed(selection.uids, [](std::uint16_t uid) { return QString::number(uid); }));
    }

    void onCounterCapture(const decoder::CounterCapture& capture) override
    {
        line("  samples time=", capture.timestamp,
             capture.moment == decoder::CounterCapture::Periodic ? QString() : u" object=%1"_s.arg(capture.object),
             listed(capture.values,
                    [](decoder::CounterValue sample) { return u"%1=%2"_s.arg(sample.uid).arg(sample.value); }));
    }

    void onMessageDirectory(const decoder::MessageDirectory& directory) override
    {
        line("  directory version=", directory.streamVersion, " thread-id-bytes=", directory.threadIdSize);
        for (const decoder::MessageDeclaration& message : directory.declarations) {
            line("  declaration id=", message.id, " name=", inQuotes(message.name),
                 " types=", inQuotes(message.argumentTypes), " arguments=", inQuotes(message.argumentNames));
        }
    }

    void onLabel(const decoder::Label& label) override
    {
        line("  label guid=", guidText(label.guid), ' ', inQuotes(label.text));
    }
    void onEntity(const decoder::Entity& entity) override { line("  entity guid=", guidText(entity.guid)); }

    void onEventClass(const decoder::EventClass& eventClass) override
    {
        line("  event-class guid=", guidText(eventClass.guid), " name=", guidText(eventClass.name));
    }

    void onRelationship(const decoder::Relationship& link) override
    {
        constexpr std::array Types{"retention", "execution", "data", "label"};
        line("  relationship ", Types[std::size_t(link.type)], " guid=", guidText(link.guid),
             " head=", guidText(link.head), " tail=", guidText(link.tail),
             link.hasAttribute ? u" attribute="_s + guidText(link.attribute) : QString());
    }

    void onEvent(const decoder::Event& event) override
    {
        line("  event guid=", guidText(event.guid), " time=", event.timestamp, " thread=", event.thread);
    }

    void onFault(const decoder::Fault& fault) override
    {
        m_stream << fault.offset << "   fault " << inQuotes(fault.detail) << '\n';
    }

    std::function<void(const QString&)> m_print;
    QString m_text;
    QTextStream m_stream{&m_text};
    decoder::StreamDecoder m_decoder{*this};
};

} // namespace

std::unique_ptr<Reader> openStreamDump(std::function<void(const QString&)> print)
{
    return std::make_unique<StreamDumper>(std::move(print));
}

} // namespace nnscope
