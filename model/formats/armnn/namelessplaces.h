// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/model.h"

#include <QStringList>

/// Places the layers whose names say nothing of the model, after those whose names do.
namespace nnscope::armnn {

/// By operator, whether a layer does its work.
std::vector<bool> operatorsWithLayers(const IdList<Layer>& layers, const ModelGraph& graph);

/// Where only one layer and one operator are left with the same family, weights and output. Returns a clause for each
/// layer whose weights no operator has.
QStringList placeByShape(IdList<Layer>& layers, const ModelGraph& graph);

/// The copies of the inputs and outputs, by their order. A network that is not the whole model has ends of its own.
void placeEnds(IdList<Layer>& layers, const ModelGraph& graph, bool isWholeModel);

} // namespace nnscope::armnn
