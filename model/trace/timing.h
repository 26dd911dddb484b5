// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

namespace nnscope {

struct Trace;

/// What the time of a layer stands for.
enum class Timing {
    WallClock,
    Queueing, ///< On an asynchronous backend without kernel times: only the time to queue the work is known.
    GpuKernels, ///< The sum of its kernels on the GPU.
    WithoutGpuWait, ///< Wall clock, less the wait for the GPU.
    WithoutSubgraph, ///< Wall clock, less the layers that ran inside it.
};

/// Whether the layer's spans are only the time to queue its work, whatever its figures are.
inline bool isQueued(Timing timing)
{
    return timing == Timing::Queueing || timing == Timing::GpuKernels;
}

/// As JSON and CSV name it.
const char* keyOf(Timing timing);

/// In a word or two; in a clause without a full stop; and in sentences with advice. All are empty for wall-clock time.
QString timingLabel(Timing timing);
QString timingNote(const Trace& trace, Timing timing);
QString timingExplanation(const Trace& trace, Timing timing);

/// For wherever the spans of a layer that isQueued() are shown.
QString queuedSpansNote(const Trace& trace);

} // namespace nnscope
