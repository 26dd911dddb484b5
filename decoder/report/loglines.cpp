// SPDX-License-Identifier: GPL-3.0-or-later
#include "loglines.h"

#include "scanning.h"

#include <algorithm>

namespace nnscope::report {

namespace {

constexpr std::size_t MaxLogFacts = 200'000;

std::optional<std::string_view> textAfter(std::string_view line, std::string_view mark)
{
    const std::size_t at = line.find(mark);
    return at == std::string_view::npos ? std::nullopt : std::optional(line.substr(at + mark.size()));
}

std::string firstWord(std::string_view text)
{
    return std::string(text.substr(0, text.find(' ')));
}

void addLoggedTime(std::string_view text, std::vector<std::int64_t>& times)
{
    std::string figure = firstWord(text);
    std::replace(figure.begin(), figure.end(), ',', '.');
    std::string_view rest = figure;
    const auto value = takeNumber(rest);
    if (!value || !rest.empty() || !text.substr(figure.size()).starts_with(" ms") || times.size() == MaxLogFacts)
        return;
    if (const std::int64_t time = toNanoseconds(*value, 1e6); time >= 0)
        times.push_back(time);
}

void addFallback(std::string_view text, std::vector<Fallback>& fallbacks)
{
    const auto backend = textAfter(text, " is not supported on requested backend ");
    if (!backend || fallbacks.size() == MaxLogFacts)
        return;
    std::string_view reason = textAfter(text, "(reason: ").value_or("");
    reason = withoutTrailingBlanks(reason.substr(0, reason.rfind("), falling back")));
    Fallback fallback{firstWord(text), firstWord(*backend), std::string(reason)};
    // Some builds print each warning twice.
    if (fallbacks.empty() || fallbacks.back() != fallback)
        fallbacks.push_back(std::move(fallback));
}

} // namespace

void readLogLine(std::string_view line, Report& report)
{
    if (const auto version = textAfter(line, "Info: ArmNN v"))
        report.version = "v" + firstWord(*version);
    else if (const auto load = textAfter(line, "Network loading time: "))
        addLoggedTime(*load, report.loadTimes);
    else if (const auto optimisation = textAfter(line, "Optimization time: "))
        addLoggedTime(*optimisation, report.optimisationTimes);
    else if (const auto fallback = textAfter(line, "WARNING: Layer of type "))
        addFallback(*fallback, report.fallbacks);
    else if (textAfter(line, "Cannot write profiling stats."))
        report.emptiness = Emptiness::EventStillOpen;
}

} // namespace nnscope::report
