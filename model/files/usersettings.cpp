// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/files/usersettings.h"

#include <QFileInfo>
#include <QTemporaryFile>

namespace nnscope {

void changeSettings(const std::function<void(QSettings&)>& change)
{
    QSettings settings;
    // QSettings has QSaveFile's fault (see OutputFile), and takes no other writer. So the room is tried first.
    if (const QFileInfo stored(settings.fileName()); stored.exists()) {
        constexpr qint64 Growth = 16384;
        const QByteArray filler(stored.size() + Growth, ' ');
        QTemporaryFile trial(stored.filePath());
        if (!trial.open() || trial.write(filler) < filler.size() || !trial.flush())
            return;
    }
    change(settings);
}

void storeSetting(QAnyStringView key, const QVariant& value)
{
    changeSettings([&](QSettings& settings) { settings.setValue(key, value); });
}

} // namespace nnscope
