// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/profilewriter.h"

#include "model/base/error.h"
#include "model/formats/litert/delegates.h"
#include "model/formats/litert/gpukernels.h"
#include "model/formats/litert/problems.h"
#include "model/formats/litert/rowname.h"
#include "model/formats/litert/runtime.h"
#include "model/formats/models/tflitekinds.h"
#include "model/formats/xnnpack/xnnpackkinds.h"
#include "model/text/format.h"
#include "model/trace/tracewriter.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope::litert {
namespace {

struct NamedRow : RowName {
    const Row* row;
};

/// Returns whether they are then as they ran. Despite its title, 2.19 shuffles a table if a run has more events than it
/// has rows.
bool putInOrder(std::vector<NamedRow>& rows, const Table& table, const Benchmark& benchmark)
{
    const auto isUpkeep = [](const NamedRow& row) { return row.sort == RowName::Upkeep; };
    const auto first = std::stable_partition(rows.begin(), rows.end(), isUpkeep);
    QSet<Index> numbers;
    for (auto row = first; row != rows.end(); ++row) {
        if (row->sort == first->sort && row->sort != RowName::Partition && row->number)
            numbers << *row->number;
    }
    if (numbers.size() == rows.end() - first) {
        std::ranges::sort(first, rows.end(), {}, &NamedRow::number);
        return true;
    }
    const bool repeats = std::ranges::any_of(rows, [](const NamedRow& row) { return row.row->calls > 1; });
    return table.lacks.isEmpty() && (table.statesOrder || (!repeats && benchmark.tables.size() == 1));
}

/// Of this network and the later ones, which are its subgraphs while it is being written.
QStringList backendsFrom(const Trace& trace, NetworkId first)
{
    QStringList backends;
    for (NetworkId network = first; network < trace.networks.size(); ++network) {
        for (const LayerId layer : trace.networks[network].layers)
            backends << trace.workloads[trace.layers[layer].workloads.front()].backend;
    }
    backends.removeDuplicates();
    return backends;
}

/// Of the delegates that the log and the rows name, the one that the model was meant for: an accelerator before
/// XNNPACK.
void stateDelegation(Trace& trace, NetworkId id, std::vector<Delegation> asked)
{
    const QStringList ran = backendsFrom(trace, id);
    for (const QString& backend : ran) {
        if (std::ranges::count(asked, backend, &Delegation::delegate) == 0)
            asked.push_back({Name, backend});
    }
    // Flex runs what LiteRT lacks, and is no faster.
    std::erase_if(asked, [](const Delegation& each) { return each.delegate == Name || each.delegate == u"Flex"; });
    if (asked.empty())
        return;
    Delegation wanted = std::ranges::min(asked, {}, [&](const Delegation& each) {
        return std::tuple(backendNamed(each.delegate).isOfHost, !ran.contains(each.delegate),
                          each.taken == Delegation::Nothing);
    });
    wanted.network = id;
    wanted.isAccelerator = !backendNamed(wanted.delegate).isOfHost;

    const Network& network = trace.networks[id];
    std::int64_t partitions = 0;
    bool mayHideIt = network.lacksLayers();
    for (const LayerId layer : network.layers) {
        const QString& kind = trace.layers[layer].details.kind;
        const RowName::Sort sort = parseRowName(kind, trace.layers[layer].name).sort;
        const bool isOwn = trace.workloads[trace.layers[layer].workloads.front()].backend == wanted.delegate;
        partitions += isOwn && (sort == RowName::Partition || isCompiledOperator(kind)) ? 1 : 0;
        mayHideIt |= sort == RowName::Operator && kind != kind.toUpper() && !kind.startsWith(u"TFLite_");
    }
    // XNNPACK shares LiteRT's memory, so its partitions cost nothing that a row would not show.
    if (partitions > 0 || wanted.delegate == XnnpackBackend)
        wanted.delegatedPartitions = partitions;
    // The rows outrank the log, in which a delegate may announce its part and then fail.
    if (ran.contains(wanted.delegate))
        wanted.taken = wanted.taken == Delegation::Nothing ? Delegation::Unknown : wanted.taken;
    else if (!mayHideIt)
        wanted.taken = Delegation::Nothing;
    trace.run.delegations.push_back(std::move(wanted));
}

class BenchmarkWriter {
public:
    std::shared_ptr<Trace> write(const std::vector<Benchmark>& benchmarks)
    {
        RunInfo& run = m_trace.run;
        run.runtime = runtime();
        run.version = Name;
        const bool hasTables = std::ranges::any_of(benchmarks, [](const auto& each) { return !each.tables.empty(); });
        std::vector<const Benchmark*> shown;
        for (const Benchmark& benchmark : benchmarks) {
            if (hasTables && benchmark.tables.empty())
                noteProblem(m_trace.problems, {problem::TimesOfOtherRun});
            else
                shown.push_back(&benchmark);
        }
        run.hasLogOfStart = true;
        for (std::size_t number = 0; number < shown.size(); ++number)
            writeRun(*shown[number], shown.size() > 1 ? u"Run %1"_s.arg(number + 1) : QString());
        run.hasDetails = !m_trace.layers.empty();
        run.inputs = {run.hasDetails ? u"profile"_s : u"log"_s};
        return m_writer.snapshot();
    }

private:
    void writeRun(const Benchmark& benchmark, const QString& name)
    {
        const auto id = NetworkId(m_trace.networks.size());
        for (const Table& table : benchmark.tables.empty() ? std::vector<Table>(1) : benchmark.tables)
            writeTable(table, benchmark, name);
        const std::optional<Timings> clock = benchmark.clock.inferences();
        const bool isLogOwn =
            !clock || takeWallClock(m_trace, id, *clock, benchmark.isBroken && !benchmark.tables.empty());
        m_trace.run.hasLogOfStart &= isLogOwn && benchmark.hasStart;
        m_trace.networks[id].loadTime = benchmark.initialisation;
        if (isLogOwn)
            describeRun(m_trace.networks[id], benchmark);
        else
            noteProblem(m_trace.problems, {problem::TimesOfOtherRun});

        const QStringList ran = backendsFrom(m_trace, id);
        if (m_trace.backends.contains(u"NNAPI"_s) && isLogOwn)
            m_trace.backends[u"NNAPI"_s].processor = benchmark.delegates.processorOfNnapi();
        stateDelegation(m_trace, id, isLogOwn ? benchmark.delegates.delegations(ran) : std::vector<Delegation>());
    }

