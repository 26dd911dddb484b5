// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/relayprotocol.h"
#include "model/trace/problem.h"

#include <QHash>
#include <QJsonObject>

namespace nnscope {

/// Appends to a new recording's companion file, a whole line to a write. Between writes it holds no descriptor.
/// Every call can throw Error, after which it must not be used again.
class CompanionWriter {
public:
    /// It replaces the companion file that an earlier recording of this name has left.
    explicit CompanionWriter(const QString& recording);

    qint64 size() const { return m_size; }

    /// Call it with whatever has just been written to the recording.
    void noteRecorded(std::string_view bytes);

    /// Something is missing where the recording now ends.
    void addGap(const Problem& problem, const relay::GapSize& size);

    /// Takes the payload of a Sample frame.
    void addSample(std::string_view payload, bool onRawClock);

private:
    void writeLine(const QJsonObject& line);

    QString m_path;
    qint64 m_size = 0;
    qint64 m_recorded = 0;
    QByteArray m_beginning;
    qint64 m_tied = 0;
    QHash<std::pair<QByteArray, QByteArray>, int> m_tracks; ///< By quantity and part.
};

} // namespace nnscope
