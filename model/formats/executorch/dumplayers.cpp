// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/dumplayers.h"

#include "model/formats/executorch/kernels.h"
#include "model/formats/executorch/problems.h"
#include "model/formats/executorch/runtime.h"
#include "model/formats/xnnpack/xnnpackkinds.h"
#include "model/text/format.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

/// XNNPACK cuts each length to whole microseconds.
constexpr Nanos XnnpackRounding = 1000;

/// Such as `Convolution (NHWC, F32) GEMM`, less the number after it. Empty for the step of another delegate.
QString xnnpackTypeOf(const QString& step)
{
    static const QRegularExpression form(uR"(^([A-Z][A-Za-z ]+ \([A-Z0-9, ]+\)[\w ]*) #\d+$)"_s);
    return form.match(step).captured(1);
}

void describeXnnpackStep(Layer& layer, const QString& step, const QString& type)
{
    static const QRegularExpression layoutAndTypes(uR"( \(.*\))"_s);
    static const QRegularExpression floats(uR"(F(16|32))"_s);
    layer.shortName = QString(step).remove(layoutAndTypes);
    layer.details.kind = layer.details.operation = xnnpackOperation(type);
    // That one name stands for activations and conversions alike.
    layer.family = layer.details.kind == u"Unary Elementwise" ? OperatorFamily::Unknown : xnnpackFamily(type);
    layer.quantises = xnnpackQuantises(type);
    layer.rounding = XnnpackRounding;
    if (!multiplies(layer.family))
        return;
    layer.details.convolutionMethod = type;
    const QRegularExpressionMatch width = floats.match(type);
    if (width.hasMatch())
        layer.details.dataType = u"float"_s + width.captured(1);
    else if (type.contains(u'Q'))
        layer.details.dataType = type.contains(u"QU8") ? u"uint8"_s : u"int8"_s;
}

} // namespace

DumpLayers::DumpLayers(const Dump& dump, TraceWriter& writer)
    : m_dump(dump)
    , m_writer(writer)
{
}

DumpLayers::Key DumpLayers::keyOf(Event::Sort sort, Index instruction, Index name)
{
    return Key(instruction) << 32 | Key(sort) << 24 | name;
}

const DumpLayers::Slot& DumpLayers::slotOf(NetworkId network, const Event& event) const
{
    return m_drafts[network].byKey.at(keyOf(event));
}

std::vector<Pass> DumpLayers::sortIntoNetworks()
{
    std::vector<Pass> passes;
    for (std::size_t first = 0, last = 0; last < m_dump.events.size(); ++last) {
        if (m_dump.events[last].sort < Event::Inference)
            continue;
        Pass pass{std::exchange(first, last + 1), last};
        pass.network = networkOf(pass);
        if (pass.network)
            takeIn(pass);
        if (pass.network || pass.first < pass.last)
            passes.push_back(pass);
    }
    for (const NetworkId network : m_drafts.ids())
        addLayers(network);
    return passes;
}

Maybe<NetworkId> DumpLayers::networkOf(const Pass& pass)
{
    std::vector<Key> keys;
    bool hasInstructions = false;
    for (std::size_t position = pass.first; position < pass.last; ++position) {
        const Event& event = m_dump.events[position];
        hasInstructions |= event.sort < Event::Step;
        if (event.sort < Event::Other)
            keys.push_back(keyOf(event));
    }
    const bool isFinished = m_dump.events[pass.last].sort == Event::Inference;
    if (!hasInstructions && !isFinished)
        return std::nullopt;
    // An inference that failed has only the beginning of its method.
    if (m_latestNetwork
        && (isFinished
                ? keys == m_latestKeys
                : keys.size() <= m_latestKeys.size() && std::equal(keys.begin(), keys.end(), m_latestKeys.begin())))
        return m_latestNetwork;

    m_latestKeys = keys;
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    if (!m_networks.contains(keys)) {
        m_networks[keys] = m_writer.addNetwork(std::nullopt);
        m_drafts.emplace_back();
    }
    return m_latestNetwork = m_networks[keys];
}

void DumpLayers::takeIn(const Pass& pass)
{
    Draft& draft = m_drafts[*pass.network];
    for (std::size_t inner = pass.first, position = pass.first; position < pass.last; ++position) {
        const Event& event = m_dump.events[position];
        if (event.sort != Event::Kernel && event.sort != Event::Call)
            continue;
        if (draft.byKey.try_emplace(keyOf(event)).second) {
            limits::check(m_slotCount++, limits::Layers, "layers");
            draft.instructions.push_back(event);
        }
        takeSteps(draft, std::exchange(inner, position + 1), position);
    }
}

void DumpLayers::takeSteps(Draft& draft, std::size_t first, std::size_t call)
{
    const Event& outer = m_dump.events[call];
    std::uint64_t free = outer.start;
    for (; first < call; ++first) {
        const Event& step = m_dump.events[first];
        if (!isStepOf(outer, step))
            continue;
        if (!draft.byKey.contains(keyOf(step))) {
            limits::check(m_slotCount++, limits::Layers, "layers");
            draft.byKey[keyOf(outer)].steps.push_back(step.name);
        }
        draft.byKey[keyOf(step)].ticks += step.end > step.start ? static_cast<double>(step.end - step.start) : 0;
        // A call that ends before it starts is left out, and says nothing of the unit.
        if (outer.start <= outer.end && (step.start < free || step.end < step.start || step.end > outer.end))
            draft.byKey[keyOf(outer)].hasMisfit = true;
        free = step.end;
    }
}

