// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/rowarranger.h"

#include "model/report/layerrows.h"
#include "model/text/format.h"
#include "views/timeline/spansearch.h"
#include "views/timeline/spantext.h"
#include "views/timeline/timescale.h"

#include <iterator>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The rows of a thread's bars, which share the room and are alike in height.
bool isNested(RowKind kind)
{
    using enum RowKind;
    return kind == Inferences || kind == Stages || kind == Blocks || kind == Executions || kind == CpuKernels
        || kind == GpuKernels;
}

double singleLaneHeight(RowKind kind)
{
    return isNested(kind) || kind == RowKind::Counter ? 36 : kind == RowKind::Network ? 24 : 20;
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
    RowArranger(const Statistics& statistics, const RowOptions& options, const TimelineRows& earlier)
        : m_statistics(statistics)
        , m_options(options)
        , m_rows(statistics, options.arrangement, earlier)
    {
    }

    TimelineRows arrange() &&;

private:
    const Trace& trace() const { return *m_statistics.trace; }
    /// These leave out a row that is hidden, or pinned and so at the top already. The first returns whether it is
    /// there.
    bool add(Row row);
    bool addGroup(Row heading); ///< Returns whether it is there and open.
    void addUnlessEmpty(RowKey key, int indent);
    void addLayer(Maybe<LayerId> layer, bool isApart, bool folds);

    int lanesOf(const Row& row) const;
    bool isWanted(const RowKey& key) const;
    bool isOpen(const RowKey& key) const { return m_options.toggled.contains(key) == key.startsFolded(); }
    bool hasRun(Maybe<LayerId> layer) const;
    void addCaveat(const QString& text);
    void addTopRows();
    std::vector<RowKey> stepsOf(Index thread) const;
    void addThreads();
    void addThread(Index index, bool hasHeading);
    void addGroupRuns(Index thread, GroupedSpans spans, int indent);
    void addNetwork(NetworkId network);
    void addUnfinished(Maybe<Index> owner, bool runsWork, int indent = 1);
    void addNetworks();
    void addCounters();
    void reduceToPicture(TimeRange range);
    void fitRoom();

    const Statistics& m_statistics;
    const RowOptions& m_options;
    TimelineRows m_rows;
    std::vector<Row> m_added;
    bool m_isOnTop = false;
    const bool m_hasKernels =
        std::ranges::any_of(trace().workloads, [](const Workload& workload) { return !workload.kernels.empty(); });
};

TimelineRows RowArranger::arrange() &&
{
    if (!trace().has(Content::Timeline) && !trace().has(Content::Tracks))
        return {};
    const bool byThread = m_options.arrangement == Arrangement::ByThread;
    // Growing a list of thousands of rows would take as long as making them.
    if (!byThread)
        m_added.reserve(trace().layers.size() + 4 * trace().networks.size() + 64);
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
        addThreads();
        addUnlessEmpty({RowKind::Lives, m_options.network}, 0);
    } else if (m_options.withSpans) {
        addNetworks();
    }
    addCounters();
    if (m_options.pictured)
        reduceToPicture(*m_options.pictured);
    if (m_options.room > 0)
        fitRoom();
    m_rows.assign(std::move(m_added));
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
        && (m_isOnTop ? std::ranges::none_of(m_added, [&](const RowKey& row) { return row == key; })
                      : !m_options.choices.isPinned(key));
}

bool RowArranger::hasRun(Maybe<LayerId> layer) const
{
    const std::vector<WorkloadId>& own = trace().layers[*layer].workloads;
    return (!own.empty() && !trace().workloads[own.front()].executions.empty())
        || lanesOf({{RowKind::Layer, layer}}) > 0;
}

bool RowArranger::add(Row row)
{
    if (!isWanted(row))
        return false;
    const bool hidesNesting = row.grouping() != Grouping::None
        && std::ranges::any_of(m_rows.trace().layers, [](const Layer& layer) { return layer.parent.hasValue(); });
    row.lanes = row.kind == RowKind::Steps || hidesNesting ? std::min(lanesOf(row), 1) : lanesOf(row);
    row.staysOnTop = m_isOnTop;
    // Stacked lanes get thinner, so that one busy row cannot take the whole view.
    const double eachOfMany = row.lanes <= 4 ? 18 : row.lanes <= 16 ? 9 : 4;
    row.height = row.lanes > 1 ? eachOfMany * row.lanes + 2 : singleLaneHeight(row.kind);
    if (row.strip != Row::NoStrip)
        row.height += Row::StripHeight;
    if (row.kind == RowKind::Unfinished && m_options.isLive)
        row.height = 2 * 18 + 2;
    m_added.push_back(std::move(row));
    return true;
}