    void writeTable(const Table& table, const Benchmark& benchmark, const QString& runName)
    {
        const NetworkId id = m_writer.addNetwork(std::nullopt);
        m_writer.setInferenceTotals(id, table.runs);
        std::vector<NamedRow> rows;
        for (const Row& row : table.rows) {
            NamedRow& named = rows.emplace_back(NamedRow{parseRowName(row.type, row.name), &row});
            named.sort = named.sort == RowName::Operator && benchmark.delegates.names(row.type) ? RowName::Partition
                                                                                                : named.sort;
        }

        Network& network = m_trace.networks[id];
        network.subgraph = table.subgraph;
        network.times = Times::SteadyTotals;
        network.span = InferenceSpan::SumOfLayers;
        network.totals = {.deviation = table.deviation, .layerRuns = table.rowRuns};
        network.completeness = !table.lacks.isEmpty() || rows.empty() ? Completeness::Partial
            : table.isByKind                                          ? Completeness::ByKind
                                                                      : Completeness::Whole;
        network.structure =
            !table.isByKind && putInOrder(rows, table, benchmark) ? Structure::Ordered : Structure::Unordered;
        const QString graphName = !table.subgraph ? u"Inside the delegate"_s
            : *table.subgraph > 0 ? u"Subgraph %1 %2"_s.arg(QString::number(*table.subgraph), printable(table.name))
                                  : QString();
        network.displayName = (runName + u' ' + graphName).trimmed();
        if (table.isByKind)
            noteProblem(m_trace.problems, {problem::OnlyKinds});
        if (!table.lacks.isEmpty())
            noteProblem(m_trace.problems, {problem::TableIncomplete, 1, {table.lacks}});

        m_partitions.clear();
        for (const NamedRow& row : rows)
            writeRow(row, id);
    }

    static void describeRun(Network& network, const Benchmark& benchmark)
    {
        if (benchmark.clock.initialisation())
            network.loadTime = benchmark.clock.initialisation();
        if (!benchmark.modelPath.isEmpty())
            network.labels.push_back({u"Model"_s, benchmark.modelPath});
        if (!benchmark.threads.isEmpty())
            network.labels.push_back({u"Threads"_s, benchmark.threads});
    }

