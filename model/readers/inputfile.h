// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/readers/reader.h"

#include <QFile>

#include <stop_token>

namespace nnscope {

/// Called on the reading thread with the fraction done.
using ProgressHandler = std::function<void(double)>;

/// An open input, and the rows of the table of readers that may know it. It is read and never mapped, so another
/// process may truncate it at any time.
class InputFile {
public:
    /// `-` is standard input. Throws Error for what no reader can know, and says what it is.
    explicit InputFile(const QString& path);

    /// For messages.
    const QString& name() const { return m_name; }

    /// Empty for standard input.
    QString path() const { return m_file.fileName(); }

    /// Null if only reading it can tell.
    const Format* certainFormat() const { return m_isCertain ? m_formats.front() : nullptr; }

    /// Feeds it to every reader that may know it, or to this one. Throws Error. If stopped, it returns what it has.
    std::shared_ptr<Trace> readWhole(const std::stop_token& stop = {}, const ProgressHandler& progress = {});
    std::shared_ptr<Trace> readWith(std::unique_ptr<Reader> reader);

    /// The next bytes, valid until the next call; none at the end. Throws Error.
    decoder::Bytes read();

    double fractionRead() const;

    /// Whether the path now holds something else than what has been read from it.
    bool wasRewritten() const;

private:
    /// Small enough to still be in the processor's cache when it is decoded. Some processors copy from the page cache
    /// five times slower unless it is aligned like a page.
    struct alignas(4096) Chunk {
        std::array<char, std::size_t(128) << 10> bytes;
    };

    void recognise();
    std::shared_ptr<Trace> feed(const std::vector<std::unique_ptr<Reader>>& readers, const std::stop_token& stop,
                                const ProgressHandler& progress);
    QString whatItIsInstead() const;

    QFile m_file;
    QString m_name;
    QByteArray m_beginning;
    std::unique_ptr<Chunk> m_buffer;
    std::vector<const Format*> m_formats;
    bool m_isCertain = false;
};

} // namespace nnscope
