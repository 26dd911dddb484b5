// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/timing.h"

using namespace Qt::StringLiterals;

namespace nnscope {

QString timingLabel(Timing timing)
{
    switch (timing) {
    case Timing::Queueing:
        return u"queueing"_s;
    case Timing::GpuKernels:
        return u"kernels"_s;
    case Timing::WithoutGpuWait:
        return u"less GPU wait"_s;
    case Timing::WallClock:
        break;
    }
    return {};
}

QString timingExplanation(Timing timing)
{
    switch (timing) {
    case Timing::Queueing:
        return u"GpuAcc times are only the time to queue the work. A profiler report with GPU profiling on has the "
               "time that the GPU took."_s;
    case Timing::GpuKernels:
        return u"GpuAcc times are kernel times on the GPU, not the time to queue the work."_s;
    case Timing::WithoutGpuWait:
        return u"Times of copies leave out the wait for the GPU, which belongs to the layers before them."_s;
    case Timing::WallClock:
        break;
    }
    return {};
}

} // namespace nnscope
