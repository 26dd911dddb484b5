// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QFileInfo>
#include <QLockFile>
#include <QTemporaryDir>

#include <memory>

namespace nnscope {

/// Where a window's recordings lie until they are saved or closed: a private folder, locked while its process lives
/// and removed at its end. A folder without a living owner is therefore what a crash has left.
class RecordingStore {
public:
    /// In the user's data folder.
    static QString defaultRoot();

    /// Makes it on first use. Throws Error.
    QString folder();

    /// The recordings that crashes left, newest first. They stay until the user has decided.
    QFileInfoList abandoned() const;

    /// Moves an abandoned recording into folder(), and returns its new path. Throws Error.
    QString adopt(const QString& path);

private:
    QString m_root = defaultRoot();
    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace nnscope
