// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/findings.h"

namespace nnscope {

/// A place to look, in one line of plain text.
struct Lead {
    QString subject; ///< Its layers, or else what sort of finding it is.
    QString text;
    std::vector<LayerId> layers{}; ///< The most important first.
    Maybe<Index> finding{};
};

/// The first few for a network: its findings, and where those leave room, the layer with the most time and those with
/// the most to win. It says nothing of layers whose times are not their own.
std::vector<Lead> leadsOf(const Statistics& statistics, NetworkId network, const std::vector<Finding>& findings);

} // namespace nnscope
