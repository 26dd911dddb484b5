// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QFile>

#include <memory>
#include <optional>
#include <span>

struct archive;
struct z_stream_s;

namespace nnscope {

/// Reads gzip, xz, zstd, zip and tar as they come, and anything else as it is. Its calls throw Error past a limit, and
/// for damaged data. Checksums come last, so what it has given holds only once next() has returned nothing.
class Unpacker {
public:
    /// `name` is for messages.
    Unpacker(QFile& file, QString name);
    ~Unpacker();
    Q_DISABLE_COPY_MOVE(Unpacker)

    const QString& name() const { return m_name; }

    /// Goes to the next file, and gives its name. What is not an archive has one.
    std::optional<QString> next();

    /// After the first next().
    bool isArchive() const;
    bool isPacked() const;

    /// Fills the buffer with the present file's next bytes, as far as there are any.
    std::size_t read(std::span<char> buffer);

    QByteArray readRest();

    /// In which way the file is cut short, or nothing.
    const QString& truncation() const { return m_truncation; }

private:
    /// These give libarchive its input. It is empty at the end, and after a failure.
    QByteArrayView readFile();
    QByteArrayView inflateFile();

    void noteFailure(int status);
    QString describeDamage(const char* cause) const;
    void requireSound(bool announcesTooMuch = false) const;
    bool isTooLarge() const;

    QFile& m_file;
    QString m_name;
    QByteArray m_packed;
    QByteArray m_inflated;
    std::unique_ptr<z_stream_s> m_gzip; ///< libarchive would not check its CRC.
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    qint64 m_packedSize = 0;
    qint64 m_inflatedSize = 0;
    qint64 m_unpackedSize = 0;
    bool m_isInsideGzip = false;
    bool m_isFileAtEnd = false;
    bool m_hasEnded = false;
    QString m_truncation;
    QString m_damage;
};

/// What programs add to the name of a file that they compress.
constexpr QLatin1StringView PackingSuffixes[]{QLatin1StringView(".gz"), QLatin1StringView(".xz"),
                                              QLatin1StringView(".zst")};
QString withoutPackingSuffix(const QString& path);

} // namespace nnscope
