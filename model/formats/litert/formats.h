// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

/// The operator profile of LiteRT's `benchmark_model`.
namespace nnscope::litert {

/// Console text, CSV and protobuf text, whole or in part, alone or in a log.
Format textFormat();

Format protoFormat();

} // namespace nnscope::litert
