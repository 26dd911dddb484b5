// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/measurements.h"

#include "model/formats/scanning.h"

#include <algorithm>
#include <cstdlib>

namespace nnscope::armnn {

namespace {

constexpr std::string_view GpuTimer = "OpenClKernelTimer/";
constexpr std::string_view NeonTimer = "NeonKernelTimer/";

/// Whether stop - start is the duration, from entry `from` on.
bool instantsAgree(const Series& durations, const Series& starts, const Series& stops, std::size_t from)
{
    // Instants are printed from doubles, which lose their last digits on a machine that has been up for long.
    constexpr std::int64_t Rounding = 100;
    if (starts.size() != durations.size() || stops.size() != durations.size())
        return false;
    Series::Cursor duration(durations), start(starts), stop(stops);
    for (std::size_t k = 0; k < durations.size(); ++k) {
        const std::int64_t error = stop.next() - start.next() - duration.next();
        if (k >= from && std::abs(error) > Rounding)
            return false;
    }
    return true;
}

void keepFirstValue(Series& series)
{
    if (series.size() > 1)
        series = Series{series.front()};
}

Series withFirstValueOf(const Series& first, const Series& rest)
{
    Series result{first.front()};
    Series::Cursor cursor(rest);
    for (cursor.next(); !cursor.atEnd();)
        result.append(cursor.next());
    return result;
}

} // namespace

bool Measurements::isKernelTimer(std::string_view name)
{
    return name.starts_with(GpuTimer) || name.starts_with(NeonTimer);
}

void Measurements::add(std::string_view name, Series values)
{
    if (name == "Wall clock time") {
        m_durations = std::move(values);
    } else if (name == "Wall clock time (Start)") {
        m_starts = std::move(values);
    } else if (name == "Wall clock time (Stop)") {
        m_stops = std::move(values);
    } else if (isKernelTimer(name)) {
        const bool onGpu = name.starts_with(GpuTimer);
        name.remove_prefix(onGpu ? GpuTimer.size() : NeonTimer.size());
        std::uint64_t position = 0;
        if (const std::size_t colon = name.find(": "); colon != std::string_view::npos) {
            position = wholeNumber(name.substr(0, colon)).value_or(0);
            name.remove_prefix(colon + 2);
        }
        m_kernels.push_back({position, {std::string(withoutTrailingBlanks(name)), onGpu, std::move(values)}});
    }
}

std::optional<Oddity> Measurements::moveInto(Event& event)
{
    std::stable_sort(m_kernels.begin(), m_kernels.end(),
                     [](const NumberedKernel& a, const NumberedKernel& b) { return a.position < b.position; });

    std::optional<Oddity> oddity;
    const bool stopsEndEarly = hasStop() && !m_kernels.empty()
        && m_stops.size() < std::max(m_durations.size(), m_kernels.front().timer.durations.size());
    if (stopsEndEarly) {
        oddity = undoShift() ? Oddity::ShiftedArrays : Oddity::UnequalArrays;
        if (oddity == Oddity::UnequalArrays) {
            for (Series* series : {&m_durations, &m_starts, &m_stops})
                keepFirstValue(*series);
        }
        keepFirstKernelValues();
    } else if (hasStop() && (m_stops.size() != m_durations.size() || m_starts.size() != m_durations.size())) {
        oddity = Oddity::UnequalArrays;
    } else {
        for (NumberedKernel& kernel : m_kernels) {
            if (kernel.timer.durations.size() != m_durations.size()) {
                keepFirstValue(kernel.timer.durations);
                oddity = Oddity::UnequalArrays;
            }
        }
    }

    if (instantsAgree(m_durations, m_starts, m_stops, 0))
        event.starts = std::move(m_starts);
    event.durations = std::move(m_durations);
    for (NumberedKernel& kernel : m_kernels)
        event.kernels.push_back(std::move(kernel.timer));
    return oddity;
}

// Where later inferences run fewer kernels than the first, 20.08 files their values from the front, so that their
// duration, start and stop land in the last three arrays that are full.
bool Measurements::undoShift()
{
    std::vector<const Series*> arrays;
    arrays.reserve(m_kernels.size() + 3);
    for (const NumberedKernel& kernel : m_kernels)
        arrays.push_back(&kernel.timer.durations);
    arrays.insert(arrays.end(), {&m_durations, &m_starts, &m_stops});

    const std::size_t inferences = arrays.front()->size();
    const auto shortOnes =
        std::find_if(arrays.begin(), arrays.end(), [&](const Series* array) { return array->size() != inferences; });
    if (shortOnes - arrays.begin() < 3
        || !std::all_of(shortOnes, arrays.end(), [](const Series* array) { return array->size() == 1; })
        || !instantsAgree(*shortOnes[-3], *shortOnes[-2], *shortOnes[-1], 1))
        return false;

    // Back to front, because each may be the source of those after it.
    m_stops = withFirstValueOf(m_stops, *shortOnes[-1]);
    m_starts = withFirstValueOf(m_starts, *shortOnes[-2]);
    m_durations = withFirstValueOf(m_durations, *shortOnes[-3]);
    return true;
}

void Measurements::keepFirstKernelValues()
{
    for (NumberedKernel& kernel : m_kernels)
        keepFirstValue(kernel.timer.durations);
}

std::int64_t dropUnalignedValues(Event& event, std::size_t inferences)
{
    std::int64_t count = 0;
    if (event.durations.size() != inferences) {
        keepFirstValue(event.durations);
        keepFirstValue(event.starts);
        for (KernelTimer& kernel : event.kernels)
            keepFirstValue(kernel.durations);
        ++count;
    }
    for (Event& child : event.children)
        count += dropUnalignedValues(child, inferences);
    return count;
}

} // namespace nnscope::armnn
