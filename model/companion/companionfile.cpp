// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/companion/companionfile.h"

#include "model/base/error.h"

#include <QCryptographicHash>
#include <QFileInfo>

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
