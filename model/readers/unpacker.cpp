// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/unpacker.h"

#include "model/base/error.h"

#include <archive.h>
#include <archive_entry.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

// docs/formats.md states these. The ratio is what refuses quickly: captures pack to a tenth, and logs to a hundredth.
constexpr qint64 LargestUnpacked = qint64(64) << 30;
constexpr qint64 FreeUnpacked = qint64(256) << 20;
constexpr qint64 LargestRatio = 300;

} // namespace

Unpacker::Unpacker(QFile& file, QString name)
    : m_file(file)
    , m_name(std::move(name))
    , m_packed(1 << 16, 0)
    , m_archive(archive_read_new(), archive_read_free)
{
    if (!m_archive)
        throw std::bad_alloc();
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_xz, archive_read_support_filter_zstd,
          archive_read_support_format_zip_streamable, archive_read_support_format_tar, archive_read_support_format_raw,
          archive_read_support_format_empty})
        support(m_archive.get());
    const auto readPacked = [](archive* reader, void* self, const void** bytes) -> la_ssize_t {
        auto& unpacker = *static_cast<Unpacker*>(self);
        const qint64 count = unpacker.m_file.read(unpacker.m_packed.data(), unpacker.m_packed.size());
        if (count < 0 && unpacker.m_file.error() != QFile::NoError) {
            archive_set_error(reader, EIO, "%s", qUtf8Printable(unpacker.m_file.errorString()));
            return -1;
        }
        *bytes = unpacker.m_packed.constData();
        unpacker.m_packedSize += std::max<qint64>(count, 0);
        return std::max<qint64>(count, 0);
    };
    if (archive_read_open(m_archive.get(), this, nullptr, readPacked, nullptr) < ARCHIVE_WARN)
        noteDamage();
}

std::optional<QString> Unpacker::next()
{
    // What is left of the last one counts towards the limits too.
    std::array<char, 1 << 14> rest{};
    while (archive_file_count(m_archive.get()) > 0 && read(rest) > 0) { }

    while (m_damage.isEmpty()) {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(m_archive.get(), &entry);
        if (status == ARCHIVE_EOF)
            break;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            noteDamage();
        } else if (archive_entry_filetype(entry) == AE_IFREG) {
            checkSize(std::min<qint64>(archive_entry_size(entry), LargestUnpacked + 1) + m_unpackedSize, false);
            return QFile::decodeName(archive_entry_pathname(entry));
        }
    }
    return std::nullopt;
}

bool Unpacker::isArchive() const
{
    const int format = archive_format(m_archive.get()) & ARCHIVE_FORMAT_BASE_MASK;
    return format == ARCHIVE_FORMAT_TAR || format == ARCHIVE_FORMAT_ZIP;
}

bool Unpacker::isPacked() const
{
    return isArchive() || archive_filter_count(m_archive.get()) > 1;
}

std::size_t Unpacker::read(std::span<char> buffer)
{
    // A call that meets damage drops all that it has read.
    constexpr std::size_t Piece = 8192;
    std::size_t filled = 0;
    while (filled < buffer.size() && m_damage.isEmpty()) {
        const la_ssize_t count =
            archive_read_data(m_archive.get(), buffer.data() + filled, std::min(buffer.size() - filled, Piece));
        if (count < 0)
            noteDamage();
        if (count <= 0)
            break;
        filled += static_cast<std::size_t>(count);
    }
    m_unpackedSize += static_cast<qint64>(filled);
    checkSize(m_unpackedSize, true);
    return filled;
}

void Unpacker::noteDamage()
{
    const char* cause = archive_error_string(m_archive.get());
    m_damage = cause ? QString::fromLocal8Bit(cause) : u"it is damaged"_s;
}

void Unpacker::checkSize(qint64 unpacked, bool isRead) const
{
    if (isPacked()
        && (unpacked > LargestUnpacked || (isRead && unpacked > std::max(FreeUnpacked, LargestRatio * m_packedSize)))) {
        throw LimitError(
            u"%1 unpacks to more than the limit, which is 64 GiB or, beyond 256 MiB, 300 times its packed size. "
            "If it is a real profile, unpack it first."_s.arg(m_name));
    }
}

} // namespace nnscope
