// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/selection.h"

#include <compare>

/// The shape and the text of the Structure tree, apart from Qt's way of asking for them.
namespace nnscope {

/// Names a row among its siblings, which are always in rising order of their keys.
struct StructureKey {
    enum Kind : std::uint8_t {
        Root,
        Network,
        Layer,
        LooseWorkloads, ///< The folder of those without a layer.
        Workload,
        Others, ///< The folder of Trace::others.
        Execution, ///< `number` is its place among its workload's executions, by arrival.
        Other,
        ExecutionPage, ///< `number` is that of the page.
        OtherPage,
    };

    Kind kind = Root;
    Index number = 0; ///< The Index of a network, layer, workload or other entity.
    Index workload = NoIndex; ///< Of an execution or a page of them.

    auto operator<=>(const StructureKey&) const = default; // NOLINT(modernize-use-nullptr)
};

/// A tree view lays out every row that is unfolded, so a long list goes on in pages after its first rows.
constexpr Index RowsBeforePages = 100;
constexpr Index RowsPerPage = 1000;

enum class StructureColumn { Name, Backend, Time, Runs, Total, Start, Details };
constexpr int StructureColumnCount = static_cast<int>(StructureColumn::Details) + 1;

std::vector<StructureKey> childKeys(const Trace& trace, StructureKey parent);
bool hasChildKeys(const Trace& trace, StructureKey parent);

/// From the top down to the narrowest thing selected.
std::vector<StructureKey> pathTo(const Trace& trace, const Selected& selected);
Selected selectionOf(const Trace& trace, StructureKey key);
QString structureText(const Trace& trace, StructureKey key, StructureColumn column);

} // namespace nnscope
