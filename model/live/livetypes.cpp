// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/livetypes.h"

using namespace Qt::StringLiterals;

namespace nnscope {

QString CounterChoice::warning() const
{
    if (!all && chosen.isEmpty())
        return {};
    return u"Sampling Arm NN's counters can abort a busy application: the runtime does not survive a sample that falls "
           "due while its buffers are full. The timeline and the device's samples need no counters."_s;
}

} // namespace nnscope
