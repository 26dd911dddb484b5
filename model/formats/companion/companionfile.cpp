// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/companion/companionfile.h"

#include "model/base/error.h"
#include "model/files/unpacker.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace nnscope::companion {

void ContentEnds::append(QByteArrayView bytes)
{
    size += bytes.size();
    first.append(bytes.first(std::min<qsizetype>(bytes.size(), TiedBytes - first.size())));
    const QByteArrayView end = bytes.last(std::min<qsizetype>(bytes.size(), TiedBytes));
    last.remove(0, std::max<qsizetype>(0, last.size() + end.size() - TiedBytes)).append(end);
}

QString ContentEnds::digest() const
{
    return digestOf(first + last);
}

QString pathFor(const QString& recording)
{
    const QFileInfo file(recording);
    if (recording.isEmpty() || (file.exists() && !file.isFile()))
        return {};
    return (file.exists() ? file.canonicalFilePath() : recording) + CompanionSuffix;
}

QString digestOf(const QByteArray& beginning)
{
    return QString::fromLatin1(QCryptographicHash::hash(beginning, QCryptographicHash::Sha256).toHex());
}

QString digestOfEnds(const QString& path, qint64 size)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || file.size() < size)
        return {};
    const qint64 each = std::min(size, TiedBytes);
    const QByteArray first = file.read(each);
    return file.seek(size - each) ? digestOf(first + file.read(each)) : QString();
}

TraceOrigin originOf(const QString& path)
{
    const QFileInfo file(path);
    if (!file.isFile())
        return {};
    return {file.canonicalFilePath(), file.size(), digestOfEnds(path, file.size())};
}

bool isUnchanged(const TraceOrigin& origin)
{
    return QFileInfo(origin.path).isFile() && digestOfEnds(origin.path, origin.size) == origin.digest;
}

QByteArray lineOf(const QJsonObject& object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
}

QJsonObject header()
{
    return {{u"format"_s, FormatName}, {u"version"_s, Version}};
}

QString whyKept(const QString& recording)
{
    QFile file(pathFor(recording));
    if (!file.exists() || file.size() == 0)
        return {};
    if (!file.open(QIODevice::ReadOnly) || QJsonDocument::fromJson(file.readLine(TiedBytes)).object() != header())
        return u"is not a companion file that this nnscope can read"_s;
    if (!noteLinesIn(file.fileName()).isEmpty())
        return u"holds notes"_s;
    for (const QLatin1StringView suffix : PackingSuffixes) {
        if (QFile::exists(recording + suffix))
            return u"belongs to "_s + recording + suffix;
    }
    return {};
}

QSet<QByteArray> noteLinesIn(const QString& companion)
{
    QSet<QByteArray> lines;
    QFile file(companion);
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly))
        return lines;
    for (QByteArray line; !(line = file.readLine()).isEmpty();) {
        if (line.contains(R"("note")") && QJsonDocument::fromJson(line)[u"type"] == u"note"_s)
            lines << line.trimmed();
    }
    return lines;
}

void setAside(const QString& companion)
{
    QString aside = companion + u".old"_s;
    for (int number = 2; QFile::exists(aside); ++number)
        aside = companion + u".old"_s + QString::number(number);
    if (QFile file(companion); !file.rename(aside))
        throw Error(u"%1 belongs to another run, and cannot be moved aside: %2."_s.arg(companion, file.errorString()));
}

void moveRecording(const QString& from, const QString& to)
{
    const auto move = [](const QString& path, const QString& target) {
        if (QFile file(path); !file.rename(target))
            throw Error(u"Cannot move %1 to %2: %3."_s.arg(path, target, file.errorString()));
    };
    const QString companion = pathFor(from);
    move(from, to);
    if (QFile::exists(companion)) {
        QFile::remove(pathFor(to));
        move(companion, pathFor(to));
    }
}

void removeRecording(const QString& path)
{
    if (const QString companion = pathFor(path); !companion.isEmpty())
        QFile::remove(companion);
    QFile::remove(path);
}

} // namespace nnscope::companion
