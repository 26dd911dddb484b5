// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/runtime.h"

#include "model/base/error.h"
#include "model/formats/executorch/modelplaces.h"
#include "model/formats/executorch/problems.h"
#include "model/formats/join/problems.h"
#include "model/formats/xnnpack/xnnpackkinds.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

struct KnownDelegate {
    QStringView id;
    QStringView name;
    Backend::Processor processor;
};

// QNN and Core ML choose among processors, and no file says which they chose.
constexpr KnownDelegate KnownDelegates[]{
    {u"XnnpackBackend", u"XNNPACK", Backend::Cpu},    {u"EthosUBackend", u"Ethos-U", Backend::Npu},
    {u"VulkanBackend", u"Vulkan", Backend::Gpu},      {u"MPSBackend", u"MPS", Backend::Gpu},
    {u"NeutronBackend", u"Neutron", Backend::Npu},    {u"QnnBackend", u"QNN", Backend::Unknown},
    {u"CoreMLBackend", u"Core ML", Backend::Unknown},
};

Backend backendNamed(const QString& name)
{
    if (name == Name)
        return {.name = name, .processor = Backend::Cpu, .isLastResort = true, .isOfHost = true};
    const auto* known = std::ranges::find(KnownDelegates, name, &KnownDelegate::name);
    const Backend::Processor processor = known == std::end(KnownDelegates) ? Backend::Unknown : known->processor;
    return {.name = name, .processor = processor, .isOfHost = processor == Backend::Cpu};
}

QString speedUpLayer(const Trace& trace, const Layer& layer)
{
    if (layer.backend == Name && trace.run.delegations.empty())
        return u"Nothing was delegated. Export the model with a partitioner, such as XnnpackPartitioner."_s;
    if (layer.backend == Name)
        return u"It ran outside the delegate. Replace it with an operator that the delegate takes, or link the optimised kernels in place of the portable ones."_s;
    if (layer.timing == Timing::WithoutSubgraph)
        return u"That is the part of the call that its steps do not account for. The delegate may spend it setting up tensors, or on work that it does not time, or its steps may have a coarser unit."_s;
    if (!layer.details.stepShares.empty())
        return u"Start with its step %1, which has %2 of the steps' sum."_s.arg(
            printable(layer.details.stepShares.front().first), formatPercent(layer.details.stepShares.front().second));
    if (layer.backend != XnnpackBackend || isCall(layer))
        return u"The delegate compiled that part of the model as a whole. Its own tools can look inside."_s;
    const bool mayQuantise =
        layer.details.dataType.contains(u"float") && !layer.details.convolutionMethod.contains(u'Q');
    return u"Start there: try %1%2 or more threads."_s.arg(
        multiplies(layer.family) ? u"fewer channels" : u"a smaller input", mayQuantise ? u", XNNPACKQuantizer" : u"");
}

Advice adviseOnExecutorch(Topic topic, const Trace& trace, Maybe<LayerId> layer)
{
    switch (topic) {
    case Topic::GetProfile:
        return howToGetProfile();
    case Topic::GetLayers:
        return u"Leave the event tracer's profiling level at kProfileAllEvents."_s;
    case Topic::GetSteadyTimes:
        return u"Profile six inferences or more, as with executor_runner --num_executions=30."_s;
    case Topic::SpeedUpLayer:
        return layer ? speedUpLayer(trace, trace.layers[*layer]) : QString();
    case Topic::DelegateMore:
        return u"At export, get_delegation_info() lists what the partitioner left."_s;
    case Topic::AvoidCopies:
        return u"XNNPACK changes the layout at both ends of each partition. Have fewer partitions, or export the model with channels-last inputs."_s;
    case Topic::FoldConstants:
        return u"Run constant_prop_pass at export, or delegate the operators that read them."_s;
    case Topic::CompareCompiled:
        return u"To compare by module, put each run into a folder with its .pte and its ETRecord."_s;
    case Topic::TellGraphsApart:
        return u"Export the method that ran by itself."_s;
    default:
        return {};
    }
}

/// Of several delegates, an accelerator is the one that the model was meant for.
void stateDelegation(Trace& trace, NetworkId network)
{
    std::erase_if(trace.run.delegations, [&](const Delegation& each) { return each.network == network; });
    QStringList instructions;
    for (const LayerId id : trace.networks[network].layers) {
        if (!trace.layers[id].parent)
            instructions << trace.layers[id].backend;
    }
    if (instructions.count(Name) == instructions.size())
        return;
    const QString wanted = std::ranges::min(instructions, {}, [](const QString& backend) {
        return std::pair(backend == Name, backendNamed(backend).isOfHost);
    });
    Delegation delegation{.host = Name,
                          .delegate = wanted,
                          .network = network,
                          .delegatedPartitions = instructions.count(wanted),
                          .isAccelerator = !backendNamed(wanted).isOfHost};
    delegation.taken = delegation.delegatedPartitions == instructions.size() ? Delegation::Whole : Delegation::Part;
    for (qsizetype position = 1; position < instructions.size(); ++position)
        delegation.adjoiningPartitions +=
            instructions[position] == wanted && instructions[position - 1] == wanted ? 1 : 0;
    trace.run.delegations.push_back(delegation);
}

