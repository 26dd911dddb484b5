// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/readers/reader.h"

#include <QByteArrayView>

namespace nnscope::tflite {

Format modelFormat();

/// A ModelParser.
Model parseModel(QByteArrayView bytes);

} // namespace nnscope::tflite
