// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedside.h"
#include "model/analysis/compare/networkcomparison.h"

/// Rows for runs whose layers need not share a name. They put every layer in exactly one row, and leave its times open.
namespace nnscope {

/// The smallest groups of operators that both sides measure, then what is left over, by kind. Both sides run one graph.
/// A reshape or a conversion that serves an operator counts with it. Within one runtime, layers that have no place in
/// the model still match by name.
std::vector<LayerChange> rowsByOperator(const ComparedSide& before, const ComparedSide& after,
                                        const std::stop_token& stop = {});

/// Whether most of each side's layers that multiply come from a module that the other has too.
bool shareModules(const ComparedSide& before, const ComparedSide& after);

/// A row for each module, with the normalisations and activations after it that only one side runs by themselves. The
/// other layers go by family.
std::vector<LayerChange> rowsByModule(const ComparedSide& before, const ComparedSide& after);

/// A row for each operator family, then what is left over.
std::vector<LayerChange> rowsByFamily(const ComparedSide& before, const ComparedSide& after);

/// Makes one row of those whose layers only quantise or dequantise.
void gatherConversions(std::vector<LayerChange>& rows, const ComparedSide& before, const ComparedSide& after);

} // namespace nnscope
