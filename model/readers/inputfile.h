// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/records.h"
#include "model/base/error.h"

#include <QFile>

#include <array>
#include <memory>

namespace nnscope {

/// An open input. It is read and never mapped, so another process may truncate it at any time.
class InputFile {
public:
    /// `-` is standard input. Throws Error for what is plainly neither a capture nor a report, and says what it is.
    explicit InputFile(const QString& path);

    /// Otherwise it may hold a report, which only reading it can tell.
    bool isCapture() const { return m_isCapture; }

    /// For messages.
    const QString& name() const { return m_name; }
    QFile& device() { return m_file; }

    /// The next bytes, valid until the next call; none at the end. Throws Error.
    decoder::Bytes read();
    double fractionRead() const;

    /// Whether the path now holds something else than what has been read from it.
    bool wasRewritten() const;

    /// The error for a file that turned out to hold no report either.
    Error unknownKind() const;

private:
    /// Small enough to still be in the processor's cache when it is decoded. Some processors copy from the page cache
    /// five times slower unless it is aligned like a page.
    struct alignas(4096) Chunk {
        std::array<char, std::size_t(128) << 10> bytes;
    };

    QFile m_file;
    QString m_name;
    QByteArray m_beginning;
    std::unique_ptr<Chunk> m_buffer;
    bool m_isCapture = false;
};

} // namespace nnscope
