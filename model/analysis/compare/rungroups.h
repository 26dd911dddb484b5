// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/pairing.h"

namespace nnscope {

/// The runs on each side are alike.
struct RunsOfModel {
    std::vector<Run> before;
    std::vector<Run> after;
    QString name; ///< As SetPair::name.
};

/// Sorts the runs of its measured sides, and adds those that fit nowhere to its lists. Throws Error if a side has no
/// complete inference.
std::vector<RunsOfModel> runsByModel(Pairing& pairing);

} // namespace nnscope
