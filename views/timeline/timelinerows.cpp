// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinerows.h"

#include "model/text/format.h"
#include "views/timeline/countertrack.h"

#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double PlainRowHeight = 20;
constexpr double InferenceRowHeight = 24;
constexpr double ExecutionRowHeight = 36;
constexpr double CounterRowHeight = 36;

QString activityRowLabel(const Trace& trace, const Row& row, const Track& track)
{
    if (trace.activities[track.at(0)].kind == Activity::Vendor)
        return u"Other events"_s;
    if (row.kind == RowKind::ActivitiesAbove)
        return row.level == 0 ? u"Runtime"_s : u"Runtime, level %1"_s.arg(row.level + 1);
    return row.level == 0 ? u"Kernels and steps"_s : u"Steps, level %1"_s.arg(row.level + 1);
}

QString counterGroupLabel(const Counter& counter)
{
    return counter.category.isEmpty() ? u"Counters"_s : u"Counters: "_s + printable(counter.category);
}

} // namespace

SpanSort Row::sort() const
{
    switch (kind) {
    case RowKind::Inferences:
    case RowKind::Network:
        return SpanSort::Inference;
    case RowKind::ActivitiesAbove:
    case RowKind::ActivitiesBelow:
        return SpanSort::Activity;
    case RowKind::Unfinished:
        return SpanSort::Unfinished;
    default:
        return SpanSort::Execution;
    }
}

TimelineRows::TimelineRows(StatisticsPtr statistics, RowOptions options)
    : m_statistics(std::move(statistics))
    , m_options(std::move(options))
{
    const bool byThread = m_options.arrangement == Arrangement::ByThread;
    if (m_options.withSpans) {
        sortUnfinished();
        if (trace().threads.empty() && trace().whyNoCounterSamples().isEmpty())
            addNote(whyNoSpans(trace()));
        for (const QString& caveat : spanCaveats(*m_statistics))
            addNote(caveat);
        if (byThread)
            addThreads();
        else
            addNetworks();
    }
    if (m_options.withCounters)
        addCounters();
    if (m_options.withSpans && byThread)
        fillRoom();
    if (!m_rows.empty() && m_options.withCounters)
        addNote(trace().whyNoCounterSamples());
    stack();
}

std::span<const Row> TimelineRows::between(double top, double bottom) const
{
    return {std::ranges::partition_point(m_rows, [&](const Row& row) { return row.top + row.height <= top; }),
            std::ranges::partition_point(m_rows, [&](const Row& row) { return row.top <= std::max(top, bottom); })};
}

const Row* TimelineRows::find(const RowKey& key) const
{
    const auto found = std::ranges::find_if(m_rows, [&](const RowKey& row) { return row == key; });
    return found == m_rows.end() ? nullptr : &*found;
}

void TimelineRows::scaleTo(double wanted)
{
    const auto scales = [isSqueezed = wanted < height()](const Row& row) { return isSqueezed || !row.isHeading(); };
    double scalable = 0;
    for (const Row& row : m_rows)
        scalable += scales(row) ? row.height : 0;
    const double factor = 1 + (wanted - height()) / std::max(scalable, 1.0);
    for (Row& row : m_rows)
        row.height *= scales(row) ? factor : 1;
    stack();
}

std::vector<const Track*> TimelineRows::tracksOf(const Row& row) const
{
    std::vector<const Track*> tracks;
    switch (row.kind) {
    case RowKind::Thread:
        if (row.fold != Row::Folded)
            break;
        [[fallthrough]];
    case RowKind::Executions:
    case RowKind::Durations:
        return {&trace().threads[row.subject].executions};
    case RowKind::Inferences:
        return {&trace().threads[row.subject].inferences};
    case RowKind::ActivitiesAbove:
        return {&trace().threads[row.subject].activitiesAbove[row.level]};
    case RowKind::ActivitiesBelow:
        return {&trace().threads[row.subject].activitiesBelow[row.level]};
    case RowKind::Network:
        return {&trace().networks[row.subject].inferenceTrack};
    case RowKind::Workload:
        return {&trace().workloads[row.subject].executions};
    case RowKind::Unfinished:
        if (const auto found = m_unfinished.find(row.subject); found != m_unfinished.end())
            tracks.push_back(&found->second);
        break;
    case RowKind::Layer:
        for (const Index workload : workloadsOf(row.subject))
            tracks.push_back(&trace().workloads[workload].executions);
        break;
    default:
        break;
    }
    return tracks;
}

