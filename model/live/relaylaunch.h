// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/livetypes.h"

class QProcess;

/// How the relay is started: directly, or by a shell script that ssh or adb runs on the device.
///
/// The script uses one connection for everything, so that a password is asked for once. It prints MachineLine and the
/// output of `uname -m`, and reads the name and size of the build for that. For each folder that it tries and that
/// lacks the file, it prints CopyLine and reads the file. Then it prints StartLine and becomes the relay.
namespace nnscope::launch {

constexpr QByteArrayView MachineLine = "nnscope-machine ";
constexpr QByteArrayView CopyLine = "nnscope-copy";
constexpr QByteArrayView StartLine = "nnscope-start";

void configure(QProcess& process, const LiveOptions& options, quint64 viewer);

/// The relay for a device with this `uname -m`; empty if there is none.
QByteArray relayBuildFor(const QString& machine);

/// The line that answers MachineLine. Without a build, the script runs the device's own nnscope-relay.
QByteArray offerOf(const QByteArray& build);

/// What to do about a failure, from the tool's message and the step.
QString adviceFor(const Source& source, const LinkStatus& status);

/// How to get a relay for a device with this `uname -m`.
QString adviceWithoutRelayFor(const QString& machine);

/// Whether another attempt would only ask the user the same question again.
bool needsUser(const QString& message);

} // namespace nnscope::launch
