// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

/// LiteRT itself, formerly TensorFlow Lite.
namespace nnscope::litert {

/// The backend of the operators that no delegate took is called as the runtime is.
inline const QString Name = QStringLiteral("LiteRT");

/// The key of a label that a layer has if it ran more than once in an inference.
inline const QString CallsLabel = QStringLiteral("Executions per inference");

Runtime runtime();

QString howToProfile();

} // namespace nnscope::litert
