// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <QString>

namespace nnscope {

struct Trace;

/// What a user may need advice on.
enum class Topic {
    GetLayers,
    GetTimeline,
    GetGpuTimes,
    WhereGpuTimesAre, ///< Shorter, for a note beside the figures.
    LeaveReferenceBackend,
    GetSteadyTimes,
    GetOperatorTimes, ///< From a backend that reports none.
    AvoidFallback, ///< The layer is one on the backend that was wanted, if there is any.
    DelegateMore,
    AvoidCopies, ///< The layer is the costliest of them.
    SpeedUpPreparing, ///< What an inference does outside its WorkloadPhase.
    SpeedUpLayer,
    SpeedUpLoad,
};

/// The program that ran the network. Its readers define it, and with it all advice that names its options.
struct Runtime {
    QString name;

    /// Sentences, or nothing where the general advice will do. `layer` is the one concerned, or NoIndex.
    QString (*advise)(Topic topic, const Trace& trace, Index layer) = nullptr;
};

} // namespace nnscope
