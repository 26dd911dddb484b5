// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/runset.h"
#include "model/analysis/compare/side.h"

namespace nnscope {

/// The runs of one model on each side.
struct SetPair {
    RunSetPtr before;
    RunSetPtr after;
    QString name{}; ///< Such as `detector-*`. Empty for the only pair.
};

/// Two sides, measured alike, with their runs sorted by model. It never changes, so any thread may read it.
struct Pairing {
    Side before;
    Side after;
    std::vector<SetPair> pairs{}; ///< At least one.
    QStringList unused{}; ///< Each of these lists has sentences, ready to show.
    QStringList unaccounted{}; ///< Runs that are lost, or that are unlike the others.
    QStringList warnings{};
    QString modelRefusal{}; ///< Why the model of one side is not lent to the other.
};

using PairingPtr = std::shared_ptr<const Pairing>;

/// `model` may be null. Throws Error if a side has no complete inference, or if no pair ran that model. Null if
/// stopped.
PairingPtr pairSides(const Side& before, const Side& after, const Coverage& coverage, const ModelPtr& model = {},
                     const std::stop_token& stop = {}, const RunProgress& progress = {});

} // namespace nnscope
