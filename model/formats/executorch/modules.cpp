// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/modules.h"

#include "model/base/error.h"
#include "model/formats/executorch/kernels.h"
#include "model/formats/executorch/modelplaces.h"
#include "model/formats/executorch/problems.h"
#include "model/formats/executorch/runtime.h"
#include "model/formats/xnnpack/xnnpackkinds.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

std::int64_t productsIn(const Record::Origin& origin)
{
    return std::ranges::count_if(origin.kinds, [](const QString& kind) { return multiplies(familyOfKernel(kind)); });
}

/// One network, held against the record.
class ModuleFinder {
public:
    ModuleFinder(Trace& trace, NetworkId network, const Record& record)
        : m_trace(trace)
        , m_id(network)
        , m_network(trace.networks[network])
        , m_record(record)
    {
    }

    /// A clause on the first thing that shows the record to be of another program, or nothing.
    QString disagreement() const
    {
        if (m_record.handles.empty())
            return u"it has no method called forward"_s;
        const auto isForward = [](const ModelGraph& method) { return method.name == u"forward"; };
        if (m_network.model && !isForward(*m_network.modelGraph())
            && std::ranges::any_of(m_network.model->graphs, isForward))
            return u"it has the graph of forward, and %1 ran"_s.arg(printable(m_network.modelGraph()->name));
        for (const auto check :
             {&ModuleFinder::otherInstructions, &ModuleFinder::otherKinds, &ModuleFinder::otherProducts}) {
            if (QString clause = (this->*check)(); !clause.isEmpty())
                return clause;
        }
        return {};
    }

    void nameLayers()
    {
        if (m_record.delegates && !m_trace.onlyDescribes())
            stateDelegates(m_trace, m_id, *m_record.delegates);
        std::map<Index, QString> shared;
        for (const LayerId id : m_network.layers) {
            Layer& layer = m_trace.layers[id];
            const Lowering lowering = loweringOf(layer);
            const Record::Origin* origin = originOf(layer);
            layer.module = origin ? origin->module : QString();
            layer.scope = QString(layer.module).replace(u'.', u'/');
            if (layer.module.isEmpty() && !lowering.delegate.isEmpty()) {
                if (!shared.contains(*lowering.instruction))
                    shared[*lowering.instruction] = scopeAround(*lowering.instruction);
                layer.scope = shared[*lowering.instruction];
            } else if (!layer.module.isEmpty() && !layer.fullName.startsWith(layer.module + u'/')) {
                layer.fullName.prepend(layer.module + u'/');
            }
            // The modules are the better groups, and a partition would cut them up.
            if (m_network.model)
                layer.partition.clear();
        }
    }

private:
    QString otherInstructions() const
    {
        Index last = 0;
        for (const LayerId id : m_network.layers) {
            const Lowering lowering = loweringOf(m_trace.layers[id]);
            if (!lowering.instruction)
                continue;
            last = std::max(last, *lowering.instruction);
            const bool isDelegated = !lowering.delegate.isEmpty();
            if (m_record.delegates && m_record.delegates->contains(*lowering.instruction) != isDelegated)
                return u"instruction %1 is %2a delegate's call, unlike in the record"_s.arg(*lowering.instruction)
                    .arg(isDelegated ? u"" : u"not ");
            if (isDelegated && m_record.delegates && lowering.delegate != UnknownDelegate
                && lowering.delegate != m_record.delegates->at(*lowering.instruction))
                return u"instruction %1 calls %2, where it has %3"_s.arg(
                    QString::number(*lowering.instruction), printable(lowering.delegate),
                    printable(m_record.delegates->at(*lowering.instruction)));
        }
        // With one network, no branch has left the end out.
        const bool isWhole = m_trace.networks.size() == 1 && m_network.tally.count > 0 && !m_network.layers.empty();
        const Index end = m_record.handles.rbegin()->first;
        return isWhole && !m_network.model && last < end ? u"its instruction %1 did not run"_s.arg(end) : QString();
    }

    // The exporter's last passes replace views, sizes and a few other light operators.
    QString otherKinds() const
    {
        std::int64_t kernels = 0;
        QStringList renamed;
        for (const LayerId id : m_network.layers) {
            const Layer& layer = m_trace.layers[id];
            const Lowering lowering = loweringOf(layer);
            const bool isKernel = lowering.instruction && lowering.delegate.isEmpty();
            if (!isKernel && !lowering.origin)
                continue;
            const Record::Origin* origin = originOf(layer);
            const QString clause =
                u"it does not have %1 at instruction %2"_s.arg(layer.label, QString::number(*lowering.instruction));
            if (multiplies(layer.family) && (!origin || productsIn(*origin) == 0))
                return clause;
            const bool onlyCounts =
                !layer.place.operators.empty() && m_network.modelGraph()->operators[*layer.place.host].outputs.empty();
            if (!isKernel || !origin || onlyCounts || layer.details.kind.isEmpty()
                || layer.family == OperatorFamily::Rearranging)
                continue;
            ++kernels;
            if (!origin->kinds.contains(layer.details.kind) && !multiplies(layer.family))
                renamed << clause;
        }
        return 4 * renamed.size() > kernels + 1 ? renamed.front() : QString();
    }