bool RowArranger::addGroup(Row heading)
{
    heading.fold = isOpen(heading) ? Row::Open : Row::Folded;
    if (heading.fold == Row::Open) {
        heading.text.clear();
        heading.preview.reset();
    }
    return add(heading) && heading.fold == Row::Open;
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
        row.fold = isOpen(row) ? Row::Open : Row::Folded;
    if (m_hasKernels && lanesOf({{RowKind::LayerKernels, layer}}) > 0)
        row.strip = isQueued(trace().timingOf(layer)) ? Row::Queueing : Row::Kernels;
    if (!add(row) || row.fold != Row::Open)
        return;
    for (const WorkloadId workload : hostedWorkloads(trace(), *layer))
        addUnlessEmpty({RowKind::Workload, workload}, row.indent + 1);
    addUnlessEmpty({RowKind::LayerKernels, layer}, row.indent + 1);
}

void RowArranger::addCaveat(const QString& text)
{
    if (m_options.pictured || text.isEmpty())
        return;
    Row row{{RowKind::Caveat, static_cast<Index>(m_added.size())}};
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

std::vector<RowKey> RowArranger::stepsOf(Index thread) const
{
    std::vector<RowKey> steps;
    const auto addLevels = [&](RowKind kind, const std::vector<Track>& tracks) {
        for (Index level = 0; level < tracks.size(); ++level) {
            if (!holdsOnlyLoads(trace(), tracks[level]))
                steps.push_back({kind, thread, level});
        }
    };
    addLevels(RowKind::ActivitiesAbove, trace().threads[thread].activitiesAbove);
    addLevels(RowKind::ActivitiesBelow, trace().threads[thread].activitiesBelow);
    return steps;
}

void RowArranger::addThreads()
{
    std::vector<Index> busy;
    for (Index index = 0; index < trace().threads.size(); ++index) {
        const Thread& thread = trace().threads[index];
        const bool isEmpty = thread.inferences.empty() && thread.executions.empty() && stepsOf(index).empty()
            && !m_rows.hasUnfinished(index);
        if (!isEmpty && !m_options.hiddenThreads.contains(index))
            busy.push_back(index);
    }
    for (const Index index : busy)
        addThread(index, busy.size() > 1);
}

void RowArranger::addThread(Index index, bool hasHeading)
{
    const Thread& thread = trace().threads[index];
    Row heading{{RowKind::Thread, index}};
    heading.preview = RowKey{RowKind::Executions, index};
    if (hasHeading ? addGroup(heading) : isWanted(heading)) {
        const int indent = hasHeading ? 1 : 0;
        addUnlessEmpty({RowKind::Inferences, index}, indent);
        if (thread.gpuKernels.empty() || computesOnCpu(trace()))
            addGroupRuns(index, OfExecutions, indent);
        addUnlessEmpty({RowKind::Executions, index}, indent);
        addUnlessEmpty({RowKind::CpuKernels, index}, indent);

        std::vector<RowKey> steps = stepsOf(index);
        std::erase_if(steps, [this](const RowKey& key) { return !isWanted(key); });
        Row folded{{RowKind::Steps, index}, indent};
        if (!steps.empty())
            folded.preview = steps.front();
        if (!steps.empty() && addGroup(folded)) {
            for (const RowKey& key : steps)
                add({key, indent + 1});
        }
        addUnfinished(index, !thread.executions.empty(), indent);
    }
    Row gpu{{RowKind::Gpu, index}};
    gpu.preview = RowKey{RowKind::GpuKernels, index};
    if (!thread.gpuKernels.empty() && addGroup(gpu)) {
        addGroupRuns(index, OfGpuKernels, 1);
        add({*gpu.preview, 1});
    }
}

void RowArranger::addGroupRuns(Index thread, GroupedSpans spans, int indent)
{
    for (const RowKind kind : {RowKind::Stages, RowKind::Blocks}) {
        const Row row{{kind, thread, spans}, indent};
        if (m_rows.runsOf(row.grouping()).occurOn(trace(), thread))
            add(row);
    }
}

void RowArranger::addUnfinished(Maybe<Index> owner, bool runsWork, int indent)
{
    if (m_rows.hasUnfinished(owner) || (m_options.isLive && runsWork))
        add({{RowKind::Unfinished, owner}, indent});
}

void RowArranger::addNetwork(NetworkId network)
{
    const Network& which = trace().networks[network];
    // A layer that never ran has a row only while it is selected.
    const Maybe<LayerId> selected = hostOf(trace(), m_options.selectedLayer);
    std::vector<LayerId> layers;
    std::ranges::copy_if(which.layers, std::back_inserter(layers), [&](LayerId layer) {
        return hostOf(trace(), layer) == layer && (layer == selected || hasRun(layer))
            && (m_options.onlyLayers.empty() || m_options.onlyLayers.contains(layer));
    });
    const bool isEmpty =
        layers.empty() && which.inferenceTrack.empty() && !hasLife(which) && !m_rows.hasUnfinished(network);
    if (isEmpty || !addGroup({{RowKind::Network, network}}))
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
        || !addGroup({{RowKind::UnknownLayers}}))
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
    Row device{{RowKind::Device}};
    if (!trace().device.empty()) {
        QStringList categories;
        for (const RowKey& row : rows)
            categories << m_rows.counterOf(row).category.toLower();
        categories.removeDuplicates();
        device.text = u"%1: %2"_s.arg(countOf(std::ssize(rows), "track"), categories.join(u", "));
    }
    const bool isDeviceOpen = !rows.empty() && addGroup(device);

    const auto others = std::ssize(rows);
    for (Index counter = 0; counter < trace().counters.size(); ++counter) {
        if (!trace().counters[counter].samples.empty())
            rows.push_back({RowKind::Counter, counter, RuntimeCounters});
    }
    std::ranges::stable_sort(rows.begin() + others, rows.end(), {},
                             [&](const RowKey& row) { return m_rows.counterOf(row).category; });

    std::optional<QString> category;
    bool isShown = true;
    for (const RowKey& row : rows) {
        const RowKey group{RowKind::CounterGroup, row.subject, row.level};
        // The device's categories have no headings, but settings of release 0.2.0 can hide them.
        if (const QString& own = m_rows.counterOf(row).category; std::exchange(category, own) != own)
            isShown = row.level == RuntimeCounters ? addGroup({group}) : isDeviceOpen && isWanted(group);
        if (isShown)
            add({row, 1});
    }
}

