// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/companion/companionfile.h"
#include "model/trace/trace.h"

#include <QIODevice>
#include <QJsonObject>

#include <functional>
#include <map>
#include <set>

namespace nnscope {

/// Reads an input's companion file, also while that grows. Nothing in it, and no lack of one, makes it throw.
class CompanionReader {
public:
    struct StoredGap {
        std::uint64_t offset = 0;
        ProblemKind kind;
    };

    enum class Standing {
        Empty, ///< Or missing.
        Untied, ///< It has only its first line.
        Tied,
        Stale, ///< It is of another recording, or cut within its first line.
        Unusable,
    };

    /// Turns the runtime's timestamps into the trace's times. Without it, samples and gaps are passed over.
    using Clock = std::function<Nanos(std::uint64_t)>;

    explicit CompanionReader(const QString& recording, Clock timeOf = {});
    explicit CompanionReader(const companion::Packed& packed, Clock timeOf = {});

    /// Takes the lines that have been added since the last call.
    void readOn();

    Standing standing() const;
    const QString& whyIgnored() const { return m_whyIgnored; }

    /// By rising offset.
    const std::vector<StoredGap>& gaps() const { return m_facts.gaps; }

    /// Adds the device's tracks, the origin, the notes and the problems. Its notes replace those with the same ids.
    void describe(Trace& snapshot, bool atEnd);

private:
    struct Facts {
        std::vector<StoredGap> gaps;
        std::vector<Problem> problems;
        std::map<qint64, DeviceTrack> declared; ///< By id.
        std::vector<qint64> sampled; ///< Ids, in order of their first samples.
        std::optional<TimeRange> extent;
        std::map<std::int64_t, Note> notes; ///< By id, with their times as stored.
        std::set<std::int64_t> deletedNotes;
    };

    /// These return false for a line that makes no sense.
    bool takeLine(const QJsonObject& line);
    bool takeHeader(const QJsonObject& line);
    bool takeTie(const QJsonObject& line);
    bool isTiedBy(const QJsonObject& line) const;
    bool takeGap(const QJsonObject& line);
    bool takeSample(const QJsonObject& line);
    bool takeNote(const QJsonObject& line);
    void ignore(const QString& reason, Standing standing = Standing::Unusable);
    void addSamples(Trace& snapshot) const;

    TraceOrigin m_origin;
    std::optional<companion::ContentEnds> m_packedInput; ///< In place of that.
    Clock m_timeOf;
    QString m_name;
    std::unique_ptr<QIODevice> m_file;
    QByteArray m_partial;
    Facts m_facts;
    std::int64_t m_damagedLines = 0;
    Standing m_standing = Standing::Empty;
    QString m_whyIgnored;
};

} // namespace nnscope
