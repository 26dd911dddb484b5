// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

#include <QByteArrayView>

#include <functional>

namespace nnscope {

/// Hears how many bytes of weights a parser has just stepped over.
using SkippedWeights = std::function<void(std::int64_t bytes)>;

/// Makes a Model of a whole file. It throws Error with the rest of a sentence that begins with the file's name.
using ModelParser = Model (*)(QByteArrayView bytes, const SkippedWeights& skipped);

/// A reader of a WholeFile, whose trace has a network without times for each of the model's graphs.
std::unique_ptr<Reader> openModel(const QString& path, ModelParser parse);

/// The trace that such a reader gives.
std::shared_ptr<Trace> traceOfModel(const ModelPtr& model);

/// Such as `CONV_2D 7 + RELU6`.
QString labelOfOperator(const ModelGraph& graph, OperatorId id);

} // namespace nnscope
