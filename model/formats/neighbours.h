// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

#include <optional>

namespace nnscope {

struct Neighbour {
    QString path;
    QString adds;
    bool isNamedInLog = false;
};

/// False for a log that has only an application's own words. A large one is not read to find out.
bool mayHoldProfile(const QString& path);

/// A file that the run's open ones lack: one of the same stem, or a model that a log names or that lies beside them.
std::optional<Neighbour> neighbourOf(const QStringList& paths, const QString& modelSuffix);

} // namespace nnscope
