// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/tool.h"

/// How to have Arm NN run a model and stream its profile.
namespace nnscope::armnn {

Tool executeNetworkTool();

inline const QString OutOfBuffers = QStringLiteral("No free buffers left");
inline const QString DelegateLibrary = QStringLiteral("libarmnnDelegate.so");

/// For LiteRT's external delegate. Without a backend it takes the fastest on the CPU.
QString delegateOptions(const ToolJob& job, const QString& backend);

/// As Tool::whyNoStream, for a command line with those options.
QString whyDelegateHasNoStream(const QString& commandLine);

/// The same for a command that is none of the tools.
QString whyApplicationHasNoStream();

/// As a run names them.
QStringList ownBackends();

} // namespace nnscope::armnn
