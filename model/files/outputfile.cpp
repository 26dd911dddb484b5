// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/files/outputfile.h"

#include "model/base/error.h"

#include <array>
#include <charconv>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {

qsizetype writeAll(QFileDevice& file, QByteArrayView bytes)
{
    // A short write has no cause. The next one does.
    qsizetype written = 0;
    for (qint64 size = 1; size > 0 && written < bytes.size(); written += std::max<qint64>(size, 0))
        size = file.write(bytes.data() + written, bytes.size() - written);
    return written;
}

OutputFile::OutputFile(const QString& path)
    : m_file(path)
{
    // Qt 6.4's commit() reports success although it could not write what was left in its buffer.
    if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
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
    if (!m_file.commit())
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
    throw Error(u"Cannot write %1: %2."_s.arg(m_file.fileName(), cause));
}

} // namespace nnscope
