// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/recordingstore.h"

#include "model/base/error.h"
#include "model/formats/companion/companionfile.h"
#include "model/live/commandlog.h"

#include <QDateTime>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace nnscope {

QString RecordingStore::defaultRoot()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/nnscope/recordings"_s;
}

QString RecordingStore::folder()
{
    if (m_folder)
        return m_folder->path();
    QDir().mkpath(m_root);
    auto folder = std::make_unique<QTemporaryDir>(m_root + u"/run-XXXXXX"_s);
    auto lock = folder->isValid() ? std::make_unique<QLockFile>(folder->filePath(u"lock"_s)) : nullptr;
    if (!lock || !lock->tryLock())
        throw Error(u"Cannot make a folder for recordings in %1: %2."_s.arg(
            m_root, lock ? u"it cannot be written to"_s : folder->errorString()));
    m_folder = std::move(folder);
    m_lock = std::move(lock);
    return m_folder->path();
}

QFileInfoList RecordingStore::abandoned() const
{
    QFileInfoList recordings;
    for (const QFileInfo& entry : QDir(m_root).entryInfoList({u"run-*"_s}, QDir::Dirs | QDir::NoSymLinks)) {
        const QDir folder(entry.filePath());
        QLockFile lock(folder.filePath(u"lock"_s));
        lock.setStaleLockTime(0); // Stale only if its process is gone.
        if (!lock.tryLock())
            continue;
        recordings += folder.entryInfoList({u"*.bin"_s}, QDir::Files);
        for (const QFileInfo& log : folder.entryInfoList({u"*.log"_s}, QDir::Files)) {
            if (!folder.exists(log.completeBaseName() + u".bin"_s))
                QFile::remove(log.filePath());
        }
        lock.unlock();
        QDir().rmdir(folder.path()); // Succeeds only if it is empty.
    }

    std::ranges::sort(recordings, std::greater(), [](const QFileInfo& file) { return file.lastModified(); });
    return recordings;
}

QString RecordingStore::adopt(const QString& path)
{
    const QString stem = folder() + u'/' + QFileInfo(path).completeBaseName();
    QString target = stem + u".bin"_s;
    for (int number = 2; QFile::exists(target); ++number)
        target = stem + u'-' + QString::number(number) + u".bin"_s;
    companion::moveRecording(path, target);
    QFile::rename(CommandLog::pathBeside(path), CommandLog::pathBeside(target));
    return target;
}

} // namespace nnscope
