// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/livetypes.h"

#include <QCommandLineParser>

/// The options that name a source, and say what to record there.
namespace nnscope {

/// Those that `profile` has.
void addSourceOptions(QCommandLineParser& parser);

/// Those and the others that `nnscope` and `nnscope record` share.
void addLiveOptions(QCommandLineParser& parser);

/// Apply this before parsing: `--adb` may come without its value, which QCommandLineParser cannot express.
QStringList withExplicitSerial(QStringList arguments);

bool namesLiveSource(const QCommandLineParser& parser);

/// This machine unless another source is named. Throws UsageError.
LiveOptions deviceOptionsFrom(const QCommandLineParser& parser);
LiveOptions liveOptionsFrom(const QCommandLineParser& parser);

} // namespace nnscope
