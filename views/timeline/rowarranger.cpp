// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/rowarranger.h"

#include "model/report/layerrows.h"
#include "views/timeline/spantext.h"

#include <iterator>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double PlainRowHeight = 20;

double singleLaneHeight(RowKind kind)
{
    switch (kind) {
    case RowKind::Inferences:
    case RowKind::Network:
        return 24;
    case RowKind::Executions:
    case RowKind::GpuKernels:
    case RowKind::Counter:
        return 36;
    case RowKind::Durations:
        return 60;
    default:
        return PlainRowHeight;
    }
}

/// The row of lives shows these better.
bool holdsOnlyLoads(const Trace& trace, const Track& track)
{
    const std::size_t count = track.size();
    // A network is announced anew each time that its timeline is resumed.
    bool all = count <= 2 * trace.networks.size() + 1000;
    for (std::size_t position = 0; all && position < count; ++position)
        all = trace.activities[track.at(position)].kind == Activity::NetworkLoad;
    return all;
}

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
    /// These leave out a row that is hidden, or pinned and so at the top already. The first returns whether it is
    /// there.
    bool add(Row row);
    bool addGroup(RowKey key, const QString& text = {}); ///< Returns whether it is there and open.
    void addUnlessEmpty(RowKey key, int indent);
    void addLayer(Maybe<LayerId> layer, bool isApart, bool folds);

    int lanesOf(const Row& row) const;
    bool isWanted(const RowKey& key) const;
    bool hasRun(Maybe<LayerId> layer) const;
    void addCaveat(const QString& text);
    void addTopRows();
    void addThread(Index index);
    void addNetwork(NetworkId network);
    void addUnfinished(Maybe<Index> owner, bool runsWork);
    void addNetworks();
    void addCounters();
    void addLayerList(double room);
    void fillRoom();

    const Statistics& m_statistics;
    const RowOptions& m_options;
    TimelineRows m_rows;
    bool m_isOnTop = false;
};

TimelineRows RowArranger::arrange() &&
{
    if (!trace().has(Content::Timeline) && !trace().has(Content::Tracks))
        return {};
    const bool byThread = m_options.arrangement == Arrangement::ByThread;
    addTopRows();
    if (m_options.withSpans) {
        if (trace().threads.empty() && trace().has(Content::Tracks))
            addCaveat(trace().whyNo(Content::Timeline));
        for (const QString& caveat : spanCaveats(m_statistics))
            addCaveat(caveat);
    }
    if (!trace().gaps.empty())
        add({{RowKind::Gaps}});
    if (m_options.withSpans && byThread) {
        addUnlessEmpty({RowKind::Lives, m_options.network}, 0);
        for (Index thread = 0; thread < trace().threads.size(); ++thread)
            addThread(thread);
    } else if (m_options.withSpans) {
        addNetworks();
    }
    addCounters();
    if (m_options.withSpans && byThread)
        fillRoom();
    return std::move(m_rows);
}

int RowArranger::lanesOf(const Row& row) const
{
    int lanes = 0;
    for (const Track* track : m_rows.tracksOf(row))
        lanes = std::max(lanes, static_cast<int>(track->lanes.size()));
    return lanes;
}

bool RowArranger::isWanted(const RowKey& key) const
{
    return !m_options.choices.hidden.contains(key)
        && (m_isOnTop ? !m_rows.find(key) : !m_options.choices.isPinned(key));
}

bool RowArranger::hasRun(Maybe<LayerId> layer) const
{
    return lanesOf({{RowKind::Layer, layer}}) > 0;
}

bool RowArranger::add(Row row)
{
    if (!isWanted(row))
        return false;
    row.lanes = lanesOf(row);
    row.staysOnTop = m_isOnTop;
    // Stacked lanes get thinner, so that one busy row cannot take the whole view.
    const double eachOfMany = row.lanes <= 4 ? 18 : row.lanes <= 16 ? 9 : 4;
    row.height =
        row.lanes > 1 && row.kind != RowKind::Durations ? eachOfMany * row.lanes + 2 : singleLaneHeight(row.kind);
    if (row.strip != Row::NoStrip)
        row.height += Row::StripHeight;
    if (row.kind == RowKind::Unfinished && m_options.isLive)
        row.height = 2 * 18 + 2;
    m_rows.insert(m_rows.all().size(), std::move(row));
    return true;
}

bool RowArranger::addGroup(RowKey key, const QString& text)
{
    Row row{key, 0, m_options.toggled.contains(key) ? Row::Folded : Row::Open};
    row.text = text;
    return add(row) && row.fold == Row::Open;
}

void RowArranger::addUnlessEmpty(RowKey key, int indent)
{
    if (lanesOf({key}) > 0)
        add({key, indent});
}