    void writeRow(const NamedRow& named, NetworkId network)
    {
        const Row& row = *named.row;
        const LayerId id = m_writer.addLayer(network, std::nullopt, row.name);
        Layer& layer = m_trace.layers[id];
        layer.details.kind = layer.details.operation = row.type;
        layer.family = OperatorFamily::Other;
        if (row.calls > 1)
            layer.labels.push_back({CallsLabel, QString::number(row.calls)});

        QString backend = Name;
        switch (named.sort) {
        case RowName::Operator:
            describeOperator(layer, named);
            backend = isCompiledOperator(row.type) ? nameOfDelegate(row.type) : Name;
            break;
        case RowName::Partition:
            backend = nameOfDelegate(row.type);
            layer.fullName = layer.shortName =
                u"%1 partition %2"_s.arg(backend, QString::number(++m_partitions[backend]));
            layer.parts.back().stem = named.text;
            break;
        case RowName::Xnnpack:
            backend = XnnpackBackend;
            describeXnnpackOperator(layer, named);
            break;
        case RowName::GpuKernel:
            backend = u"GPU"_s;
            describeGpuKernel(layer, named.text.isEmpty() ? row.type : named.text);
            break;
        case RowName::DelegateStep:
            backend = u"Delegate"_s;
            layer.fullName = u"%1 #%2"_s.arg(named.text, QString::number(*named.number));
            break;
        case RowName::Upkeep:
            layer.fullName = layer.shortName = row.type;
            break;
        }
        layer.isUpkeep = named.sort == RowName::Upkeep || runsSubgraphs(row.type);
        layer.quantises = row.type == u"QUANTIZE" || row.type == u"DEQUANTIZE" || xnnpackQuantises(row.type);
        if (m_trace.networks[network].completeness == Completeness::ByKind) {
            layer.fullName = layer.shortName =
                row.calls > 1 ? u"%1 (all %2)"_s.arg(row.type, QString::number(row.calls)) : row.type;
            layer.parts = {{row.type, row.type}};
        }
        if (!m_trace.backends.contains(backend))
            m_trace.backends.insert(backend, backendNamed(backend));
        m_trace.backends[backend].isAsynchronous |= named.sort == RowName::GpuKernel;
        m_writer.setWorkloadTotals(m_writer.addWorkload(id, std::nullopt, backend), row.tally);
    }

    void describeOperator(Layer& layer, const NamedRow& named)
    {
        static const QRegularExpression nextName(u";|, "_s);
        const QString kind = layer.details.operation = named.row->type.section(u'/', 0, 0);
        layer.family = tflite::familyOfKind(kind);
        // A subgraph's rows bear the names of the main graph's tensors, which mean nothing there.
        const bool isOfMain = m_trace.networks[layer.network].subgraph == 0;
        const QString output = isOfMain ? named.text.left(named.text.indexOf(nextName)) : QString();
        layer.scope = output.section(u'/', 0, -2);
        layer.shortName = named.number ? u"%1 %2"_s.arg(kind, QString::number(*named.number))
            : output.isEmpty()         ? kind
                                       : output.section(u'/', -1);
        layer.fullName = output.isEmpty() ? layer.shortName
            : !named.number               ? output
                                          : u"%1 [%2]"_s.arg(layer.shortName, output);
        if (!output.isEmpty())
            layer.parts.back().stem = named.text;
    }

    void describeXnnpackOperator(Layer& layer, const NamedRow& named)
    {
        const Row& row = *named.row;
        layer.details.operation = xnnpackOperation(row.type);
        layer.family = xnnpackFamily(row.type);
        layer.parts.back().stem = row.type;
        if (!named.number)
            return;
        // It is no index of the model's, and must not look like one.
        layer.fullName = u"%1 #%2"_s.arg(row.type, QString::number(*named.number));
        layer.shortName = u"%1 #%2"_s.arg(layer.details.operation, QString::number(*named.number));
        if (row.calls > 1 && m_trace.networks[layer.network].subgraph == 0) {
            layer.shortName += u" (all %1)"_s.arg(row.calls);
            noteProblem(m_trace.problems, {problem::RowsMerged, 1, {Name, printable(layer.fullName)}});
        }
    }

    TraceWriter m_writer;
    Trace& m_trace = m_writer.trace();
    QHash<QString, int> m_partitions; ///< By delegate, in the table in hand.
};

} // namespace

std::shared_ptr<Trace> traceOfBenchmarks(const std::vector<Benchmark>& benchmarks)
{
    return BenchmarkWriter().write(benchmarks);
}

std::shared_ptr<const Trace> joinLog(const Trace& table, const std::vector<std::shared_ptr<const Trace>>& logs)
{
    const auto joined = std::make_shared<Trace>(table);
    const Trace& log = *logs.front();
    const NetworkId first{};
    if (logs.size() > 1 || log.has(Content::Layers) || log.networks.size() > 1
        || table.networks[first].span != InferenceSpan::SumOfLayers
        || !takeWallClock(*joined, first, {log.networks[first].tally, log.networks[first].totals}, false))
        throw Error(u"The files of LiteRT are of several runs. To set two runs against each other, compare them."_s);
    Network& network = joined->networks[first];
    network.loadTime = log.networks[first].loadTime ? log.networks[first].loadTime : network.loadTime;
    network.labels = log.networks[first].labels;
    joined->run.inputs += log.run.inputs;
    joined->run.hasLogOfStart = log.run.hasLogOfStart;
    joined->run.delegations.clear();
    stateDelegation(*joined, first, log.run.delegations);
    return joined;
}

} // namespace nnscope::litert
