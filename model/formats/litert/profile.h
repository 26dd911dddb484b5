// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <QString>

#include <optional>
#include <vector>

/// What `benchmark_model --enable_op_profiling=true` says, in each of its forms alike.
namespace nnscope::litert {

struct Row {
    QString type;
    QString name;
    std::int64_t calls = 1; ///< In one run.
    Tally tally; ///< Of its calls in the profiled runs.

    bool operator==(const Row&) const = default;
};

struct Table {
    Maybe<Index> subgraph = 0; ///< Absent for the steps inside a delegate.
    QString name;
    std::vector<Row> rows;
    Tally runs; ///< Of the sums of its rows. Empty where their number is unknown: each row is then of one mean run.
    QString lacks; ///< A clause that says what is missing from it. Empty for a whole one.
    bool statesOrder = false; ///< Its rows are surely as they ran.

    bool operator==(const Table&) const = default;
};

/// One start of the tool.
struct Benchmark {
    std::vector<Table> tables; ///< Of the regular runs.
    std::optional<Nanos> initialisation;
    std::optional<Nanos> wallClock; ///< Of the mean inference.
    std::optional<Nanos> medianWallClock;
    QString modelPath;
    QString threads;
};

/// Within what a Trace admits, whatever the input says.
Nanos nanosOf(double microseconds);

} // namespace nnscope::litert