    // The nodes that were made of one, such as the two products of an attention, may lie in several partitions.
    QString otherProducts() const
    {
        std::map<Index, std::int64_t> products;
        for (const LayerId id : m_network.layers) {
            if (const Layer& layer = m_trace.layers[id]; layer.parent && layer.backend == XnnpackBackend)
                products[*layer.instruction] += multiplies(layer.family) ? 1 : 0;
        }
        for (const auto& [instruction, ran] : products) {
            std::int64_t least = 0;
            std::int64_t most = 0;
            for (const Record::Origin* origin : originsOf(instruction)) {
                most += productsIn(*origin);
                if (origin->kinds.size() - std::ranges::count_if(origin->kinds, kernelQuantises) == 1)
                    least += productsIn(*origin);
            }
            if (exceedsProducts(ran, most) || exceedsProducts(least, ran))
                return u"the partition at instruction %1 ran %2 convolutions and matrix products, where it has %3"_s
                    .arg(instruction)
                    .arg(ran)
                    .arg(most);
        }
        return {};
    }

    Lowering loweringOf(const Layer& layer) const
    {
        if (!layer.place.operators.empty() && !isCall(layer))
            return m_network.modelGraph()->operators[*layer.place.host].lowering;
        return {.instruction = layer.instruction,
                .delegate = isCall(layer) || layer.parent ? layer.backend : QString()};
    }

    std::vector<const Record::Origin*> originsOf(Index instruction) const
    {
        std::vector<const Record::Origin*> origins;
        const auto handles = m_record.handles.find(instruction);
        for (const Index handle : handles == m_record.handles.end() ? std::vector<Index>() : handles->second) {
            if (const auto origin = m_record.origins.find(handle); origin != m_record.origins.end())
                origins.push_back(&origin->second);
        }
        return origins;
    }

    /// Null for a call, a step that has no place, and what a delegate put in.
    const Record::Origin* originOf(const Layer& layer) const
    {
        const Lowering lowering = loweringOf(layer);
        const auto handles =
            lowering.instruction ? m_record.handles.find(*lowering.instruction) : m_record.handles.end();
        if (handles == m_record.handles.end() || handles->second.empty())
            return nullptr;
        const Maybe<Index> handle = lowering.delegate.isEmpty() ? handles->second.front() : lowering.origin;
        const bool isThere =
            handle && std::ranges::binary_search(handles->second, *handle) && m_record.origins.contains(*handle);
        return isThere ? &m_record.origins.at(*handle) : nullptr;
    }

    /// The innermost that holds all of a partition.
    QString scopeAround(Index instruction) const
    {
        std::optional<QStringList> common;
        for (const Record::Origin* origin : originsOf(instruction)) {
            if (std::ranges::all_of(origin->kinds, kernelQuantises))
                continue;
            const QStringList own = origin->module.split(u'.');
            common =
                common ? QStringList(common->cbegin(), std::ranges::mismatch(std::as_const(*common), own).in1) : own;
        }
        return common.value_or(QStringList()).join(u'/');
    }

    Trace& m_trace;
    NetworkId m_id;
    const Network& m_network;
    const Record& m_record;
};

void nameModules(Trace& trace, const Record& record)
{
    QStringList disagreements;
    for (const NetworkId network : trace.networks.ids()) {
        ModuleFinder finder(trace, network, record);
        if (const QString clause = finder.disagreement(); clause.isEmpty())
            finder.nameLayers();
        else
            disagreements << clause;
    }
    if (!disagreements.isEmpty() && disagreements.size() == std::ssize(trace.networks))
        throw Error(u"%1 is not the record of this program: %2."_s.arg(record.title, disagreements.front()));
}

void joinRecord(Trace& trace, const std::shared_ptr<const Record>& record)
{
    const bool isProgram =
        trace.onlyDescribes() && trace.networks.front().model && trace.networks.front().model->format == ProgramFormat;
    if (!isProgram && trace.run.runtime.name != Name)
        throw Error(u"%1 can be joined only to an ETDump or a .pte."_s.arg(record->title));
    nameModules(trace, *record);
    // The steps get their modules only once a program has placed them.
    trace.run.runtime.finishModelJoin = [record, earlier = trace.run.runtime.finishModelJoin](Trace& joined) {
        if (earlier)
            earlier(joined);
        nameModules(joined, *record);
    };
}

} // namespace

std::shared_ptr<Trace> traceOfRecord(Record record)
{
    const auto trace = std::make_shared<Trace>();
    trace->run.inputs = {u"modules"_s};
    trace->problems.push_back({problem::RecordAlone, 1, {record.title}});
    trace->run.runtime.joinGraph =
        [kept = std::make_shared<const Record>(std::move(record))](Trace& run, const Trace&) { joinRecord(run, kept); };
    return trace;
}

} // namespace nnscope::executorch