QString TimelineRows::labelOf(const Row& row) const
{
    switch (row.kind) {
    case RowKind::Thread:
        return trace().threads[row.subject].displayName;
    case RowKind::Inferences:
        return u"Inferences"_s;
    case RowKind::ActivitiesAbove:
    case RowKind::ActivitiesBelow:
        return activityRowLabel(trace(), row, *tracksOf(row).front());
    case RowKind::Executions:
        return u"Executions"_s;
    case RowKind::Durations:
        return u"Durations"_s;
    case RowKind::Unfinished:
        return u"Unfinished"_s;
    case RowKind::Network:
        return trace().networks[row.subject].displayName;
    case RowKind::Layer:
        return trace().layers[row.subject].displayName;
    case RowKind::Workload: {
        const Workload& workload = trace().workloads[row.subject];
        if (workload.layer == NoIndex || hostOf(workload.layer) != workload.layer)
            return trace().workloadName(row.subject);
        const QString what = workload.instances > 1 ? countOf(workload.instances, "copy", "copies")
            : workload.guid                         ? u"Workload "_s + QString::number(*workload.guid)
                                                    : u"Workload"_s;
        return workload.backend.isEmpty() ? what : what + u" · "_s + printable(workload.backend);
    }
    case RowKind::UnknownLayers:
        return u"Workloads without a layer"_s;
    case RowKind::LayerList:
        return m_options.markedLayers.empty() ? u"Layers, costliest first"_s : u"Marked layers"_s;
    case RowKind::CounterGroup:
        return counterGroupLabel(trace().counters[row.subject]);
    case RowKind::Counter:
        return counterName(trace().counters[row.subject]);
    case RowKind::Note:
        break;
    }
    return m_notes[row.subject];
}

Index TimelineRows::layerOf(const Row& row) const
{
    return row.kind == RowKind::Layer   ? row.subject
        : row.kind == RowKind::Workload ? trace().workloads[row.subject].layer
                                        : NoIndex;
}

Index TimelineRows::hostOf(Index layer) const
{
    return layer != NoIndex && trace().layers[layer].foldsInto != NoIndex ? trace().layers[layer].foldsInto : layer;
}

std::vector<Index> TimelineRows::workloadsOf(Index layer) const
{
    std::vector<Index> workloads = trace().layers[layer].workloads;
    for (const Index input : trace().layers[layer].inputs) {
        const Layer& producer = trace().layers[input];
        if (producer.foldsInto == layer)
            workloads.insert(workloads.end(), producer.workloads.begin(), producer.workloads.end());
    }
    return workloads;
}

// Only exports ask for one network, so this may walk.
bool TimelineRows::ranNetwork(const Thread& thread) const
{
    for (std::size_t position = 0, size = thread.executions.size(); position < size; ++position) {
        const Index layer = trace().layerOf(trace().executions[thread.executions.at(position)]);
        if (layer != NoIndex && trace().layers[layer].network == m_options.network)
            return true;
    }
    bool found = false;
    thread.inferences.forEach([&](Index id) { found = found || trace().inferences[id].network == m_options.network; });
    return found;
}

void TimelineRows::sortUnfinished()
{
    const std::vector<UnfinishedSpan>& spans = trace().unfinished;
    std::vector<Index> order(spans.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index id) { return spans[id].known.begin; });
    for (const Index id : order) {
        const Index owner = m_options.arrangement == Arrangement::ByThread
            ? spans[id].thread
            : selectionOfSpan(trace(), {SpanSort::Unfinished, id}).network;
        m_unfinished[owner].add(id, spans[id].known);
    }
}

