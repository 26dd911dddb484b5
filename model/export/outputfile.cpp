// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/export/outputfile.h"

#include "model/trace/error.h"

#include <array>
#include <charconv>

using namespace Qt::StringLiterals;

namespace nnscope {

OutputFile::OutputFile(const QString& path)
    : m_file(path)
{
    if (!m_file.open(QIODevice::WriteOnly))
        fail();
}

void OutputFile::commit()
{
    flush();
    if (!m_file.commit())
        fail();
}

void OutputFile::appendNumber(std::int64_t number)
{
    std::array<char, 24> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    m_buffer.append(digits.data(), end - digits.data());
}

void OutputFile::flush()
{
    if (m_file.write(m_buffer) != m_buffer.size())
        fail();
    m_buffer.resize(0);
}

void OutputFile::fail() const
{
    throw Error(u"Cannot write %1: %2"_s.arg(m_file.fileName(), m_file.errorString()));
}

} // namespace nnscope
