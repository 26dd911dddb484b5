// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/onnxruntime/nesting.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace nnscope::onnxruntime {

namespace {

// A start and a length are each cut to whole microseconds, so an event can seem to end before one inside it.
constexpr Nanos Rounding = 1000;

/// `outer` ended later.
bool encloses(const Event& outer, const Event& inner)
{
    if (inner.sort == Event::Run || outer.span.begin > inner.span.begin || outer.span.end + Rounding < inner.span.end)
        return false;
    // What took no time may as well have come just before.
    return outer.sort != inner.sort || outer.span.begin < inner.span.begin || inner.span.length() > 0;
}

} // namespace

std::vector<Index> nestEvents(std::vector<Event>& events, std::size_t threads)
{
    constexpr std::size_t Deepest = 100;
    std::vector<Index> order(events.size());
    std::iota(order.begin(), order.end(), 0);
    // The runtime writes events as they end. A tool that has sorted them has put each before those inside it.
    const bool isSorted = std::ranges::is_sorted(events, {}, [](const Event& event) { return event.span.begin; });
    if (isSorted) {
        std::ranges::stable_sort(order, {}, [&](Index id) {
            return std::tuple(events[id].span.begin, -events[id].span.end, events[id].sort);
        });
    } else {
        std::ranges::reverse(order);
    }

    std::vector<std::vector<Index>> open(threads);
    for (const Index id : order) {
        Event& event = events[id];
        if (event.sort != Event::Run && event.sort != Event::Pass && event.sort != Event::Node)
            continue;
        std::vector<Index>& stack = open[event.thread];
        // In a sorted file, this one may begin just as the one before ends.
        const auto isOver = [&](const Event& outer) {
            return isSorted && outer.sort == event.sort && outer.span.end <= event.span.begin;
        };
        while (!stack.empty() && (!encloses(events[stack.back()], event) || isOver(events[stack.back()])))
            stack.pop_back();
        event.parent = stack.empty() ? NoIndex : stack.back();
        event.depth = static_cast<std::uint8_t>(stack.size());
        if (stack.size() < Deepest)
            stack.push_back(id);
    }

    // A run comes first, since a node on a worker may begin in the same microsecond.
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Index id) {
        return std::tuple(events[id].span.begin, events[id].depth, events[id].sort != Event::Run);
    });
    return order;
}

} // namespace nnscope::onnxruntime