void TimelineRows::add(RowKey key, int indent, double laneHeight, Row::Fold fold)
{
    Row row{key, indent, fold};
    for (const Track* track : tracksOf(row))
        row.lanes = std::max(row.lanes, static_cast<int>(track->lanes.size()));
    // Stacked lanes get thinner, so that one busy row cannot take the whole view.
    const double eachOfMany = row.lanes <= 4 ? 18 : row.lanes <= 16 ? 9 : 4;
    row.height = row.lanes > 1 ? eachOfMany * row.lanes + 2 : laneHeight;
    if (key.kind == RowKind::Unfinished && m_options.isLive)
        row.height = 2 * 18 + 2;
    m_rows.push_back(row);
}

bool TimelineRows::addGroup(RowKey key, double laneHeight)
{
    const bool isOpen = !m_options.toggled.contains(key);
    add(key, 0, laneHeight, isOpen ? Row::Open : Row::Folded);
    return isOpen;
}

void TimelineRows::addNote(const QString& text)
{
    if (!m_options.withNotes || text.isEmpty())
        return;
    add({RowKind::Note, static_cast<Index>(m_notes.size())}, 0, PlainRowHeight);
    m_notes << text;
}

void TimelineRows::addThreads()
{
    for (Index index = 0; index < trace().threads.size(); ++index) {
        const Thread& thread = trace().threads[index];
        const auto addActivities = [&](RowKind kind, const std::vector<Track>& tracks) {
            for (Index level = 0; level < tracks.size(); ++level) {
                if (!tracks[level].empty())
                    add({kind, index, level}, 1, PlainRowHeight);
            }
        };
        if ((m_options.network != NoIndex && !ranNetwork(thread))
            || !addGroup({RowKind::Thread, index}, PlainRowHeight))
            continue;
        // A report's steps nest inside its inferences, but load markers alone should not part them from their
        // executions.
        const bool hasSteps = thread.activitiesAbove.size() > 1 || !trace().run.hasCapture;
        if (!hasSteps)
            addActivities(RowKind::ActivitiesAbove, thread.activitiesAbove);
        if (!thread.inferences.empty())
            add({RowKind::Inferences, index}, 1, InferenceRowHeight);
        if (hasSteps)
            addActivities(RowKind::ActivitiesAbove, thread.activitiesAbove);
        if (!thread.executions.empty())
            add({RowKind::Executions, index}, 1, ExecutionRowHeight);
        addActivities(RowKind::ActivitiesBelow, thread.activitiesBelow);
        addUnfinished(index, !thread.executions.empty());
    }
}

void TimelineRows::addUnfinished(Index owner, bool runsWork)
{
    if (m_unfinished.contains(owner) || (m_options.isLive && runsWork))
        add({RowKind::Unfinished, owner}, 1, PlainRowHeight);
}

void TimelineRows::addNetworks()
{
    for (Index network = 0; network < trace().networks.size(); ++network) {
        if ((m_options.network != NoIndex && network != m_options.network)
            || !addGroup({RowKind::Network, network}, InferenceRowHeight))
            continue;
        addUnfinished(network, true);
        for (const Index layer : trace().networks[network].layers) {
            if (hostOf(layer) != layer)
                continue;
            const std::vector<Index> workloads = workloadsOf(layer);
            const bool isOpen = m_options.toggled.contains({RowKind::Layer, layer});
            add({RowKind::Layer, layer}, 1, PlainRowHeight,
                workloads.empty() ? Row::Fixed
                    : isOpen      ? Row::Open
                                  : Row::Folded);
            for (std::size_t position = 0; isOpen && position < workloads.size(); ++position)
                add({RowKind::Workload, workloads[position]}, 2, PlainRowHeight);
        }
    }

    std::vector<Index> strays;
    for (Index workload = 0; workload < trace().workloads.size(); ++workload) {
        if (trace().workloads[workload].layer == NoIndex && !trace().workloads[workload].executions.empty())
            strays.push_back(workload);
    }
    if (m_options.network != NoIndex || (strays.empty() && !m_unfinished.contains(NoIndex))
        || !addGroup({RowKind::UnknownLayers}, PlainRowHeight))
        return;
    addUnfinished(NoIndex, false);
    for (const Index workload : strays)
        add({RowKind::Workload, workload}, 1, PlainRowHeight);
}

