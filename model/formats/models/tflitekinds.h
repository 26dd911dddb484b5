// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/layer.h"

/// The operators of the .tflite format, which LiteRT's profiles name too.
namespace nnscope::tflite {

/// Such as `CONV_2D` for 3, or `#300` for one that is newer than nnscope.
QString builtinKind(int code);

OperatorFamily familyOfKind(const QString& kind);

} // namespace nnscope::tflite
