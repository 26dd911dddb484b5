// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/selection.h"

#include <compare>

/// The shape of the Structure tree, apart from Qt's way of asking for its rows.
namespace nnscope {

/// Names a row among its siblings, which are always in rising order of their keys.
struct StructureKey {
    enum Kind : std::uint8_t {
        Root,
        Network,
        Inferences, ///< The folder of a network's. `number` is that network.
        Layer,
        LooseWorkloads, ///< The folder of those without a layer.
        Workload,
        Others, ///< The folder of Trace::others.
        Execution, ///< `number` is its place among its workload's executions, by arrival.
        Inference, ///< `number` is Inference::number.
        Other,
        ExecutionPage, ///< `number` is that of the page.
        InferencePage,
        OtherPage,
        Unfinished, ///< An execution without an end. `number` is its place among its workload's.
    };

    Kind kind = Root;
    Index number = 0; ///< The Index of a network, layer, workload or other entity.
    Maybe<Index> owner{}; ///< The workload of an execution, the network of an inference, or that of a page of them.

    auto operator<=>(const StructureKey&) const = default; // NOLINT(modernize-use-nullptr)
};

/// A tree view lays out every row that is unfolded, so a long list goes on in pages after its first rows.
constexpr Index RowsBeforePages = 100;
constexpr Index RowsPerPage = 1000;

std::vector<StructureKey> childKeys(const Trace& trace, StructureKey parent);
bool hasChildKeys(const Trace& trace, StructureKey parent);

/// From the top down to the narrowest thing selected.
std::vector<StructureKey> pathTo(const Trace& trace, const Selected& selected);
Selected selectionOf(const Trace& trace, StructureKey key);
/// What the key of an execution, or of an unfinished one, stands for.
ExecutionId executionOfKey(const Trace& trace, StructureKey key);
const UnfinishedSpan* unfinishedOfKey(const Trace& trace, StructureKey key);

/// The first position on the page, and the one after its last.
std::pair<Index, Index> pageBounds(const Trace& trace, StructureKey page);

} // namespace nnscope
