// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <QFile>
#include <QJsonObject>

#include <functional>
#include <map>

namespace nnscope {

/// Reads a recording's companion file, also while that grows. Nothing in it, and no lack of one, makes it throw.
class CompanionReader {
public:
    struct StoredGap {
        std::uint64_t offset = 0;
        ProblemKind kind;
    };

    /// `timeOf` turns the runtime's timestamps into the trace's times.
    CompanionReader(const QString& recording, std::function<Nanos(std::uint64_t)> timeOf);

    /// Takes the lines that have been added since the last call.
    void readOn();

    /// By rising offset.
    const std::vector<StoredGap>& gaps() const { return m_facts.gaps; }

    /// Adds the device's tracks and the problems.
    void describe(Trace& snapshot, bool atEnd) const;

private:
    struct Facts {
        std::vector<StoredGap> gaps;
        std::vector<Problem> problems;
        std::map<qint64, DeviceTrack> declared; ///< By id.
        std::vector<qint64> sampled; ///< Ids, in order of their first samples.
        std::optional<TimeRange> extent;
    };

    /// These return false for a line that makes no sense.
    bool takeLine(const QJsonObject& line);
    bool takeHeader(const QJsonObject& line);
    bool takeTie(const QJsonObject& line);
    bool takeGap(const QJsonObject& line);
    bool takeSample(const QJsonObject& line);
    void ignore(const QString& reason);

    QString m_recording;
    std::function<Nanos(std::uint64_t)> m_timeOf;
    QFile m_file;
    QByteArray m_partial;
    Facts m_facts;
    std::int64_t m_damagedLines = 0;
    bool m_hasHeader = false;
    bool m_isTied = false;
};

} // namespace nnscope
