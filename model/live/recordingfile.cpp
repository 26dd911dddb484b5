// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/recordingfile.h"

#include "decoder/framing.h"
#include "model/base/error.h"
#include "model/files/descriptors.h"
#include "model/files/outputfile.h"
#include "model/formats/companion/companionfile.h"
#include "model/text/format.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString recordingPath(const RecordingTarget& target, QString name, int number)
{
    static const QRegularExpression unsafe(u"[^A-Za-z0-9_-]"_s);
    const QString suffix = number == 1 ? QString() : u'-' + QString::number(number);
    if (!target.file.isEmpty())
        return target.file + suffix;
    return target.folder + u'/' + name.replace(unsafe, u"_"_s) + suffix + u".bin"_s;
}

} // namespace

RecordingFile::RecordingFile(const RecordingTarget& target, const QString& name, int number)
    : m_limit(target.limit)
{
    requireSpareDescriptors(u"Cannot record "_s + printable(name));
    number = target.file.isEmpty() ? 1 : number;
    do {
        m_file.setFileName(recordingPath(target, name, number++));
    } while (!target.overwrite && (m_file.exists() || !companion::whyKept(path()).isEmpty()));
    if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered
                     | (target.overwrite ? QIODevice::Truncate : QIODevice::NewOnly)))
        throw Error(u"Cannot record to %1: %2."_s.arg(path(), m_file.errorString()));
}

void RecordingFile::append(std::string_view packets, decoder::ByteOrder order)
{
    const auto wholeWithin = [&](qint64 room) {
        return qint64(decoder::wholePacketBytes(packets.substr(0, std::size_t(room)), order));
    };
    const auto offered = qint64(packets.size());
    const qint64 allowed = offered <= m_limit - m_size ? offered : wholeWithin(m_limit - m_size);

    if (const qint64 written = writeAll(m_file, {packets.data(), allowed}); written < allowed) {
        const QString cause = m_file.errorString();
        m_size += wholeWithin(written);
        m_file.resize(m_size);
        throw Error(
            u"Recording to %1 has stopped: %2. The first %3 are kept, and everything after them is missing."_s.arg(
                path(), cause, formatBytes(m_size)));
    }
    m_size += allowed;
    if (allowed < offered)
        throw Error(
            u"Recording to %1 has stopped at its size limit of %2, and keeps what it has. --limit raises it."_s.arg(
                path(), formatBytes(m_limit)));
}

} // namespace nnscope
