// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QSaveFile>

#include <concepts>

namespace nnscope {

/// Text written as a stream, which replaces the file only at commit(). Every call can throw Error.
class OutputFile {
public:
    explicit OutputFile(const QString& path);

    template <typename... Parts>
    void write(const Parts&... parts)
    {
        (append(parts), ...);
        if (m_buffer.size() >= BufferSize)
            flush();
    }

    void commit();

private:
    static constexpr qsizetype BufferSize = 1 << 16;

    void append(QByteArrayView text) { m_buffer.append(text); }
    void append(char character) { m_buffer.append(character); }
    void append(std::integral auto number) { appendNumber(static_cast<std::int64_t>(number)); }
    void appendNumber(std::int64_t number);
    void flush();
    [[noreturn]] void fail() const;

    QSaveFile m_file;
    QByteArray m_buffer;
};

} // namespace nnscope
