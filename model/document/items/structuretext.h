// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/document/items/structurenode.h"

/// The words and figures of the Structure tree.
namespace nnscope {

enum class StructureColumn { Name, Time, Start, End, Duration, Thread, Guid, Backend, Runs, Total, Details };
constexpr int StructureColumnCount = static_cast<int>(StructureColumn::Details) + 1;

QString structureText(const Statistics& statistics, StructureKey key, StructureColumn column);

} // namespace nnscope
