// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/commands.h"
#include "model/live/livetypes.h"

#include <QFile>

namespace nnscope {

/// A capture file that is being written. Nothing is buffered, so a crash of nnscope loses nothing.
class RecordingFile {
public:
    /// `name` is a hint for a file in a folder; `number` counts the runtimes from 1. Throws Error.
    RecordingFile(const RecordingTarget& target, const QString& name, int number);

    QString path() const { return m_file.fileName(); }
    qint64 size() const { return m_size; }

    /// Takes whole packets. If the disk or the limit has no room for all, it keeps those that fit and throws Error.
    void append(std::string_view packets, decoder::ByteOrder order);

private:
    QFile m_file;
    qint64 m_size = 0;
    qint64 m_limit;
};

} // namespace nnscope
