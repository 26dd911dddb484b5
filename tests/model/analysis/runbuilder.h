// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparison.h"
#include "model/trace/tracewriter.h"

namespace nnscope::test {

struct PlannedLayer {
    QString name;
    double microseconds = 1000;
    QString backend = QStringLiteral("CpuAcc");
    QString kind{};
};

/// A network whose layers run one after another.
struct PlannedNetwork {
    std::vector<PlannedLayer> layers;
    int inferences = 10;
    double gapMicroseconds = 0; ///< After each layer.
    /// Scales a layer's time in an inference. Below 0, the execution is lost.
    std::function<double(int inference, std::size_t layer)> factor = [](int, std::size_t) { return 1.0; };
};

/// `count` layers of 1 ms, named `layer0` and so on.
PlannedNetwork evenNetwork(int count, const QString& backend = QStringLiteral("CpuAcc"));

/// `edit` adds what a plan cannot say.
StatisticsPtr runOf(const std::vector<PlannedNetwork>& networks, const std::function<void(TraceWriter&)>& edit = {});

Side sideOf(const std::vector<StatisticsPtr>& runs);
ComparisonPtr comparisonOf(const Side& before, const Side& after, const GateLimits& limits = {});

/// The first network after, with its partner.
NetworkComparison compareRuns(const StatisticsPtr& before, const StatisticsPtr& after, const GateLimits& limits = {});

} // namespace nnscope::test
