// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

namespace nnscope {

/// Prints every packet and message of a capture with its byte offset, one a line.
std::unique_ptr<Reader> openStreamDump(std::function<void(const QString&)> print);

} // namespace nnscope