void RowArranger::addLayer(Maybe<LayerId> layer, bool isApart, bool folds)
{
    Row row{{RowKind::Layer, layer}, m_isOnTop ? 0 : 1};
    row.isApart = isApart;
    if (folds && hasRun(layer))
        row.fold = m_options.toggled.contains(row) ? Row::Open : Row::Folded;
    if (lanesOf({{RowKind::LayerKernels, layer}}) > 0)
        row.strip = isQueued(trace().timingOf(layer)) ? Row::Queueing : Row::Kernels;
    if (!add(row) || row.fold != Row::Open)
        return;
    for (const WorkloadId workload : hostedWorkloads(trace(), *layer))
        addUnlessEmpty({RowKind::Workload, workload}, row.indent + 1);
    addUnlessEmpty({RowKind::LayerKernels, layer}, row.indent + 1);
}

void RowArranger::addCaveat(const QString& text)
{
    if (!m_options.withCaveats || text.isEmpty())
        return;
    Row row{{RowKind::Caveat, static_cast<Index>(m_rows.all().size())}};
    row.text = text;
    add(row);
}

void RowArranger::addTopRows()
{
    m_isOnTop = true;
    addUnlessEmpty({RowKind::Notes}, 0);
    for (const RowKey& key : m_options.choices.pinned) {
        Row row{key};
        row.isApart = true;
        if (key.kind == RowKind::Layer)
            addLayer(Maybe<LayerId>(key.subject), true, m_options.arrangement == Arrangement::ByLayer);
        else
            add(row);
    }
    m_isOnTop = false;
}

void RowArranger::addThread(Index index)
{
    const Thread& thread = trace().threads[index];
    std::vector<RowKey> keys;
    const auto addActivities = [&](RowKind kind, const std::vector<Track>& tracks) {
        for (Index level = 0; level < tracks.size(); ++level) {
            if (!holdsOnlyLoads(trace(), tracks[level]))
                keys.push_back({kind, index, level});
        }
    };
    keys.push_back({RowKind::Inferences, index});
    addActivities(RowKind::ActivitiesAbove, thread.activitiesAbove);
    keys.push_back({RowKind::Executions, index});
    addActivities(RowKind::ActivitiesBelow, thread.activitiesBelow);
    keys.push_back({RowKind::CpuKernels, index});
    std::erase_if(keys, [this](const RowKey& key) { return lanesOf({key}) == 0; });
    if (m_options.hiddenThreads.contains(index) || (keys.empty() && !m_rows.hasUnfinished(index)))
        return;

    if (addGroup({RowKind::Thread, index})) {
        for (const RowKey& key : keys)
            add({key, 1});
        addUnfinished(index, !thread.executions.empty());
    }
    if (!thread.gpuKernels.empty() && addGroup({RowKind::Gpu, index}))
        add({{RowKind::GpuKernels, index}, 1});
}

void RowArranger::addUnfinished(Maybe<Index> owner, bool runsWork)
{
    if (m_rows.hasUnfinished(owner) || (m_options.isLive && runsWork))
        add({{RowKind::Unfinished, owner}, 1});
}

void RowArranger::addNetwork(NetworkId network)
{
    const Network& which = trace().networks[network];
    // A layer that never ran has a row only while it is selected.
    const Maybe<LayerId> selected = hostOf(trace(), m_options.selectedLayer);
    std::vector<LayerId> layers;
    std::ranges::copy_if(which.layers, std::back_inserter(layers), [&](LayerId layer) {
        return hostOf(trace(), layer) == layer && (layer == selected || hasRun(layer));
    });
    const bool isEmpty =
        layers.empty() && which.inferenceTrack.empty() && !hasLife(which) && !m_rows.hasUnfinished(network);
    if (isEmpty || !addGroup({RowKind::Network, network}))
        return;
    addUnlessEmpty({RowKind::Lives, network}, 1);
    addUnfinished(network, true);
    for (const LayerId layer : layers)
        addLayer(layer, false, true);
}

void RowArranger::addNetworks()
{
    for (const NetworkId network : trace().networks.ids()) {
        if (!m_options.network || network == m_options.network)
            addNetwork(network);
    }

    std::vector<WorkloadId> strays;
    for (const WorkloadId workload : trace().workloads.ids()) {
        if (!trace().workloads[workload].layer && !trace().workloads[workload].executions.empty())
            strays.push_back(workload);
    }
    if (m_options.network || (strays.empty() && !m_rows.hasUnfinished(std::nullopt))
        || !addGroup({RowKind::UnknownLayers}))
        return;
    addUnfinished(std::nullopt, false);
    for (const WorkloadId workload : strays)
        add({{RowKind::Workload, workload}, 1});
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
            isOpen = addGroup({RowKind::CounterGroup, row.subject, row.level});
        if (isOpen)
            add({row, 1});
    }
}