void RowArranger::reduceToPicture(TimeRange range)
{
    const auto hasSpans = [&](const Row& row) {
        const SpanRef span = nearestSpan(trace(), m_rows.tracksOf(row), row.sort(), middleOf(range));
        return span && timeOf(trace(), span).overlaps(range);
    };
    const bool hasGaps = std::ranges::any_of(trace().gaps, [&](const Gap& gap) { return gap.span.overlaps(range); });
    std::vector<Row> kept;
    for (auto row = m_added.rbegin(); row != m_added.rend(); ++row) {
        const bool leadsRows = row->fold == Row::Open && !kept.empty() && kept.back().indent > row->indent;
        row->fold = Row::Fixed;
        if (leadsRows || row->kind == RowKind::Counter || (row->kind == RowKind::Gaps && hasGaps) || hasSpans(*row))
            kept.push_back(*row);
    }
    m_added.assign(kept.rbegin(), kept.rend());
}

void RowArranger::fitRoom()
{
    constexpr double Lowest = 22;
    constexpr double Highest = 48;
    const auto adapts = [](const Row& row) { return isNested(row.kind) && row.lanes == 1; };
    double room = m_options.room;
    for (const Row& row : m_added)
        room -= adapts(row) ? 0 : row.height;
    const auto count = static_cast<double>(std::ranges::count_if(m_added, adapts));
    for (Row& row : m_added) {
        if (adapts(row))
            row.height = std::clamp(std::floor(room / count), Lowest, Highest);
    }
}

} // namespace

TimelineRows arrangeRows(const Statistics& statistics, const RowOptions& options, const TimelineRows& earlier)
{
    return RowArranger(statistics, options, earlier).arrange();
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
        return host ? std::optional(RowKey{RowKind::Layer, host}) : std::nullopt;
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
