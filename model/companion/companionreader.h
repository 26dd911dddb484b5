// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <QFile>
#include <QJsonObject>

#include <functional>
#include <map>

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

    /// `timeOf` turns the runtime's timestamps into the trace's times. Without it, samples and gaps are passed over.
    explicit CompanionReader(const QString& recording, std::function<Nanos(std::uint64_t)> timeOf = {});

    /// Takes the lines that have been added since the last call.
    void readOn();

    Standing standing() const;
    const QString& whyIgnored() const { return m_whyIgnored; }

    /// By rising offset.
    const std::vector<StoredGap>& gaps() const { return m_facts.gaps; }

    /// Adds the device's tracks, the origin, the notes and the problems.
    void describe(Trace& snapshot, bool atEnd);

private:
    struct Facts {
        std::vector<StoredGap> gaps;
        std::vector<Problem> problems;
        std::map<qint64, DeviceTrack> declared; ///< By id.
        std::vector<qint64> sampled; ///< Ids, in order of their first samples.
        std::optional<TimeRange> extent;
        std::map<std::int64_t, Note> notes; ///< By id, with their times as stored.
    };

    /// These return false for a line that makes no sense.
    bool takeLine(const QJsonObject& line);
    bool takeHeader(const QJsonObject& line);
    bool takeTie(const QJsonObject& line);
    bool takeGap(const QJsonObject& line);
    bool takeSample(const QJsonObject& line);
    bool takeNote(const QJsonObject& line);
    void ignore(const QString& reason, Standing standing = Standing::Unusable);
    void addSamples(Trace& snapshot) const;

    TraceOrigin m_origin;
    std::function<Nanos(std::uint64_t)> m_timeOf;
    QFile m_file;
    QByteArray m_partial;
    Facts m_facts;
    std::int64_t m_damagedLines = 0;
    Standing m_standing = Standing::Empty;
    QString m_whyIgnored;
};

} // namespace nnscope
