// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/profilewriter.h"

#include "model/formats/litert/problems.h"
#include "model/formats/litert/rowname.h"
#include "model/formats/litert/runtime.h"
#include "model/formats/litert/xnnpackkinds.h"
#include "model/formats/models/tflitekinds.h"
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

QString delegateOfType(const QString& type)
{
    static const QRegularExpression armnn(u"arm ?nn"_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression frame(u"^TfLite|[ _]?[Dd]elegate(V\\d)?"_s);
    // The join knows a delegate's partitions by the name of its runtime.
    if (type.contains(armnn))
        return u"Arm NN"_s;
    const QString name = QString(type).remove(frame);
    return name.isEmpty() ? type : name.size() <= 7 && type.startsWith(u"TfLite") ? name.toUpper() : name;
}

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

class BenchmarkWriter {
public:
    std::shared_ptr<Trace> write(const std::vector<Benchmark>& benchmarks)
    {
        RunInfo& run = m_trace.run;
        run.runtime = runtime();
        run.version = Name;
        run.inputs = {u"profile"_s};
        run.hasDetails = true;
        for (std::size_t number = 0; number < benchmarks.size(); ++number) {
            for (const Table& table : benchmarks[number].tables)
                writeTable(table, benchmarks[number], benchmarks.size() > 1 ? u"Run %1"_s.arg(number + 1) : QString());
        }
        if (benchmarks.size() == 1)
            findUndelegated();
        if (const Benchmark& first = benchmarks.front();
            first.wallClock && std::cmp_equal(first.tables.size(), m_trace.networks.size()))
            run.wallClock = {*first.wallClock, first.medianWallClock};
        return m_writer.snapshot();
    }

private:
    void writeTable(const Table& table, const Benchmark& benchmark, const QString& runName)
    {
        const NetworkId id = m_writer.addNetwork(std::nullopt);
        m_writer.setInferenceTotals(id, table.runs);
        std::vector<NamedRow> rows;
        for (const Row& row : table.rows)
            rows.push_back({parseRowName(row.type, row.name), &row});

        Network& network = m_trace.networks[id];
        network.subgraph = table.subgraph;
        network.times = Times::SteadyTotals;
        network.span = InferenceSpan::SumOfLayers;
        network.completeness = table.lacks.isEmpty() ? Completeness::Whole : Completeness::Partial;
        network.structure = putInOrder(rows, table, benchmark) ? Structure::Ordered : Structure::Unordered;
        const QString graphName = !table.subgraph ? u"Inside the delegate"_s
            : *table.subgraph > 0 ? u"Subgraph %1 %2"_s.arg(QString::number(*table.subgraph), printable(table.name))
                                  : QString();
        network.displayName = (runName + u' ' + graphName).trimmed();
        if (&table == &benchmark.tables.front())
            describeRun(network, benchmark);
        if (network.lacksLayers())
            noteProblem(m_trace.problems, {problem::TableIncomplete, 1, {table.lacks}});

        m_partitions.clear();
        for (const NamedRow& row : rows)
            writeRow(row, id);
    }

    static void describeRun(Network& network, const Benchmark& benchmark)
    {
        network.loadTime = benchmark.initialisation;
        if (!benchmark.modelPath.isEmpty())
            network.labels.push_back({u"Model"_s, benchmark.modelPath});
        if (!benchmark.threads.isEmpty())
            network.labels.push_back({u"Threads"_s, benchmark.threads});
        if (benchmark.wallClock)
            network.labels.push_back({u"Mean wall clock"_s, formatDuration(*benchmark.wallClock)});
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

        Backend backend{.name = Name, .processor = Backend::Cpu};
        switch (named.sort) {
        case RowName::Operator:
            describeOperator(layer, named);
            break;
        case RowName::Partition:
            backend = {.name = delegateOfType(row.type)};
            layer.fullName = u"%1 partition %2"_s.arg(backend.name, QString::number(++m_partitions[backend.name]));
            layer.shortName = layer.fullName;
            layer.parts.back().stem = named.text;
            break;
        case RowName::Xnnpack:
            backend.name = XnnpackBackend;
            describeXnnpackOperator(layer, named);
            break;
        case RowName::DelegateStep:
            backend = {.name = u"Delegate"_s};
            layer.fullName = u"%1 #%2"_s.arg(named.text, QString::number(*named.number));
            break;
        case RowName::Upkeep:
            layer.fullName = layer.shortName = row.type;
            break;
        }
        m_trace.backends.insert(backend.name, backend);
        m_writer.setWorkloadTotals(m_writer.addWorkload(id, std::nullopt, backend.name), row.tally);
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
        // It is no index of the model's, and must not look like one.
        layer.fullName = u"%1 #%2"_s.arg(row.type, QString::number(*named.number));
        layer.shortName = u"%1 #%2"_s.arg(layer.details.operation, QString::number(*named.number));
        if (row.calls > 1 && m_trace.networks[layer.network].subgraph == 0) {
            layer.shortName += u" (all %1)"_s.arg(row.calls);
            noteProblem(m_trace.problems, {problem::RowsMerged, 1, {Name, printable(layer.fullName)}});
        }
    }

    void findUndelegated()
    {
        Undelegated rest{.host = Name};
        bool hasDelegate = false;
        for (const LayerId id : m_trace.networks.front().layers) {
            const Layer& layer = m_trace.layers[id];
            const RowName::Sort sort = parseRowName(layer.details.kind, layer.name).sort;
            hasDelegate |= sort != RowName::Operator && sort != RowName::Upkeep;
            rest.delegatedPartitions += sort == RowName::Partition ? 1 : 0;
            if (sort == RowName::Operator && !runsSubgraphs(layer.details.kind))
                rest.layers.push_back(id);
        }
        if (hasDelegate && !rest.layers.empty() && !m_trace.networks.front().lacksLayers())
            m_trace.run.undelegated = std::move(rest);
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

} // namespace nnscope::litert
