// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

/// The file beside a recording that holds what Arm NN's format cannot. docs/companion.md has its format.
namespace nnscope::companion {

constexpr QLatin1StringView FormatName("nnscope companion");
constexpr QLatin1StringView Suffix(".nnscope");
constexpr int Version = 1;

/// How much of the recording's beginning it vouches for. The first timestamps, which no two runs share, lie in there.
constexpr qint64 TiedBytes = 65536;

/// Empty if the recording is a pipe or a device.
QString pathFor(const QString& recording);

/// Of the recording's first bytes, in hexadecimal.
QString digestOf(const QByteArray& beginning);

/// These do the same to the companion file, if there is one. The first throws Error.
void moveRecording(const QString& from, const QString& to);
void removeRecording(const QString& path);

} // namespace nnscope::companion