void TimelineRows::addCounters()
{
    std::map<QString, std::vector<Index>> categories;
    for (Index counter = 0; counter < trace().counters.size(); ++counter) {
        if (!trace().counters[counter].samples.empty())
            categories[trace().counters[counter].category].push_back(counter);
    }
    for (const auto& [category, counters] : categories) {
        if (!addGroup({RowKind::CounterGroup, counters.front()}, PlainRowHeight))
            continue;
        for (const Index counter : counters)
            add({RowKind::Counter, counter}, 1, CounterRowHeight);
    }
}

void TimelineRows::addLayerList(double room)
{
    const auto costOf = [&](Index layer) { return m_statistics->layers[layer].time.total; };
    std::vector<Index> layers;
    if (m_options.markedLayers.empty()) {
        for (Index layer = 0; layer < trace().layers.size(); ++layer) {
            if (hostOf(layer) == layer && costOf(layer) > 0
                && (m_options.network == NoIndex || trace().layers[layer].network == m_options.network))
                layers.push_back(layer);
        }
        const auto fitting = static_cast<std::size_t>(std::max(3.0, room / PlainRowHeight - 1));
        const auto count = static_cast<std::ptrdiff_t>(std::min(layers.size(), fitting));
        std::ranges::partial_sort(layers, layers.begin() + count, {},
                                  [&](Index layer) { return std::pair(-costOf(layer), layer); });
        layers.resize(count);
        // The selected layer takes the last place, since its spans may be too short to find among a thread's.
        const Index selected = hostOf(m_options.selectedLayer);
        if (selected != NoIndex && std::ranges::find(layers, selected) == layers.end()) {
            layers.resize(std::min(layers.size(), fitting - 1));
            layers.push_back(selected);
        }
    } else {
        std::set<Index> hosts;
        for (const Index layer : m_options.markedLayers)
            hosts.insert(hostOf(layer));
        layers.assign(hosts.begin(), hosts.end());
    }
    if (layers.empty() || !addGroup({RowKind::LayerList}, PlainRowHeight))
        return;
    for (const Index layer : layers)
        add({RowKind::Layer, layer}, 1, PlainRowHeight);
}

// A few threads leave most of the view empty, so the rest shows their executions by height and by layer.
void TimelineRows::fillRoom()
{
    constexpr double LeastChart = 44;
    constexpr double MostChart = 260;
    const bool endsWithNote = m_options.withNotes && !trace().whyNoCounterSamples().isEmpty();
    const double room = m_options.room - (endsWithNote ? PlainRowHeight : 0);
    const auto charts = static_cast<double>(std::ranges::count(m_rows, RowKind::Executions, &Row::kind));
    const double free = room - stack();
    const bool hasCharts = charts > 0 && free - 4 * PlainRowHeight >= charts * LeastChart;
    addLayerList(free - (hasCharts ? std::clamp(0.4 * free, charts * LeastChart, charts * MostChart) : 0));
    if (!hasCharts)
        return;

    const double chartHeight = std::floor(std::clamp((room - stack()) / charts, LeastChart, MostChart));
    std::vector<Row> rows;
    Index owed = NoIndex;
    for (const Row& row : m_rows) {
        if (owed != NoIndex && row.isHeading())
            rows.push_back({{RowKind::Durations, std::exchange(owed, NoIndex)}, 1, Row::Fixed, 1, 0, chartHeight});
        if (row.kind == RowKind::Executions)
            owed = row.subject;
        rows.push_back(row);
    }
    if (owed != NoIndex)
        rows.push_back({{RowKind::Durations, owed}, 1, Row::Fixed, 1, 0, chartHeight});
    m_rows = std::move(rows);
}

double TimelineRows::stack()
{
    double top = 0;
    for (Row& row : m_rows) {
        row.top = top;
        top += row.height;
    }
    return top;
}

} // namespace nnscope
