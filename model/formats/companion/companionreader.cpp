// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/companion/companionreader.h"

#include "model/formats/companion/devicetracks.h"
#include "model/formats/companion/problems.h"
#include "model/text/format.h"
#include "model/trace/limits.h"

#include <QBuffer>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr qint64 LongestCompanionLine = 1 << 20;
constexpr std::size_t MostDeviceTracks = 4096;
constexpr std::size_t MostStoredGaps = 100'000;

/// Samples that lie further than this from everything that the runtime timed are not on its clock.
constexpr Nanos ClockTolerance = 10'000'000'000;

} // namespace

CompanionReader::CompanionReader(const QString& recording, Clock timeOf)
    : m_origin(companion::originOf(recording))
    , m_timeOf(std::move(timeOf))
{
    const QFileInfo file(companion::pathFor(recording));
    m_name = printable(file.fileName());
    m_file = std::make_unique<QFile>(file.filePath());
    if (!file.isFile())
        return;
    noteInput(file.filePath());
    if (!m_file->open(QIODevice::ReadOnly))
        ignore(u"it cannot be opened (%1)"_s.arg(m_file->errorString()));
}

CompanionReader::CompanionReader(const companion::Packed& packed, Clock timeOf)
    : m_packedInput(packed.input)
    , m_timeOf(std::move(timeOf))
    , m_name(printable(packed.name))
{
    auto text = std::make_unique<QBuffer>();
    text->setData(packed.text);
    text->open(QIODevice::ReadOnly);
    m_file = std::move(text);
}

void CompanionReader::readOn()
{
    // Qt makes room for as much as it may read, for every line.
    constexpr qint64 PieceOfLine = 4096;
    try {
        for (QByteArray more; m_file->isOpen() && !(more = m_file->readLine(PieceOfLine)).isEmpty();) {
            m_partial += more;
            // An editor may leave the last line without its end.
            if (!m_partial.endsWith('\n') && m_partial.size() < LongestCompanionLine
                && !(m_file->atEnd() && QJsonDocument::fromJson(m_partial).isObject()))
                continue;
            const QByteArray line = std::exchange(m_partial, {}).trimmed();
            // There may be hours of samples, and parsing takes most of the time.
            if (!m_timeOf && m_standing == Standing::Tied && line.contains(R"("type":"sample")"))
                continue;
            if (!line.isEmpty() && !takeLine(QJsonDocument::fromJson(line).object()))
                ++m_damagedLines;
        }
    } catch (const std::bad_alloc&) {
        ignore(u"there is not enough memory for it"_s);
    }
}

CompanionReader::Standing CompanionReader::standing() const
{
    return m_standing == Standing::Empty && !m_partial.isEmpty() ? Standing::Stale : m_standing;
}

bool CompanionReader::takeLine(const QJsonObject& line)
{
    if (m_standing == Standing::Empty)
        return takeHeader(line);
    const QString type = line[u"type"].toString();
    if (type == u"recording")
        return takeTie(line);
    if (m_standing != Standing::Tied)
        return false;
    if (type == u"note")
        return takeNote(line);
    if (m_timeOf && type == u"gap")
        return takeGap(line);
    if (m_timeOf && type == u"sample")
        return takeSample(line);
    if (type == u"track" && m_facts.declared.size() < MostDeviceTracks) {
        if (const auto track = deviceTrackFor(line[u"quantity"].toString(), line[u"part"].toString()))
            m_facts.declared.emplace(line[u"id"].toInteger(-1), *track);
    }
    // A later release may add types within this version.
    return !type.isEmpty();
}

bool CompanionReader::takeHeader(const QJsonObject& line)
{
    m_standing = Standing::Untied;
    const qint64 version = line[u"version"].toInteger();
    if (line[u"format"].toString() != companion::FormatName || version < 1)
        ignore(u"it does not begin as a companion file does"_s);
    else if (version > companion::Version)
        ignore(u"a newer nnscope wrote it, in version %1 of the format"_s.arg(version));
    return true;
}

bool CompanionReader::takeTie(const QJsonObject& line)
{
    const qint64 size = line[u"bytes"].toInteger();
    if (size <= 0 || size > companion::TiedBytes)
        return false;
    if (isTiedBy(line))
        m_standing = Standing::Tied;
    else
        ignore(u"it belongs to another recording"_s, Standing::Stale);
    return true;
}

bool CompanionReader::isTiedBy(const QJsonObject& line) const
{
    const qint64 size = line[u"bytes"].toInteger();
    const qint64 whole = line[u"size"].toInteger();
    const QString ends = line[u"ends_sha256"].toString();
    if (m_packedInput) {
        // If the input grew after the note, the bytes that were then its last have gone by.
        const bool hasOtherEnd =
            m_packedInput->isWhole && whole >= m_packedInput->size && m_packedInput->digest() != ends;
        return companion::digestOf(m_packedInput->first.left(size)) == line[u"sha256"].toString() && !hasOtherEnd;
    }
    QFile recording(m_origin.path);
    return !m_origin.path.isEmpty() && recording.open(QIODevice::ReadOnly)
        && companion::digestOf(recording.read(size)) == line[u"sha256"].toString()
        && (whole <= 0 || companion::digestOfEnds(m_origin.path, whole) == ends);
}

