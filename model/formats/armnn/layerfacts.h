// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

/// What Arm NN's conventions say about a layer.
namespace nnscope::armnn {

/// States its names, scope and parts, whether it is a copy between backends, and its family if the name tells it.
void describeByName(Layer& layer);

/// States its kind, such as `Convolution2d`, and the operation and family that follow from that.
void describeByKind(Layer& layer, const QString& kind);

/// Whether a kernel of this layer is known by its name to run only in the first inference.
bool preparesWeights(const Layer& layer, const QString& kernel);

/// For TraceWriter::snapshot(): states the runtime, the backends' traits, and the role and timing of each layer.
void describeGraph(Trace& snapshot);

} // namespace nnscope::armnn