/// The general problem would name the first step of such a partition, which need not be the one at fault.
void stateMisfits(Trace& trace)
{
    QStringList partitions;
    for (const Layer& layer : trace.layers) {
        if (isCall(layer) && layer.isUpkeep && !layer.place.operators.empty()
            && !trace.networks[layer.network].modelGraph()->operators[*layer.place.host].isOpaque)
            partitions << printable(layer.partition);
    }
    if (partitions.isEmpty())
        return;
    std::erase_if(trace.problems, [](const Problem& each) {
        return each.kind == problem::ModelPartlyJoined || each.kind == problem::StepsUnplaced;
    });
    trace.problems.push_back({problem::StepsUnplaced, partitions.size(), {partitions.first()}});
}

void takeProgramsNames(Trace& trace)
{
    for (const NetworkId id : trace.networks.ids()) {
        Network& network = trace.networks[id];
        const ModelGraph* graph = network.modelGraph();
        if (!graph)
            continue;
        std::map<Index, QString> delegates;
        for (const Operator& each : graph->operators) {
            if (!each.lowering.delegate.isEmpty())
                delegates[*each.lowering.instruction] = each.lowering.delegate;
        }
        stateDelegates(trace, id, delegates);
        if (std::ranges::count(trace.networks, graph, &Network::modelGraph) == 1 && network.model->graphs.size() > 1)
            network.displayName = printable(graph->name);
    }
    stateMisfits(trace);
    // Only the program tells the transposes that the exporter put in from the model's own.
    trace.run.runtime.timesCopies = true;
}

} // namespace

Runtime runtime()
{
    return {.name = Name,
            .advise = adviseOnExecutorch,
            .key = u"executorch"_s,
            .placeLayers = placeLayers,
            .modelFormat = ProgramFormat,
            .timesCopies = false,
            .namesSubgraph = false,
            .compilesAhead = true,
            .finishModelJoin = takeProgramsNames};
}

QString howToGetProfile()
{
    return u"ExecuTorch's executor_runner writes an ETDump with --etdump_path, if it is built with EXECUTORCH_ENABLE_EVENT_TRACER."_s;
}

Index instructionNumber(std::int64_t chain, std::int64_t instruction)
{
    constexpr std::int64_t Chains = 1000;
    constexpr std::int64_t InAChain = 1'000'000;
    if (chain < 0 || chain >= Chains || instruction < 0 || instruction >= InAChain)
        throw Error(u"is damaged: it refers to instruction %1 of chain %2."_s.arg(instruction).arg(chain));
    return Index(chain * InAChain + instruction);
}

QString nameOfDelegate(const QString& id)
{
    const auto* known = std::ranges::find(KnownDelegates, id, &KnownDelegate::id);
    return known != std::end(KnownDelegates) ? known->name.toString()
        : id.isEmpty() || id == Name         ? UnknownDelegate
                                             : id;
}

QString nameOfPartition(const QString& delegate, std::int64_t number)
{
    return (delegate == UnknownDelegate ? u"Partition "_s : delegate + u" partition "_s) + QString::number(number);
}

void stateDelegates(Trace& trace, NetworkId network, const std::map<Index, QString>& delegates)
{
    std::int64_t calls = 0;
    for (const LayerId id : trace.networks[network].layers) {
        Layer& layer = trace.layers[id];
        if (layer.parent) {
            layer.backend = trace.layers[*layer.parent].backend;
            layer.partition = trace.layers[*layer.parent].partition;
        } else if (isCall(layer)) {
            if (const auto named = delegates.find(*layer.instruction); named != delegates.end())
                layer.backend = named->second;
            // With its steps beside it, a call's own time is only a small part of its partition's.
            const QString partition = nameOfPartition(layer.backend, ++calls);
            layer.partition = layer.isUpkeep ? partition : QString();
            layer.fullName = layer.shortName = layer.isUpkeep ? u"Call of "_s + partition : partition;
        }
        trace.workloads[layer.workloads.front()].backend = layer.backend;
        trace.backends.insert(layer.backend, backendNamed(layer.backend));
    }
    stateDelegation(trace, network);
}

} // namespace nnscope::executorch
