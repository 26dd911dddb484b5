// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/files/outputfile.h"

#include "model/base/error.h"
#include "model/files/userfiles.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <array>
#include <charconv>
#include <optional>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Opening these anew would lose the place in a redirected file, and fail for a socket.
std::optional<int> descriptorNamedBy(const QString& path)
{
    if (path == u"-" || path == u"/dev/stdout")
        return STDOUT_FILENO;
    if (path == u"/dev/stderr")
        return STDERR_FILENO;
    static const QRegularExpression numbered(uR"(^/(?:dev|proc/self)/fd/(\d{1,9})$)"_s);
    const QRegularExpressionMatch match = numbered.match(path);
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

bool isStream(const QString& path)
{
    const QFileInfo file(path);
    return descriptorNamedBy(path) || (file.exists() && !file.isFile() && !file.isDir());
}

} // namespace

qsizetype writeAll(QFileDevice& file, QByteArrayView bytes)
{
    // A short write has no cause. The next one does.
    qsizetype written = 0;
    for (qint64 size = 1; size > 0 && written < bytes.size(); written += std::max<qint64>(size, 0))
        size = file.write(bytes.data() + written, bytes.size() - written);
    return written;
}

void refuseStream(const QString& path)
{
    if (isStream(path))
        throw Error(u"The window writes files, and %1 is a pipe or a device. Choose another name."_s.arg(path));
}

OutputFile::OutputFile(const QString& path, Content content)
    : m_name(path == u"-" ? u"to standard output"_s : path)
    , m_replacement(path)
    , m_stream(path)
    , m_file(isStream(path) ? static_cast<QFileDevice&>(m_stream) : m_replacement)
{
    if (content == Export)
        refuseUsersFile(path);
    // Qt 6.4's commit() reports success although it could not write what was left in its buffer.
    constexpr QIODevice::OpenMode Mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    const std::optional<int> descriptor = descriptorNamedBy(path);
    if (!(descriptor ? m_stream.open(*descriptor, Mode) : m_file.open(Mode)))
        fail(m_file.errorString());
}

void OutputFile::sync()
{
    flush();
    // Over a network or under a quota, this is the first that is heard of a full disk.
    if (fsync(m_file.handle()) != 0 && errno != EINVAL)
        fail(qt_error_string(errno));
}

void OutputFile::commit()
{
    sync();
    if (m_replacement.isOpen() && !m_replacement.commit())
        fail(m_file.errorString());
}

void OutputFile::appendNumber(std::int64_t number)
{
    std::array<char, 24> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    m_buffer.append(digits.data(), end - digits.data());
}

void OutputFile::flush()
{
    if (writeAll(m_file, m_buffer) < m_buffer.size())
        fail(m_file.errorString());
    m_buffer.resize(0);
}

void OutputFile::fail(const QString& cause) const
{
    throw Error(u"Cannot write %1: %2."_s.arg(m_name, cause));
}

} // namespace nnscope
