// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/files/unpacker.h"

#include "model/base/error.h"

#include <archive.h>
#include <archive_entry.h>

#define ZLIB_CONST
#include <zlib.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

// docs/formats.md states these. The ratio is what refuses quickly: captures pack to a tenth, and logs to a hundredth.
constexpr qint64 LargestUnpacked = qint64(64) << 30;
constexpr qint64 FreeUnpacked = qint64(256) << 20;
constexpr qint64 LargestRatio = 300;

constexpr qsizetype UnpackingBuffer = 1 << 16;
constexpr int GzipWindowBits = MAX_WBITS + 16;

} // namespace

Unpacker::Unpacker(QFile& file, QString name)
    : m_file(file)
    , m_name(std::move(name))
    , m_packed(UnpackingBuffer, 0)
    , m_archive(archive_read_new(), archive_read_free)
{
    if (m_file.peek(2) == "\x1f\x8b") {
        m_gzip = std::make_unique<z_stream>();
        m_inflated.resize(UnpackingBuffer);
    }
    if (!m_archive || (m_gzip && inflateInit2(m_gzip.get(), GzipWindowBits) != Z_OK))
        throw std::bad_alloc();
    for (const auto support :
         {archive_read_support_filter_xz, archive_read_support_filter_zstd, archive_read_support_format_zip_streamable,
          archive_read_support_format_tar, archive_read_support_format_raw, archive_read_support_format_empty})
        support(m_archive.get());
    // Otherwise it stops at a tar's end mark, short of the checksum around it.
    archive_read_set_options(m_archive.get(), "tar:read_concatenated_archives");
    const auto supply = [](archive*, void* self, const void** bytes) -> la_ssize_t {
        auto& unpacker = *static_cast<Unpacker*>(self);
        const QByteArrayView more = unpacker.isTooLarge() ? QByteArrayView()
            : unpacker.m_gzip                             ? unpacker.inflateFile()
                                                          : unpacker.readFile();
        *bytes = more.data();
        unpacker.m_isFileAtEnd = more.isEmpty();
        return more.size();
    };
    if (const int status = archive_read_open(m_archive.get(), this, nullptr, supply, nullptr); status < ARCHIVE_WARN)
        noteFailure(status);
}

Unpacker::~Unpacker()
{
    if (m_gzip)
        inflateEnd(m_gzip.get());
}

QByteArrayView Unpacker::readFile()
{
    const qint64 count = m_file.read(m_packed.data(), m_packed.size());
    if (count < 0 && m_file.error() != QFile::NoError)
        m_damage = u"%1 cannot be read: %2."_s.arg(m_name, m_file.errorString());
    m_packedSize += std::max<qint64>(count, 0);
    return {m_packed.constData(), std::max<qint64>(count, 0)};
}

QByteArrayView Unpacker::inflateFile()
{
    z_stream& stream = *m_gzip;
    stream.next_out = reinterpret_cast<Bytef*>(m_inflated.data());
    stream.avail_out = UnpackingBuffer;
    while (stream.avail_out > 0 && m_damage.isEmpty()) {
        if (stream.avail_in == 0) {
            const QByteArrayView more = readFile();
            stream.next_in = reinterpret_cast<const Bytef*>(more.data());
            stream.avail_in = static_cast<uInt>(more.size());
        }
        // Zeros may pad the file after its last member.
        if (!m_isInsideGzip && stream.avail_in > 0 && *stream.next_in == 0) {
            ++stream.next_in;
            --stream.avail_in;
            continue;
        }
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR) {
            if (m_isInsideGzip && stream.avail_out == UnpackingBuffer)
                m_truncation = u"truncated gzip input, which has no checksum to vouch for it"_s;
            break;
        }
        m_isInsideGzip = status == Z_OK;
        if (status == Z_STREAM_END)
            inflateReset(&stream);
        else if (status != Z_OK)
            m_damage = describeDamage(stream.msg);
    }
    m_inflatedSize += UnpackingBuffer - stream.avail_out;
    return {m_inflated.constData(), UnpackingBuffer - stream.avail_out};
}

