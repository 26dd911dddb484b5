// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/timing.h"

#include "model/trace/trace.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct TimingWords {
    const char* key;
    const char* label;
    const char* note; ///< `%1` is the asynchronous backend.
};

const TimingWords& wordsFor(Timing timing)
{
    static constexpr TimingWords ByTiming[]{
        {"wall_clock", "", ""},
        {"queueing", "queueing", "%1 times are only the time to queue the work"},
        {"gpu_kernels", "kernels", "%1 times are kernel times on the GPU, not the time to queue the work"},
        {"without_gpu_wait", "less GPU wait",
         "Times of copies leave out the wait for the GPU, which belongs to the layers before them"},
        {"without_subgraph", "own time",
         "The time of a loop, a branch or a delegate's call leaves out the layers inside it, which have their own"},
    };
    return ByTiming[static_cast<std::size_t>(timing)];
}

} // namespace

const char* keyOf(Timing timing)
{
    return wordsFor(timing).key;
}

QString timingLabel(Timing timing)
{
    return QString::fromUtf8(wordsFor(timing).label);
}

QString timingNote(const Trace& trace, Timing timing)
{
    return QString::fromUtf8(wordsFor(timing).note).replace(u"%1"_s, trace.asynchronousBackends());
}

QString timingExplanation(const Trace& trace, Timing timing)
{
    if (timing == Timing::WallClock)
        return {};
    const QString advice = timing == Timing::Queueing ? trace.advice(Topic::WhereGpuTimesAre) : QString();
    return (timingNote(trace, timing) + u". "_s + advice).trimmed();
}

QString queuedSpansNote(const Trace& trace)
{
    return u"%1 spans are the time to queue the work, not the time on the GPU."_s.arg(trace.asynchronousBackends());
}

} // namespace nnscope
