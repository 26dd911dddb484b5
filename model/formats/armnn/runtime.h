// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

/// Arm NN itself: its releases and its backends.
namespace nnscope::armnn {

QString name();
Runtime runtime();

/// Such as `Arm NN 23.08` for a stream's `Armnn 33.0` or a log's `v33.0.0`. From 20.05 on, those are the library's ABI
/// version, which few users know.
QString releaseName(const QString& version);

Backend backendNamed(const QString& name);

} // namespace nnscope::armnn
