// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/configuration.h"
#include "model/live/device.h"

/// Runs models on a device with its own tools, in every configuration, and keeps the runs in a folder.
namespace nnscope {

struct SweepPlan {
    /// Without `runs`, a ranking is believed from the first on, and given up at the second.
    static constexpr int FewestRuns = 5;
    static constexpr int MostRuns = 20;

    std::vector<Configuration> configurations;
    QString folder;
    LiveOptions live{};
    std::optional<int> runs{}; ///< Of each configuration. Unset: one if there is only one.
    int inferences = 30;
    int patienceSeconds = 120; ///< As for Device::run().
};

struct SweepListener : Device::Listener {
    /// Before each run. `most` may fall as configurations fail.
    std::function<void(int done, int most, const Configuration& next)> progress{};
};

struct SweepResult {
    QStringList folders; ///< Of the configurations that have come to a run or a failure.
    bool hasRuns = false;
    QStringList failures; ///< A sentence for each configuration that was given up.
    QString interruption; ///< Why it ended early, if it did.
};

/// Not for the GUI thread. Throws Error if it cannot begin, and then leaves no folder.
SweepResult runSweep(const SweepPlan& plan, const SweepListener& listener, const std::stop_token& stop);

} // namespace nnscope
