// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/report.h"

#include <string_view>

namespace nnscope::armnn {

/// The measurements of one event, as the file has them.
class Measurements {
public:
    static bool isKernelTimer(std::string_view name);

    /// Passes over those that are neither wall clock nor a kernel timer.
    void add(std::string_view name, Series values);

    bool hasDuration() const { return !m_durations.empty(); }
    bool hasStop() const { return !m_stops.empty(); }

    /// Gives the event those values that are certain to be what their names say.
    std::optional<Oddity> moveInto(Event& event);

private:
    struct NumberedKernel {
        std::uint64_t position = 0;
        KernelTimer timer;
    };

    bool undoShift();
    void keepFirstKernelValues();

    std::vector<NumberedKernel> m_kernels;
    Series m_durations;
    Series m_starts;
    Series m_stops;
};

/// Arm NN merges inferences by position. Where an event has not one value for each, only the first is certain, so
/// this drops the others. Returns the number of events that lost values.
std::int64_t dropUnalignedValues(Event& event, std::size_t inferences);

} // namespace nnscope::armnn