void RowArranger::addLayerList(double room)
{
    const auto costOf = [&](LayerId layer) { return m_statistics.layers[layer].time.typical; };
    std::vector<LayerId> layers;
    if (m_options.markedLayers.empty()) {
        for (const LayerId layer : trace().layers.ids()) {
            if (hostOf(trace(), layer) == layer && costOf(layer) > 0 && isWanted({RowKind::Layer, layer})
                && (!m_options.network || trace().layers[layer].network == m_options.network))
                layers.push_back(layer);
        }
        const bool hasStrips =
            std::ranges::any_of(trace().workloads, [](const Workload& each) { return !each.kernels.empty(); });
        const double each = PlainRowHeight + (hasStrips ? Row::StripHeight : 0);
        const auto fitting = static_cast<std::size_t>(std::max(3.0, (room - PlainRowHeight) / each));
        const auto count = static_cast<std::ptrdiff_t>(std::min(layers.size(), fitting));
        std::ranges::partial_sort(layers, layers.begin() + count, {},
                                  [&](LayerId layer) { return std::pair(-costOf(layer), layer); });
        layers.resize(count);
        // The selected layer takes the last place, since its spans may be too short to find among a thread's.
        const Maybe<LayerId> selected = hostOf(trace(), m_options.selectedLayer);
        if (selected && isWanted({RowKind::Layer, selected}) && std::ranges::find(layers, *selected) == layers.end()) {
            layers.resize(std::min(layers.size(), fitting - 1));
            layers.push_back(*selected);
        }
    } else {
        std::set<LayerId> hosts;
        for (const LayerId layer : m_options.markedLayers)
            hosts.insert(*hostOf(trace(), layer));
        layers.assign(hosts.begin(), hosts.end());
    }
    const QString title = m_options.markedLayers.empty() ? u"Layers, costliest first"_s : u"Marked layers"_s;
    if (layers.empty() || !addGroup({RowKind::LayerList}, title))
        return;
    for (const LayerId layer : layers)
        addLayer(layer, true, false);
}

// A few threads leave most of the view empty, so the rest shows their executions by height and by layer.
void RowArranger::fillRoom()
{
    constexpr double LeastChart = 44;
    constexpr double MostChart = 260;
    const double room = m_options.room;
    // The lengths of queueing and waiting say nothing about the layers.
    const auto getsChart = [this](const Row& row) {
        return row.kind == RowKind::Executions && !row.staysOnTop && isWanted({RowKind::Durations, row.subject})
            && trace().threads[*row.subject].gpuKernels.empty() && trace().threads[*row.subject].gpuWaits.empty();
    };
    const auto charts = static_cast<double>(std::ranges::count_if(m_rows.all(), getsChart));
    const double free = room - m_rows.height();
    const bool hasCharts = charts > 0 && free - 4 * PlainRowHeight >= charts * LeastChart;
    addLayerList(free - (hasCharts ? std::clamp(0.4 * free, charts * LeastChart, charts * MostChart) : 0));
    if (!hasCharts)
        return;

    const double chartHeight = std::floor(std::clamp((room - m_rows.height()) / charts, LeastChart, MostChart));
    const std::vector<Row>& rows = m_rows.all();
    for (std::size_t position = 0; position < rows.size(); ++position) {
        if (!getsChart(rows[position]))
            continue;
        const Maybe<Index> thread = rows[position].subject;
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
    const Maybe<LayerId> host = hostOf(trace, selected.layer);
    if (options.arrangement == Arrangement::ByThread) {
        if (selected.execution) {
            const auto thread = static_cast<Index>(trace.executions[*selected.execution].thread);
            return within({RowKind::Thread, thread}, {RowKind::Executions, thread});
        }
        if (selected.inference) {
            const Index thread = trace.inferences[*selected.inference].thread;
            return within({RowKind::Thread, thread}, {RowKind::Inferences, thread});
        }
        if (host)
            return within({RowKind::LayerList}, {RowKind::Layer, host});
        return selected.network ? std::optional(RowKey{RowKind::Lives}) : std::nullopt;
    }
    if (host) {
        if (selected.workload && !selected.execution)
            options.toggled.insert({RowKind::Layer, host});
        const bool showsWorkload = selected.workload && options.toggled.contains({RowKind::Layer, host});
        return within({RowKind::Network, trace.layers[*host].network},
                      showsWorkload ? RowKey{RowKind::Workload, selected.workload} : RowKey{RowKind::Layer, host});
    }
    if (selected.workload)
        return within({RowKind::UnknownLayers}, {RowKind::Workload, selected.workload});
    if (selected.network)
        return RowKey{RowKind::Network, selected.network};
    return std::nullopt;
}

} // namespace nnscope