bool CompanionReader::takeGap(const QJsonObject& line)
{
    const qint64 offset = line[u"offset"].toInteger(-1);
    const auto* kind =
        std::ranges::find(problem::StoredGaps, line[u"kind"].toString().toStdString(), &ProblemKind::key);
    std::vector<StoredGap>& gaps = m_facts.gaps;
    if (offset < 0 || kind == problem::StoredGaps.end() || gaps.size() == MostStoredGaps
        || (!gaps.empty() && std::uint64_t(offset) < gaps.back().offset))
        return false;
    gaps.push_back({std::uint64_t(offset), *kind});
    Problem problem(*kind, 1, {}, offset);
    problem.message = printable(line[u"message"].toString());
    noteProblem(m_facts.problems, problem);
    return true;
}

bool CompanionReader::takeSample(const QJsonObject& line)
{
    // The first timestamp becomes the trace's origin, from which the runtime's own must still be within the limits.
    const qint64 timestamp = line[u"time"].toInteger(-1);
    if (timestamp < 0 || timestamp >= limits::Instant / 2)
        return false;
    const Nanos time = m_timeOf(std::uint64_t(timestamp));
    const TimeRange before = m_facts.extent.value_or(TimeRange{time, time});
    if (!limits::isInstant(time) || time < before.end)
        return false;
    m_facts.extent = {before.begin, time};

    const QJsonArray values = line[u"values"].toArray();
    for (qsizetype id = 0; id < values.size(); ++id) {
        const auto track = m_facts.declared.find(id);
        const qint64 value = values[id].toInteger(-1);
        if (track == m_facts.declared.end() || !std::in_range<std::uint32_t>(value))
            continue;
        Counter& series = track->second.series;
        if (series.samples.empty())
            m_facts.sampled.push_back(id);
        else if (series.samples.back().time < before.end)
            series.holes.append({series.samples.back().time, series.isMean ? before.end : time});
        series.append(time, std::uint32_t(value));
    }
    return true;
}

bool CompanionReader::takeNote(const QJsonObject& line)
{
    const qint64 id = line[u"id"].toInteger(-1);
    if (id < 0 || !line[u"text"].isString())
        return false;
    const Note note{id,
                    line[u"text"].toString(),
                    {line[u"start"].toInteger(limits::Instant), line[u"end"].toInteger(limits::Instant)}};
    if (note.text.isEmpty()) {
        m_facts.notes.erase(id);
        m_facts.deletedNotes.insert(id);
        return true;
    }
    if (!limits::isInstant(note.span.begin) || !limits::isInstant(note.span.end) || note.span.length() < 0
        || note.text.size() > Note::LongestText
        || (m_facts.notes.size() == Note::MostOfOneRun && !m_facts.notes.contains(id)))
        return false;
    m_facts.notes[id] = note;
    return true;
}

void CompanionReader::ignore(const QString& reason, Standing standing)
{
    m_standing = standing;
    m_whyIgnored = reason;
    m_facts = {};
    m_facts.problems.push_back({problem::CompanionIgnored, 1, {m_name, reason}});
    m_damagedLines = 0;
    m_file->close();
}

void CompanionReader::describe(Trace& snapshot, bool atEnd)
{
    snapshot.problems.insert(snapshot.problems.begin(), m_facts.problems.begin(), m_facts.problems.end());
    const bool isCut = atEnd && m_file->isOpen() && (!m_partial.isEmpty() || m_standing != Standing::Tied);
    addProblem(snapshot.problems, {problem::CompanionDamaged, m_damagedLines + (isCut ? 1 : 0), {m_name}});
    const Nanos withoutSamples = snapshot.extent.begin;
    addSamples(snapshot);

    if (atEnd && QFileInfo(m_origin.path).size() > m_origin.size && companion::isUnchanged(m_origin))
        m_origin = companion::originOf(m_origin.path);
    // A packed file's own notes keep their places, with or without the samples from before it was packed.
    const Nanos beginning = snapshot.origin.beginning.value_or(snapshot.extent.begin);
    snapshot.origin = m_origin;
    snapshot.origin.beginning = m_packedInput ? withoutSamples : beginning;
    std::erase_if(snapshot.notes, [&](const Note& note) {
        return m_facts.notes.contains(note.id) || m_facts.deletedNotes.contains(note.id);
    });
    for (const auto& [id, note] : m_facts.notes)
        snapshot.notes.push_back({id, note.text, {beginning + note.span.begin, beginning + note.span.end}});
    sortNotes(snapshot.notes);
}

void CompanionReader::addSamples(Trace& snapshot) const
{
    if (!m_facts.extent)
        return;
    const TimeRange sampled = *m_facts.extent;
    if (!snapshot.inferences.empty()
        && !snapshot.extent.overlaps({sampled.begin - ClockTolerance, sampled.end + ClockTolerance})) {
        snapshot.problems.push_back({problem::DeviceClock});
        return;
    }

    snapshot.extent = snapshot.extent.united(sampled);
    for (const qint64 id : m_facts.sampled) {
        const DeviceTrack& track = m_facts.declared.at(id);
        if (track.quantity == relay::Quantity::PeakMemory)
            snapshot.run.peakMemory = {track.series.samples.back().time, track.series.summary().max};
        else
            snapshot.device.push_back(track);
    }
}

} // namespace nnscope
