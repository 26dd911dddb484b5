// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/rowarranger.h"

#include "model/items/layerrows.h"
#include "views/timeline/spantext.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double PlainRowHeight = 20;
constexpr double InferenceRowHeight = 24;
constexpr double ExecutionRowHeight = 36;
constexpr double CounterRowHeight = 36;

class RowArranger {
public:
    RowArranger(const Statistics& statistics, const RowOptions& options)
        : m_statistics(statistics)
        , m_options(options)
        , m_rows(statistics, options.arrangement)
    {
    }

    TimelineRows arrange() &&;

private:
    const Trace& trace() const { return *m_statistics.trace; }
    void add(RowKey key, int indent, double laneHeight, Row::Fold fold = Row::Fixed, const QString& text = {});
    /// Returns whether the group is open.
    bool addGroup(RowKey key, double laneHeight, const QString& text = {});
    void addNote(const QString& text);
    void addThreads();
    void addUnfinished(Index owner, bool runsWork);
    void addNetworks();
    void addCounters();
    void addLayerList(double room);
    void fillRoom();

    const Statistics& m_statistics;
    const RowOptions& m_options;
    TimelineRows m_rows;
};

TimelineRows RowArranger::arrange() &&
{
    if (!trace().has(Content::Timeline) && !trace().has(Content::Tracks))
        return {};
    const bool byThread = m_options.arrangement == Arrangement::ByThread;
    if (m_options.withSpans) {
        if (trace().threads.empty() && trace().has(Content::Tracks))
            addNote(trace().whyNo(Content::Timeline));
        for (const QString& caveat : spanCaveats(m_statistics))
            addNote(caveat);
    }
    if (!trace().gaps.empty())
        add({RowKind::Gaps}, 1, PlainRowHeight);
    if (m_options.withSpans) {
        if (byThread)
            addThreads();
        else
            addNetworks();
    }
    if (m_options.withCounters)
        addCounters();
    if (m_options.withSpans && byThread)
        fillRoom();
    return std::move(m_rows);
}

void RowArranger::add(RowKey key, int indent, double laneHeight, Row::Fold fold, const QString& text)
{
    Row row{key, indent, fold};
    row.text = text;
    for (const Track* track : m_rows.tracksOf(row))
        row.lanes = std::max(row.lanes, static_cast<int>(track->lanes.size()));
    // Stacked lanes get thinner, so that one busy row cannot take the whole view.
    const double eachOfMany = row.lanes <= 4 ? 18 : row.lanes <= 16 ? 9 : 4;
    row.height = row.lanes > 1 ? eachOfMany * row.lanes + 2 : laneHeight;
    if (key.kind == RowKind::Unfinished && m_options.isLive)
        row.height = 2 * 18 + 2;
    m_rows.insert(m_rows.all().size(), std::move(row));
}

bool RowArranger::addGroup(RowKey key, double laneHeight, const QString& text)
{
    const bool isOpen = !m_options.toggled.contains(key);
    add(key, 0, laneHeight, isOpen ? Row::Open : Row::Folded, text);
    return isOpen;
}

void RowArranger::addNote(const QString& text)
{
    if (!m_options.withNotes || text.isEmpty())
        return;
    add({RowKind::Note, static_cast<Index>(m_rows.all().size())}, 0, PlainRowHeight, Row::Fixed, text);
}

