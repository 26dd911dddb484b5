// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/companion/companionfile.h"

#include "model/base/error.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace nnscope::companion {

QString pathFor(const QString& recording)
{
    const QFileInfo file(recording);
    if (recording.isEmpty() || (file.exists() && !file.isFile()))
        return {};
    return (file.exists() ? file.canonicalFilePath() : recording) + Suffix;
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
