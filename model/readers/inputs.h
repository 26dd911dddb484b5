// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/error.h"
#include "model/trace/trace.h"

#include <functional>
#include <stop_token>

namespace nnscope {

/// Called on the reading thread with the fraction done.
using ProgressHandler = std::function<void(double)>;

/// Reads a capture, a report, or one of each from the same run, to the end. `-` is standard input. The kind of each
/// file is told from its content. Throws Error. If stopped, it returns what it has.
TracePtr readInputs(const QStringList& paths, const std::stop_token& stop = {}, const ProgressHandler& progress = {});

} // namespace nnscope
