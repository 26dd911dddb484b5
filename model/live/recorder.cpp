// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/recorder.h"

#include "decoder/framing.h"
#include "model/base/error.h"
#include "model/formats/companion/problems.h"
#include "model/live/problems.h"
#include "model/text/format.h"

#include <set>

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

/// Arm NN stamps its events by CLOCK_MONOTONIC_RAW up to 21.08, and by CLOCK_MONOTONIC in 23.08. The change is taken to
/// have come with 22.05, `Armnn 29.0`, whose profiling became a library of its own.
bool usesRawClock(const decoder::StreamMetadata& metadata)
{
    constexpr int FirstOnMonotonicClock = 29;
    return QString::fromStdString(metadata.softwareVersion).section(u' ', 1).section(u'.', 0, 0).toInt()
        < FirstOnMonotonicClock;
}

} // namespace

Recorder::Recorder(int id, const LiveOptions& options, CommandSender send)
    : m_options(options)
    , m_send(std::move(send))
{
    m_state.id = id;
}

bool Recorder::takeChange()
{
    return !m_state.title.isEmpty() && std::exchange(m_hasChanged, false);
}

void Recorder::append(std::string_view packets)
{
    if (m_state.hasEnded || packets.empty())
        return;
    m_hasChanged = true;
    if (!m_file)
        m_order = decoder::metadataByteOrder(packets).value_or(m_order);
    try {
        inspect(packets);
        if (m_file)
            m_file->append(packets, m_order);
    } catch (const Error& error) {
        m_state.failure = error.message();
    }
    const qint64 size = m_file ? m_file->size() : 0;
    const std::string_view written = packets.substr(0, std::size_t(size - std::exchange(m_state.size, size)));
    if (m_companion)
        writeCompanion([&] { m_companion->noteRecorded(written); });
    if (!m_state.failure.isEmpty()) {
        reportGap(problem::RecordingStopped, {m_state.failure});
        switchOff();
        finish();
    }
    if (std::exchange(m_isSelectionDue, false))
        selectCounters();
}

void Recorder::inspect(std::string_view packets)
{
    using decoder::PacketKind;
    while (true) {
        const std::string_view packet = decoder::firstPacket(packets, m_order);
        if (packet.empty())
            return;
        const PacketKind kind = decoder::kindOfPacket(packet, m_order);
        if (kind == PacketKind::StreamMetadata || kind == PacketKind::CounterDirectory)
            m_decoder.feed(std::as_bytes(std::span(packet)));
        if (!m_state.hasInferences && !m_sorter.describes(packet, m_order))
            m_state.hasInferences = kind == PacketKind::TimelineMessages && packet.size() > decoder::PacketHeaderSize;
        // Damaged metadata gives no name, but what follows it is still worth keeping.
        if (!m_file && kind == PacketKind::StreamMetadata)
            onMetadata({});
        packets.remove_prefix(packet.size());
    }
}

void Recorder::onMetadata(const decoder::StreamMetadata& metadata)
{
    if (m_file)
        return;
    const QString name = metadata.processName.empty() ? u"process"_s : QString::fromStdString(metadata.processName);
    const QString processId = QString::number(metadata.processId);
    m_state.title = u"%1 (%2)"_s.arg(printable(name), processId);
    m_file = std::make_unique<RecordingFile>(m_options.target, name + u'-' + processId, m_state.id);
    m_state.path = m_file->path();
    m_usesRawClock = usesRawClock(metadata);
    writeCompanion([&] { m_companion.emplace(m_state.path); });
}

void Recorder::onCounterDirectory(const decoder::CounterDirectory& directory)
{
    m_counters.clear();
    m_state.counters.clear();
    for (const decoder::Category& category : directory.categories) {
        for (const decoder::CounterRecord& counter : category.counters) {
            m_counters.push_back(counter);
            m_state.counters << QString::fromStdString(counter.name);
        }
    }
    m_state.counters.removeDuplicates();
    m_isSelectionDue = true;
}

void Recorder::selectCounters()
{
    if (m_state.hasEnded || !m_state.isReporting || m_counters.empty())
        return;
    const CounterChoice& choice = m_options.counters;
    std::set<std::uint16_t> uids;
    QStringList unknown = choice.all ? QStringList() : choice.chosen;
    for (const decoder::CounterRecord& counter : m_counters) {
        const QString name = QString::fromStdString(counter.name);
        const QString number = QString::number(counter.uid);
        if (!choice.all && !choice.chosen.contains(name) && !choice.chosen.contains(number))
            continue;
        unknown.removeAll(name);
        unknown.removeAll(number);
        for (int uid = counter.uid; uid <= std::max(counter.uid, counter.maxUid); ++uid)
            uids.insert(static_cast<std::uint16_t>(uid));
    }
    if (!unknown.isEmpty())
        report(problem::UnknownCounter, {printable(unknown.join(u"”, “")), printable(m_state.counters.join(u", "))});
    if (uids.size() > decoder::MaxSelectedCounters)
        report(problem::TooManyCounters, {countOf(decoder::MaxSelectedCounters, "counter")});
    m_send(decoder::selectCountersCommand(static_cast<std::uint32_t>(choice.periodMs) * 1000,
                                          std::vector(uids.begin(), uids.end()), m_order));
}

void Recorder::report(const ProblemKind& kind, const QStringList& details)
{
    noteProblem(m_state.problems, {kind, 1, details, std::uint64_t(m_state.size)});
    m_hasChanged = true;
}

void Recorder::reportGap(const ProblemKind& kind, const QStringList& details, const relay::GapSize& size)
{
    if (m_state.hasEnded)
        return;
    report(kind, details);
    if (m_companion)
        writeCompanion([&] { m_companion->addGap({kind, 1, details}, size); });
}

void Recorder::reportDropped(const relay::GapSize& size)
{
    m_dropped.packets += size.packets;
    m_dropped.bytes += size.bytes;
    reportGap(problem::RelayGap,
              {countOf(std::int64_t(m_dropped.packets), "packet"), formatBytes(qint64(m_dropped.bytes))}, size);
}

void Recorder::addSample(std::string_view payload)
{
    if (m_companion)
        writeCompanion([&] { m_companion->addSample(payload, m_usesRawClock); });
}

void Recorder::writeCompanion(const std::function<void()>& write)
{
    try {
        write();
        m_state.companionSize = m_companion->size();
        m_hasChanged = true;
    } catch (const Error& error) {
        m_companion.reset();
        report(problem::CompanionStopped, {error.message()});
    }
}

void Recorder::finish()
{
    m_hasChanged |= !std::exchange(m_state.hasEnded, true);
    m_file.reset();
    m_companion.reset();
}

void Recorder::adoptReporting(bool isOn)
{
    m_hasChanged |= std::exchange(m_state.isReporting, isOn) != isOn;
    if (m_state.hasEnded && isOn)
        switchOff();
    else
        selectCounters();
}

void Recorder::switchOff()
{
    m_send(decoder::plainCommand(decoder::PacketKind::DeactivateTimeline, m_order));
    m_send(decoder::selectCountersCommand(0, {}, m_order));
    m_state.isReporting = false;
    m_hasChanged = true;
}

void Recorder::resume()
{
    if (m_state.hasEnded)
        return;
    // A runtime whose timeline is on ignores an activate.
    m_send(decoder::plainCommand(decoder::PacketKind::DeactivateTimeline, m_order));
    m_send(decoder::plainCommand(decoder::PacketKind::ActivateTimeline, m_order));
    m_state.isReporting = true;
    m_hasChanged = true;
    selectCounters();
}

} // namespace nnscope