void RowArranger::addThreads()
{
    for (Index index = 0; index < trace().threads.size(); ++index) {
        const Thread& thread = trace().threads[index];
        const auto addActivities = [&](RowKind kind, const std::vector<Track>& tracks) {
            for (Index level = 0; level < tracks.size(); ++level) {
                if (!tracks[level].empty())
                    add({kind, index, level}, 1, PlainRowHeight);
            }
        };
        if (m_options.hiddenThreads.contains(index) || !addGroup({RowKind::Thread, index}, PlainRowHeight))
            continue;
        // A report's steps nest inside its inferences, but load markers alone should not part them from their
        // executions.
        const bool hasSteps = thread.activitiesAbove.size() > 1 || trace().run.inferencesIncludePreparing;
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

void RowArranger::addUnfinished(Index owner, bool runsWork)
{
    if (m_rows.hasUnfinished(owner) || (m_options.isLive && runsWork))
        add({RowKind::Unfinished, owner}, 1, PlainRowHeight);
}

void RowArranger::addNetworks()
{
    for (Index network = 0; network < trace().networks.size(); ++network) {
        if ((m_options.network != NoIndex && network != m_options.network)
            || !addGroup({RowKind::Network, network}, InferenceRowHeight))
            continue;
        addUnfinished(network, true);
        for (const Index layer : trace().networks[network].layers) {
            if (hostOf(trace(), layer) != layer)
                continue;
            const std::vector<Index> workloads = hostedWorkloads(trace(), layer);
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
    if (m_options.network != NoIndex || (strays.empty() && !m_rows.hasUnfinished(NoIndex))
        || !addGroup({RowKind::UnknownLayers}, PlainRowHeight))
        return;
    addUnfinished(NoIndex, false);
    for (const Index workload : strays)
        add({RowKind::Workload, workload}, 1, PlainRowHeight);
}

void RowArranger::addCounters()
{
    std::vector<RowKey> rows;
    if (!m_statistics.inferenceRate.samples.empty())
        rows.push_back({RowKind::Counter, 0, InferenceRate});
    for (const DeviceTrack* track : inOrderShown(trace().device))
        rows.push_back({RowKind::Counter, static_cast<Index>(track - trace().device.data()), DeviceTracks});
    const auto others = std::ssize(rows);
    for (Index counter = 0; counter < trace().counters.size(); ++counter) {
        if (!trace().counters[counter].samples.empty())
            rows.push_back({RowKind::Counter, counter, RuntimeCounters});
    }
    std::ranges::stable_sort(rows.begin() + others, rows.end(), {},
                             [&](const RowKey& row) { return m_rows.counterOf(row).category; });

    std::optional<QString> group;
    bool isOpen = true;
    for (const RowKey& row : rows) {
        if (const QString& category = m_rows.counterOf(row).category; std::exchange(group, category) != category)
            isOpen = addGroup({RowKind::CounterGroup, row.subject, row.level}, PlainRowHeight);
        if (isOpen)
            add(row, 1, CounterRowHeight);
    }
}

void RowArranger::addLayerList(double room)
{
    const auto costOf = [&](Index layer) { return perInference(m_statistics, layer); };
    std::vector<Index> layers;
    if (m_options.markedLayers.empty()) {
        for (Index layer = 0; layer < trace().layers.size(); ++layer) {
            if (hostOf(trace(), layer) == layer && costOf(layer) > 0
                && (m_options.network == NoIndex || trace().layers[layer].network == m_options.network))
                layers.push_back(layer);
        }
        const auto fitting = static_cast<std::size_t>(std::max(3.0, room / PlainRowHeight - 1));
        const auto count = static_cast<std::ptrdiff_t>(std::min(layers.size(), fitting));
        std::ranges::partial_sort(layers, layers.begin() + count, {},
                                  [&](Index layer) { return std::pair(-costOf(layer), layer); });
        layers.resize(count);
        // The selected layer takes the last place, since its spans may be too short to find among a thread's.
        const Index selected = hostOf(trace(), m_options.selectedLayer);
        if (selected != NoIndex && std::ranges::find(layers, selected) == layers.end()) {
            layers.resize(std::min(layers.size(), fitting - 1));
            layers.push_back(selected);
        }
    } else {
        std::set<Index> hosts;
        for (const Index layer : m_options.markedLayers)
            hosts.insert(hostOf(trace(), layer));
        layers.assign(hosts.begin(), hosts.end());
    }
    const QString title = m_options.markedLayers.empty() ? u"Layers, costliest first"_s : u"Marked layers"_s;
    if (layers.empty() || !addGroup({RowKind::LayerList}, PlainRowHeight, title))
        return;
    for (const Index layer : layers)
        add({RowKind::Layer, layer}, 1, PlainRowHeight);
}

// A few threads leave most of the view empty, so the rest shows their executions by height and by layer.
void RowArranger::fillRoom()
{
    constexpr double LeastChart = 44;
    constexpr double MostChart = 260;
    const double room = m_options.room;
    const auto charts = static_cast<double>(std::ranges::count(m_rows.all(), RowKind::Executions, &Row::kind));
    const double free = room - m_rows.height();
    const bool hasCharts = charts > 0 && free - 4 * PlainRowHeight >= charts * LeastChart;
    addLayerList(free - (hasCharts ? std::clamp(0.4 * free, charts * LeastChart, charts * MostChart) : 0));
    if (!hasCharts)
        return;

    const double chartHeight = std::floor(std::clamp((room - m_rows.height()) / charts, LeastChart, MostChart));
    const std::vector<Row>& rows = m_rows.all();
    for (std::size_t position = 0; position < rows.size(); ++position) {
        if (rows[position].kind != RowKind::Executions)
            continue;
        const Index thread = rows[position].subject;
        while (position < rows.size() && !rows[position].isHeading())
            ++position;
        m_rows.insert(position, {{RowKind::Durations, thread}, 1, Row::Fixed, 1, 0, chartHeight});
    }
}

} // namespace

TimelineRows arrangeRows(const Statistics& statistics, const RowOptions& options)
{
    return RowArranger(statistics, options).arrange();
}

std::optional<RowKey> unfoldToSelection(const Trace& trace, const Selected& selected, RowOptions& options)
{
    const auto within = [&](RowKey group, RowKey row) {
        options.toggled.erase(group);
        return row;
    };
    const Index host = hostOf(trace, selected.layer);
    if (options.arrangement == Arrangement::ByThread) {
        if (selected.execution != NoIndex) {
            const auto thread = static_cast<Index>(trace.executions[selected.execution].thread);
            return within({RowKind::Thread, thread}, {RowKind::Executions, thread});
        }
        if (selected.inference != NoIndex) {
            const Index thread = trace.inferences[selected.inference].thread;
            return within({RowKind::Thread, thread}, {RowKind::Inferences, thread});
        }
        if (host != NoIndex)
            return within({RowKind::LayerList}, {RowKind::Layer, host});
        return std::nullopt;
    }
    if (host != NoIndex) {
        if (selected.workload != NoIndex && selected.execution == NoIndex)
            options.toggled.insert({RowKind::Layer, host});
        const bool showsWorkload = selected.workload != NoIndex && options.toggled.contains({RowKind::Layer, host});
        return within({RowKind::Network, trace.layers[host].network},
                      showsWorkload ? RowKey{RowKind::Workload, selected.workload} : RowKey{RowKind::Layer, host});
    }
    if (selected.workload != NoIndex)
        return within({RowKind::UnknownLayers}, {RowKind::Workload, selected.workload});
    if (selected.network != NoIndex)
        return RowKey{RowKind::Network, selected.network};
    return std::nullopt;
}

} // namespace nnscope
