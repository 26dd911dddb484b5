// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/files/userfiles.h"
#include "model/trace/note.h"

#include <QJsonObject>
#include <QSet>
#include <QString>

/// The file beside an input that holds what the input's format cannot. docs/formats.md has its format.
namespace nnscope::companion {

constexpr QLatin1StringView FormatName("nnscope companion");
constexpr int Version = 1;

/// How much of the recording's beginning it vouches for. The first timestamps, which no two runs share, lie in there.
constexpr qint64 TiedBytes = 65536;

/// What ties a companion file to bytes that are read only once, such as those of a packed file.
struct ContentEnds {
    QByteArray first; ///< Each has TiedBytes, or else all there is.
    QByteArray last;
    qint64 size = 0;
    bool isWhole = false; ///< Until then, only `first` is final.

    void append(QByteArrayView bytes);
    /// As digestOfEnds() gives it for a file with this content.
    QString digest() const;
};

/// The companion file that an input had before it was packed.
struct Packed {
    QString name;
    QByteArray text;
    ContentEnds input;
};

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

/// Why a new recording at this path must leave the companion file there alone, as the rest of a sentence that begins
/// with that file's name. Empty if there is none, or if it only has the samples of a recording that is gone.
QString whyKept(const QString& recording);

/// The lines of a companion file that hold notes.
QSet<QByteArray> noteLinesIn(const QString& companion);

/// Renames it to end in `.old`. Throws Error.
void setAside(const QString& companion);

/// These do the same to the companion file, if there is one. The first throws Error.
void moveRecording(const QString& from, const QString& to);
void removeRecording(const QString& path);

} // namespace nnscope::companion
