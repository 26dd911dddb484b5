// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/livetypes.h"

#include <QCommandLineParser>

/// The options that `nnscope` and `nnscope record` share.
namespace nnscope {

void addLiveOptions(QCommandLineParser& parser);

/// Apply this before parsing: `--adb` may come without its value, which QCommandLineParser cannot express.
QStringList withExplicitSerial(QStringList arguments);

bool namesLiveSource(const QCommandLineParser& parser);

/// This machine unless another source is named. Throws UsageError.
LiveOptions liveOptionsFrom(const QCommandLineParser& parser);

} // namespace nnscope