void DumpLayers::addLayers(NetworkId network)
{
    std::int64_t partitions = 0;
    for (const Event& event : m_drafts[network].instructions) {
        if (event.sort == Event::Kernel)
            addKernel(network, event);
        else
            addCall(network, event, ++partitions);
    }
    Network& owner = m_writer.trace().networks[network];
    owner.structure = Structure::Ordered;
    owner.completeness = owner.layers.empty() ? Completeness::Partial : Completeness::Whole;
}

Layer& DumpLayers::addLayer(NetworkId network, Key key, const QString& name, const QString& stem,
                            const QString& backend)
{
    const LayerId id = m_writer.addLayer(network, std::nullopt, name);
    Slot& slot = m_drafts[network].byKey[key];
    slot.layer = id;
    slot.workload = m_writer.addWorkload(id, std::nullopt, backend);
    Layer& layer = m_writer.trace().layers[id];
    layer.parts.back().stem = stem;
    layer.instruction = Index(key >> 32);
    return layer;
}

void DumpLayers::addKernel(NetworkId network, const Event& kernel)
{
    const QString& name = m_dump.names[kernel.name];
    // It is no index of the model's operators, and must not look like one.
    const QString number = u" #%1"_s.arg(kernel.instruction);
    Layer& layer = addLayer(network, keyOf(kernel), name + number, name, Name);
    const bool isNamed = name != NamelessKernel;
    const QString kind = isNamed ? kindOfKernel(name.sliced(KernelPrefix.size())) : QString();
    layer.shortName = (isNamed ? kind : u"Kernel"_s) + number;
    layer.details.kind = layer.details.operation = kind;
    layer.family = isNamed ? familyOfKernel(kind) : OperatorFamily::Unknown;
    layer.quantises = kernelQuantises(kind);
}

void DumpLayers::addCall(NetworkId network, const Event& call, std::int64_t partition)
{
    Slot& slot = m_drafts[network].byKey[keyOf(call)];
    const auto isXnnpack = [&](Index step) { return !xnnpackTypeOf(m_dump.names[step]).isEmpty(); };
    const bool isOfXnnpack = std::ranges::any_of(slot.steps, isXnnpack);
    const QString& name = m_dump.names[call.name];
    Layer& outer = addLayer(network, keyOf(call), u"%1 #%2"_s.arg(name, QString::number(call.instruction)), name,
                            isOfXnnpack ? XnnpackBackend : UnknownDelegate);
    outer.details.kind = outer.details.operation = CallKind;
    outer.family = OperatorFamily::Other;
    outer.isUpkeep = slot.hasTimedSteps();
    if (!slot.hasTimedSteps())
        return;
    outer.timing = Timing::WithoutSubgraph;
    // What was cut from the steps is left to their call.
    outer.rounding = isOfXnnpack ? XnnpackRounding * std::ssize(slot.steps) : 0;

    const QString place = u" in partition %1"_s.arg(partition);
    for (const Index id : slot.steps) {
        const QString& step = m_dump.names[id];
        const QString type = xnnpackTypeOf(step);
        Layer& layer =
            addLayer(network, keyOf(Event::Step, call.instruction, id), step + place, type.isEmpty() ? step : type, {});
        layer.parent = slot.layer;
        layer.isPlacedInOrder = true;
        layer.shortName = step;
        if (!type.isEmpty())
            describeXnnpackStep(layer, step, type);
        if (partition > 1)
            layer.shortName += place;
    }
}

void DumpLayers::stateShares()
{
    constexpr std::size_t MostNamed = 5;
    Trace& trace = m_writer.trace();
    std::int64_t misfits = 0;
    double mostTicks = -1;
    QStringList details;
    for (const Draft& draft : m_drafts) {
        std::int64_t partition = 0;
        for (const Event& call : draft.instructions) {
            partition += call.sort == Event::Call ? 1 : 0;
            const Slot& slot = draft.byKey.at(keyOf(call));
            if (!slot.hasMisfit || !slot.layer)
                continue;
            auto& shares = trace.layers[*slot.layer].details.stepShares;
            double sum = 0;
            for (const Index step : slot.steps)
                sum += shares
                           .emplace_back(m_dump.names[step],
                                         draft.byKey.at(keyOf(Event::Step, call.instruction, step)).ticks)
                           .second;
            std::ranges::stable_sort(shares, std::greater(), [](const auto& share) { return share.second; });
            QStringList largest;
            for (auto& [step, share] : shares) {
                share = sum > 0 ? share / sum : 0;
                if (std::cmp_less(largest.size(), MostNamed))
                    largest << u"%1 (%2)"_s.arg(printable(step), formatPercent(share));
            }
            ++misfits;
            if (sum > mostTicks)
                details = {QString::number(partition), listedWithAnd(largest)};
            mostTicks = std::max(mostTicks, sum);
        }
    }
    if (misfits > 0)
        trace.problems.push_back({problem::StepsInOtherUnit, misfits, details});
}

} // namespace nnscope::executorch
