// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/records.h"

#include <QFile>

#include <memory>
#include <optional>

struct archive;

namespace nnscope {

/// Reads gzip, xz, zstd, zip and tar as they come, and anything else as it is. Its calls throw Error past a limit.
class Unpacker {
public:
    /// `name` is for messages.
    Unpacker(QFile& file, QString name);

    /// Goes to the next file, and gives its name. What is not an archive has one.
    std::optional<QString> next();

    /// After the first next().
    bool isArchive() const;
    bool isPacked() const;

    /// Fills the buffer with the present file's next bytes, as far as there are any.
    std::size_t read(std::span<char> buffer);

    /// Why the data ended early, or nothing.
    const QString& damage() const { return m_damage; }

private:
    void noteDamage();
    void checkSize(qint64 unpacked, bool isRead) const;

    QFile& m_file;
    QString m_name;
    QByteArray m_packed;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    qint64 m_packedSize = 0;
    qint64 m_unpackedSize = 0;
    QString m_damage;
};

} // namespace nnscope
