// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// What the relay is to run. No shell reads it.
struct DeviceCommand {
    QByteArrayList words; ///< The program and its arguments, as bytes, since they need not be text.
    QStringList libraries{}; ///< Folders to look in first.
    bool isInWorkFolder = false; ///< Otherwise it runs where a login begins, or on this machine where nnscope does.

    /// As it would be typed into a shell.
    QString text() const;
};

struct CommandEnd {
    int status = 0;
    int signal = 0; ///< That ended it, if one did.

    bool hasFailed() const { return status != 0 || signal != 0; }
};

} // namespace nnscope
