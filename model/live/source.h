// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QHostAddress>
#include <QString>

namespace nnscope {

/// Where runtimes come from.
struct Source {
    enum Kind { Local, Ssh, Adb, Tcp };

    Kind kind = Local;
    QString address; ///< As typed: `[USER@]HOST[:PORT]`, `[SERIAL]` or `[ADDRESS:]PORT`.
    bool allUsers = false;
    QString package{}; ///< The debuggable Android package to run the relay as, if any.

    /// Throws Error if the address is not of its kind's form.
    void check() const;

    /// Such as `this machine` or `pi@board`.
    QString displayName() const;

    /// What the user should know before connecting; mostly empty.
    QString warning() const;

    bool operator==(const Source&) const = default;
};

struct SshAddress {
    QString destination; ///< With the user, if there is one.
    quint16 port = 0; ///< 0 leaves it to ssh's configuration.
};

struct TcpAddress {
    QHostAddress host;
    quint16 port = 0;
};

/// Both take an IPv6 address in brackets, and throw Error.
SshAddress parseSshAddress(const QString& text);
TcpAddress parseTcpAddress(const QString& text);

} // namespace nnscope
