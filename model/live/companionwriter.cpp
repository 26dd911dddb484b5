// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/companionwriter.h"

#include "model/base/error.h"
#include "model/files/outputfile.h"
#include "model/formats/companion/companionfile.h"

#include <QFile>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace nnscope {

CompanionWriter::CompanionWriter(const QString& recording)
    : m_path(companion::pathFor(recording))
{
    if (m_path.isEmpty())
        return;
    QFile::remove(m_path);
    writeLine(companion::header());
}

void CompanionWriter::noteRecorded(std::string_view bytes)
{
    m_recorded += std::ssize(bytes);
    if (m_tied == companion::TiedBytes)
        return;
    m_beginning.append(bytes.data(), std::min<qsizetype>(std::ssize(bytes), companion::TiedBytes - m_beginning.size()));
    // A recording may end at any moment, so it is tied again and again as its beginning arrives.
    if (m_beginning.size() < std::min(m_tied + m_tied / 8 + 1, companion::TiedBytes))
        return;
    m_tied = m_beginning.size();
    writeLine({{u"type"_s, u"recording"_s}, {u"bytes"_s, m_tied}, {u"sha256"_s, companion::digestOf(m_beginning)}});
}

void CompanionWriter::addGap(const Problem& problem, const relay::GapSize& size)
{
    QJsonObject line{{u"type"_s, u"gap"_s},
                     {u"kind"_s, keyOf(problem.kind)},
                     {u"offset"_s, m_recorded},
                     {u"message"_s, problem.message}};
    if (size.packets > 0) {
        line[u"packets"] = qint64(size.packets);
        line[u"bytes"] = qint64(size.bytes);
    }
    writeLine(line);
}

void CompanionWriter::addSample(std::string_view payload, bool onRawClock)
{
    QByteArrayList lines = QByteArray(payload.data(), std::ssize(payload)).split('\n');
    const qint64 time = lines.takeFirst().split(' ').value(onRawClock ? 1 : 0).toLongLong();
    QJsonArray values;
    for (const QByteArray& line : std::as_const(lines)) {
        const QByteArrayList fields = line.split(' ');
        const std::pair key(fields.first(), fields.mid(2).join(' '));
        if (!m_tracks.contains(key)) {
            const auto id = int(m_tracks.size());
            m_tracks.insert(key, id);
            writeLine({{u"type"_s, u"track"_s},
                       {u"id"_s, id},
                       {u"quantity"_s, QString::fromUtf8(key.first)},
                       {u"part"_s, QString::fromUtf8(key.second)}});
        }
        const int id = m_tracks.value(key);
        while (values.size() <= id)
            values.append(QJsonValue());
        values[id] = fields.value(1).toLongLong();
    }
    writeLine({{u"type"_s, u"sample"_s}, {u"time"_s, time}, {u"values"_s, values}});
}

void CompanionWriter::writeLine(const QJsonObject& line)
{
    if (m_path.isEmpty())
        return;
    const QByteArray text = companion::lineOf(line);
    QFile file(m_path);
    // It is not made anew once its recording has been discarded.
    const QIODevice::OpenMode mode = m_size == 0 ? QIODevice::NewOnly : QIODevice::Append | QIODevice::ExistingOnly;
    if (!file.open(mode | QIODevice::Unbuffered) || writeAll(file, text) < text.size())
        throw Error(u"Cannot write %1: %2."_s.arg(m_path, file.errorString()));
    // The window may have added notes in between.
    m_size = file.size();
}

} // namespace nnscope
