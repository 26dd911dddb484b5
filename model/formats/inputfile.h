// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/error.h"
#include "model/files/unpacker.h"
#include "model/formats/reader.h"

#include <QFile>
#include <QHash>

#include <stop_token>

namespace nnscope {

/// For an input that is no profile at all, unlike one that cannot be used.
class UnknownFormatError : public Error {
public:
    using Error::Error;
};

/// An open input, and the rows of the table of readers that may know it. Another process may truncate it at any time.
/// One that is compressed is unpacked on the way.
class InputFile {
public:
    /// `-` is standard input. Throws Error for what no reader can know, and says what it is.
    explicit InputFile(const QString& path);

    /// For messages.
    const QString& name() const { return m_name; }

    /// Empty for standard input, and for what is packed.
    QString path() const { return isPacked() ? QString() : m_file.fileName(); }

    bool isPacked() const { return m_unpacker && m_unpacker->isPacked(); }
    bool isArchive() const { return m_unpacker && m_unpacker->isArchive(); }

    /// For an archive: goes to its first or next file, which the other calls are then about. False at the end.
    bool nextMember();

    /// For a member that is a companion file: keeps it for the member that it belongs to.
    void keepCompanion();

    /// Goes back to before an archive's first file. False for a pipe.
    bool rewind();

    /// In which way a packed input is cut short, or nothing.
    QString truncation() const { return m_unpacker ? m_unpacker->truncation() : QString(); }

    /// Finds the rows that may know it. Throws Error if none can. Only an archive's members need this call.
    void recognise();

    /// Null if only reading it can tell.
    const Format* certainFormat() const { return m_isCertain ? m_formats.front() : nullptr; }
    Format::Rank rank() const { return m_isCertain ? m_formats.front()->rank : Format::Profile; }

    /// Feeds it to every reader that may know it, or to this one. Throws Error. If stopped, it returns what it has.
    /// There is at least one trace, and those with layers come first.
    std::vector<std::shared_ptr<Trace>> readWhole(const std::stop_token& stop = {},
                                                  const ProgressHandler& progress = {},
                                                  Purpose purpose = Purpose::Everything);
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

    void unpack();
    void takeBeginning();
    std::vector<std::shared_ptr<Trace>> feed(const std::vector<std::unique_ptr<Reader>>& readers,
                                             const std::stop_token& stop, const ProgressHandler& progress);
    void feedMapped(Reader& reader, const std::stop_token& stop, const ProgressHandler& progress);
    void readToChecksum();
    std::optional<companion::Packed> packedCompanion() const;
    QString whatItIsInstead() const;

    QFile m_file;
    QString m_name;
    QByteArray m_beginning;
    std::unique_ptr<Chunk> m_buffer;
    std::unique_ptr<Unpacker> m_unpacker;
    companion::ContentEnds m_ends; ///< Of what the unpacker has given of the present file.
    QHash<QString, QByteArray> m_companions; ///< Those among the members, by name.
    std::optional<QString> m_firstMember;
    bool m_isBeginningUnread = false;
    std::vector<const Format*> m_formats;
    bool m_isCertain = false;
};

} // namespace nnscope
