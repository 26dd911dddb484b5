// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/note.h"

#include <QJsonObject>
#include <QString>

/// The file beside an input that holds what the input's format cannot. docs/companion.md has its format.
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

/// Of the first and the last of the file's first `size` bytes: a report may begin as another run's does.
/// Empty if it has no longer so many.
QString digestOfEnds(const QString& path, qint64 size);

/// The file as it is now. It has no path if it is a pipe or a device.
TraceOrigin originOf(const QString& path);
bool isUnchanged(const TraceOrigin& origin);

/// A line with its end.
QByteArray lineOf(const QJsonObject& object);
QJsonObject header();

/// These do the same to the companion file, if there is one. The first throws Error.
void moveRecording(const QString& from, const QString& to);
void removeRecording(const QString& path);

} // namespace nnscope::companion
