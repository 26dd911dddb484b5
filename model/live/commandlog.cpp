// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/commandlog.h"

#include "model/files/outputfile.h"
#include "model/formats/companion/companionfile.h"
#include "model/formats/formats.h"
#include "model/text/format.h"

#include <QFileInfo>

#include <cstring>

using namespace Qt::StringLiterals;

namespace nnscope {

QString CommandLog::pathBeside(const QString& recording)
{
    const QString suffix = QFileInfo(recording).suffix();
    if (companion::pathFor(recording).isEmpty())
        return {};
    return (suffix.isEmpty() || suffix == u"log" ? recording : recording.chopped(suffix.size() + 1)) + u".log"_s;
}

CommandLog::CommandLog(const QString& path, qint64 limit)
    : m_file(path)
    , m_limit(limit)
{
}

void CommandLog::append(const QByteArray& output)
{
    constexpr qsizetype KeptBytes = 16 << 10;
    m_tail = (m_tail + output).right(KeptBytes);
    if (path().isEmpty() || !m_loss.isEmpty())
        return;
    if (m_file.pos() + output.size() > m_limit)
        m_loss = u"%1 has reached its size limit of %2, and lacks the rest."_s.arg(path(), formatBytes(m_limit));
    else if ((!hasFile() && !m_file.open(QIODevice::NewOnly | QIODevice::Unbuffered))
             || writeAll(m_file, output) < output.size())
        m_loss = u"Cannot write %1: %2."_s.arg(path(), m_file.errorString());
}

QString CommandLog::describeFailure(const QString& program, const CommandEnd& end) const
{
    constexpr qsizetype LongestLine = 400;
    const QString how = end.signal != 0 ? u"%1 was ended by signal %2 (%3)."_s.arg(
                            program, QString::number(end.signal), QString::fromLocal8Bit(strsignal(end.signal)))
                                        : u"%1 exited with status %2."_s.arg(program, QString::number(end.status));
    const QString tail = QString::fromUtf8(m_tail).trimmed();
    if (const QString words = failureIn(tail, true); !words.isEmpty())
        return how + u" It said: "_s + words;
    const QString last = printable(cutShort(tail.section(u'\n', -1).simplified(), LongestLine));
    return how + (last.isEmpty() ? u" It printed nothing."_s : u" Its last line: “%1”"_s.arg(last));
}

} // namespace nnscope
