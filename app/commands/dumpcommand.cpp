// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/dumpcommand.h"

#include "app/commands/command.h"
#include "decoder/streamdecoder.h"
#include "model/readers/armnn/report/reportfile.h"
#include "model/readers/inputfile.h"
#include "model/text/format.h"

#include <QTextStream>

#include <array>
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

class StreamDumper final : public decoder::StreamHandler {
public:
    void dump(InputFile& file)
    {
        for (decoder::Bytes bytes; !m_decoder.hasFailed() && !(bytes = file.read()).empty();) {
            m_decoder.feed(bytes);
            printResult(std::exchange(m_text, {}));
        }
        if (m_decoder.pendingBytes() > 0)
            printMessage(u"warning: The capture is cut short: its last %1 bytes are no whole packet."_s.arg(
                m_decoder.pendingBytes()));
        if (m_decoder.hasFailed())
            printMessage(u"warning: The framing is lost, and the rest of the file cannot be read."_s);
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

    QString m_text;
    QTextStream m_stream{&m_text};
    decoder::StreamDecoder m_decoder{*this};
};

// A report has no packets, so its spans are listed as they were read.
void dumpReport(const Trace& trace)
{
    printProblems(trace);
    const auto print = [&](const QString& kind, TimeRange span, const QString& name) {
        printResult(u"%1 start=%2 duration=%3 %4\n"_s.arg(kind, QString::number(span.begin - trace.extent.begin),
                                                          QString::number(span.length()), name));
    };
    for (std::size_t id = 0; id < trace.inferences.size(); ++id)
        print(u"inference"_s, trace.inferences[id].span(), QString::number(trace.inferences[id].number + 1));
    for (const Execution& execution : trace.executions)
        print(u"execution"_s, execution.span(), trace.workloadName(execution.workload));
    for (const Activity& activity : trace.activities)
        print(activity.kind == Activity::KernelRun ? u"kernel"_s : u"event"_s, activity.span(),
              trace.names[activity.name]);
}

} // namespace

int runDump(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        u"Prints every packet and message of a capture with its byte offset, one a line. For a report, prints every span."_s);
    parser.addPositionalArgument(u"FILE"_s, u"A capture or a report; - for standard input."_s);
    parseArguments(parser, arguments);
    if (parser.positionalArguments().size() != 1)
        throw UsageError(u"Give one file."_s);

    InputFile file(parser.positionalArguments().first());
    if (file.isCapture())
        StreamDumper().dump(file);
    else if (const TracePtr report = readReport(file.device()))
        dumpReport(*report);
    else
        throw file.unknownKind();
    return ExitDone;
}

} // namespace nnscope
