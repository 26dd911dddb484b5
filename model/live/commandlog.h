// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/devicecommand.h"

#include <QFile>

namespace nnscope {

/// Keeps what a command prints, in a new file that is made with its first output.
class CommandLog {
public:
    /// Such as `run.log` for `run.bin`, where a report is looked for. Empty if the recording is a pipe or a device.
    static QString pathBeside(const QString& recording);

    /// Without a path it keeps only the last lines.
    CommandLog(const QString& path, qint64 limit);

    void append(const QByteArray& output);

    QString path() const { return m_file.fileName(); }
    bool hasFile() const { return m_file.isOpen(); }

    /// Why the file lacks a part of the output. Empty if it is whole.
    const QString& loss() const { return m_loss; }

    bool endsOn(const QString& words) const { return !words.isEmpty() && m_tail.contains(words.toUtf8()); }

    /// Sentences on how the program ended, and on what it said of that.
    QString describeFailure(const QString& program, const CommandEnd& end) const;

private:
    QFile m_file;
    qint64 m_limit;
    QByteArray m_tail;
    QString m_loss;
};

} // namespace nnscope