std::optional<QString> Unpacker::next()
{
    // What is left of the last one counts towards the limits too.
    std::array<char, 1 << 14> rest{};
    while (archive_file_count(m_archive.get()) > 0 && read(rest) > 0) { }

    while (!m_hasEnded) {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(m_archive.get(), &entry);
        if (status == ARCHIVE_EOF) {
            m_hasEnded = true;
        } else if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            noteFailure(status);
        } else if (archive_entry_filetype(entry) == AE_IFREG) {
            requireSound(archive_entry_size(entry) > LargestUnpacked - m_unpackedSize);
            return QFile::decodeName(archive_entry_pathname(entry));
        }
    }
    // A zip's reader stops at its directory, short of the checksum of a gzip around it.
    while (m_gzip && !isTooLarge() && !inflateFile().isEmpty()) { }
    requireSound();
    return std::nullopt;
}

bool Unpacker::isArchive() const
{
    const int format = archive_format(m_archive.get()) & ARCHIVE_FORMAT_BASE_MASK;
    return format == ARCHIVE_FORMAT_TAR || format == ARCHIVE_FORMAT_ZIP;
}

bool Unpacker::isPacked() const
{
    return m_gzip || isArchive() || archive_filter_count(m_archive.get()) > 1;
}

std::size_t Unpacker::read(std::span<char> buffer)
{
    // A call that meets the cut drops all that it has read.
    constexpr std::size_t Piece = 8192;
    std::size_t filled = 0;
    while (filled < buffer.size() && !m_hasEnded) {
        const la_ssize_t count =
            archive_read_data(m_archive.get(), buffer.data() + filled, std::min(buffer.size() - filled, Piece));
        if (count < 0)
            noteFailure(static_cast<int>(count));
        if (count <= 0)
            break;
        filled += static_cast<std::size_t>(count);
    }
    m_unpackedSize += static_cast<qint64>(filled);
    requireSound();
    return filled;
}

QByteArray Unpacker::readRest()
{
    QByteArray rest;
    std::array<char, 1 << 14> piece{};
    while (const std::size_t size = read(piece))
        rest.append(piece.data(), static_cast<qsizetype>(size));
    return rest;
}

// A file is only cut short if its reader has asked for more than there is. A zip's wrong CRC comes as a warning.
void Unpacker::noteFailure(int status)
{
    m_hasEnded = true;
    const char* cause = archive_error_string(m_archive.get());
    if (!m_damage.isEmpty() || !m_truncation.isEmpty())
        return;
    if (m_isFileAtEnd && status != ARCHIVE_WARN)
        m_truncation = cause ? QString::fromLocal8Bit(cause).simplified() : u"it is cut short"_s;
    else
        m_damage = describeDamage(cause);
}

QString Unpacker::describeDamage(const char* cause) const
{
    return u"%1 is damaged, and cannot be unpacked (%2). Copy or pack it again."_s.arg(
        m_name, QString::fromLocal8Bit(cause ? cause : "no cause is given").simplified());
}

void Unpacker::requireSound(bool announcesTooMuch) const
{
    if (isPacked() && (announcesTooMuch || isTooLarge())) {
        throw LimitError(
            u"%1 unpacks to more than the limit, which is 64 GiB or, beyond 256 MiB, 300 times its packed size. "
            "If it is a real profile, unpack it first."_s.arg(m_name));
    }
    if (!m_damage.isEmpty())
        throw Error(m_damage);
}

bool Unpacker::isTooLarge() const
{
    // An archive's padding counts too, though it is in none of its files.
    const qint64 filtered = archive_filter_count(m_archive.get()) > 1 ? archive_filter_bytes(m_archive.get(), 0) : 0;
    const qint64 unpacked = std::max({m_unpackedSize, m_inflatedSize, filtered});
    return unpacked > m_packedSize && unpacked > std::clamp(LargestRatio * m_packedSize, FreeUnpacked, LargestUnpacked);
}

QString withoutPackingSuffix(const QString& path)
{
    for (const QLatin1StringView suffix : PackingSuffixes) {
        if (path.endsWith(suffix, Qt::CaseInsensitive))
            return path.chopped(suffix.size());
    }
    return path;
}

} // namespace nnscope
