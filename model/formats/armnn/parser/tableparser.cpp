// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/tableparser.h"

#include "model/base/error.h"
#include "model/formats/scanning.h"

#include <algorithm>

namespace nnscope::armnn {

namespace {

enum RootNode : std::size_t { OptimiserNode, LoadNode, InferenceNode };
constexpr std::string_view RootNames[] = {"Optimizer", "LoadedNetwork", "EnqueueWorkload"};

/// Removes a figure from the end. A wide one touches the one before it, whose six decimals then tell them apart.
std::optional<std::int64_t> takeLastFigure(std::string_view& line)
{
    constexpr std::size_t Tail = 7;
    line = withoutTrailingBlanks(line);
    if (line.size() <= Tail)
        return std::nullopt;
    const std::size_t mark = line.size() - Tail;
    std::size_t begin = line.find_last_not_of("0123456789.,'-", mark) + 1;
    const std::size_t previousMark = line.rfind(line[mark], mark - 1);
    if (previousMark != std::string_view::npos && previousMark >= begin)
        begin = previousMark + Tail;
    const auto value = begin < mark ? localNumber(line.substr(begin)) : std::nullopt;
    if (!value)
        return std::nullopt;
    line = line.substr(0, begin);
    // The headings say ms, but the values are in microseconds.
    const std::int64_t nanoseconds = toNanoseconds(*value, 1e3);
    return nanoseconds == Series::Missing ? std::nullopt : std::optional(nanoseconds);
}

} // namespace

TableParser::TableParser(bool isExcerpt)
    : m_nodes(std::size(RootNames))
    , m_isExcerpt(isExcerpt)
{
}

std::optional<TableParser::Row> TableParser::parseRow(std::string_view line)
{
    const std::size_t deviceStart = line.find_last_of(" \t") + 1;
    const std::string_view device = line.substr(deviceStart);
    line = line.substr(0, deviceStart);
    const auto stop = takeLastFigure(line);
    const auto start = takeLastFigure(line);
    const auto duration = takeLastFigure(line);
    if (!stop || !start || !duration || *duration < 0)
        return std::nullopt;
    return Row{withoutLeadingBlanks(withoutTrailingBlanks(line)), device, *start, *duration};
}

bool TableParser::readRow(std::string_view line)
{
    std::optional<Row> row = parseRow(line);
    if (!row)
        return false;
    constexpr std::size_t FreeGaps = 1'000'000;
    if (m_gaps > FreeGaps + ++m_rows)
        throw LimitError(
            QStringLiteral("The inferences in the report's table have too few events in common to be of one network."));
    row->start = unwrapped(row->start);
    addRow(*row);
    return true;
}

// On 32-bit boards the clock wraps. Undoing that gives the nesting back, but not the pauses, which may hide more wraps.
std::int64_t TableParser::unwrapped(std::int64_t start)
{
    constexpr std::int64_t Period = std::int64_t(1) << 32;
    if (m_lastStart && start < 0 && *m_lastStart >= 0 && m_wrapped < Series::MaxMagnitude)
        m_wrapped += Period;
    m_lastStart = start;
    return start + m_wrapped;
}

void TableParser::addRow(const Row& row)
{
    constexpr std::int64_t Rounding = 2;
    const std::int64_t stop = row.start + row.duration;
    const auto root = static_cast<std::size_t>(std::find(std::begin(RootNames), std::end(RootNames), row.name)
                                               - std::begin(RootNames));
    if (root < std::size(RootNames)) {
        endAsyncRun();
        m_hasRoot = true;
        m_run = m_nodes[root].event.durations.size();
        m_open.clear();
        record(root, row);
        return;
    }

    while (!m_open.empty()
           && (row.start >= m_open.back().stop + (row.duration == 0 ? 1 : 0) || stop > m_open.back().stop + Rounding))
        m_open.pop_back();
    limits::check(m_open.size(), MaxNesting, "levels of nesting");
    if (m_open.empty())
        addAsyncRow(row);
    else
        record(childOf(m_open.back().node, row), row);
}

// Async execution has no events for the inference or for Execute. The steps and workloads stand at the top.
void TableParser::addAsyncRow(const Row& row)
{
    if (row.name == "PrepareInputs")
        endAsyncRun();
    if (!m_asyncRun) {
        if (row.name != "PrepareInputs" && !row.name.ends_with("_Execute"))
            return;
        const Row run{"Execute", {}, row.start, 0};
        m_run = m_nodes[InferenceNode].event.durations.size();
        m_asyncExecute = childOf(InferenceNode, run);
        m_asyncRun = run;
        m_isAsync = true;
    }
    m_asyncRun->duration = std::clamp(row.start + row.duration - m_asyncRun->start, m_asyncRun->duration,
                                      std::max(m_asyncRun->duration, Series::MaxMagnitude));

    record(childOf(row.name.ends_with("_Execute") ? m_asyncExecute : std::size_t(InferenceNode), row), row);
}

void TableParser::endAsyncRun()
{
    const std::optional<Row> run = std::exchange(m_asyncRun, std::nullopt);
    if (!run)
        return;
    record(InferenceNode, *run);
    record(m_asyncExecute, *run);
    m_open.clear();
}

std::size_t TableParser::childOf(std::size_t parent, const Row& row)
{
    auto& byName = m_nodes[parent].namesakes;
    auto found = byName.find(row.name);
    if (found == byName.end())
        found = byName.emplace(row.name, Namesakes()).first;
    Namesakes& namesakes = found->second;
    if (namesakes.run != m_run)
        namesakes.used = 0;
    namesakes.run = m_run;
    if (namesakes.used++ < namesakes.nodes.size())
        return namesakes.nodes[namesakes.used - 1];

    const std::size_t child = m_nodes.size();
    limits::check(child, MaxEvents, "events");
    Event& event = m_nodes.emplace_back().event;
    event.name = row.name;
    if (row.device != "Unknown")
        event.device = row.device;
    namesakes.nodes.push_back(child);
    m_nodes[parent].children.push_back(child);
    return child;
}

void TableParser::record(std::size_t node, const Row& row)
{
    Event& event = m_nodes[node].event;
    while (event.durations.size() < m_run) {
        ++m_gaps;
        event.starts.append(Series::Missing);
        event.durations.append(Series::Missing);
    }
    // The start first: if memory runs out in between, a start without a duration is never read.
    event.starts.append(row.start);
    event.durations.append(row.duration);
    m_open.push_back({node, row.start + row.duration});
}

Event TableParser::takeTree(std::size_t node, std::uint64_t& number)
{
    Event event = std::move(m_nodes[node].event);
    event.number = ++number;
    if (m_wrapped != 0)
        event.starts = {};
    for (const std::size_t child : m_nodes[node].children)
        event.children.push_back(takeTree(child, number));
    return event;
}

Profile TableParser::finish()
{
    endAsyncRun();
    Profile profile;
    std::uint64_t number = 0;
    profile.optimisation = takeTree(OptimiserNode, number);
    profile.load = takeTree(LoadNode, number);
    profile.inference = takeTree(InferenceNode, number);
    profile.fromTables = true;
    profile.isExcerpt = m_isExcerpt;
    profile.isAsync = m_isAsync && !isAdrift();
    if (const auto execute = std::ranges::find_if(profile.inference.children, &Event::holdsWorkloads);
        isAdrift() && m_isAsync)
        profile.adoptWorkloads(std::move(execute->children));
    return profile;
}

} // namespace nnscope::armnn
