// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QFile>
#include <QSaveFile>

#include <concepts>

namespace nnscope {

/// Writes to an unbuffered file, and returns how much it took. If that is not all, the file has the system's cause.
qsizetype writeAll(QFileDevice& file, QByteArrayView bytes);

/// For the window, which must not wait for a pipe's reader. Throws Error if the path names a pipe or a device.
void refuseStream(const QString& path);

/// The way to write a whole file. An old one is replaced only at commit(), and only if every byte has reached the disk.
/// A pipe, a device or an open descriptor is written into instead, as the bytes come. `-` is standard output.
/// Every call can throw Error, which names the system's cause.
class OutputFile {
public:
    /// Only a recording that the user saves may take the place of an input or of a companion file.
    enum Content { Export, Recording };

    explicit OutputFile(const QString& path, Content content = Export);

    template <typename... Parts>
    void write(const Parts&... parts)
    {
        (append(parts), ...);
        if (m_buffer.size() >= BufferSize)
            flush();
    }

    /// Finds out whether all of it can be stored, and replaces nothing yet.
    void sync();
    void commit();

private:
    static constexpr qsizetype BufferSize = 1 << 16;

    void append(QByteArrayView text) { m_buffer.append(text); }
    void append(char character) { m_buffer.append(character); }
    void append(std::integral auto number) { appendNumber(static_cast<std::int64_t>(number)); }
    void appendNumber(std::int64_t number);
    void flush();
    [[noreturn]] void fail(const QString& cause) const;

    QString m_name;
    QSaveFile m_replacement;
    QFile m_stream;
    QFileDevice& m_file; ///< One of those two.
    QByteArray m_buffer;
};

} // namespace nnscope
