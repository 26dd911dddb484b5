// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/runtime.h"

#include "model/formats/litert/delegates.h"
#include "model/formats/litert/modelplaces.h"
#include "model/formats/litert/profilewriter.h"
#include "model/formats/litert/rowname.h"
#include "model/formats/xnnpack/xnnpackkinds.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::litert {
namespace {

const QString WithAndWithoutXnnpack = u"backend=builtin,xnnpack"_s;

Advice speedUpRow(const Trace& trace, const Layer& layer)
{
    using enum OperatorFamily;
    static const QRegularExpression floats(uR"(float|\((?!.*Q).*F(16|32)\))"_s);
    const RowName::Sort sort = parseRowName(layer.details.kind, layer.name).sort;
    if (runsSubgraphs(layer.details.kind))
        return u"That is the time of its subgraphs, which are listed as networks of their own. Start there."_s;
    if (layer.backend == u"Flex")
        return u"Flex runs operators that LiteRT lacks, on the CPU. Convert the model without them, if it can be."_s;
    if (sort == RowName::GpuKernel)
        return u"That is the GPU delegate's own profile, and its numbers are the delegate's nodes, not the model's operators. Make that part of the model smaller."_s;
    if (layer.backend != Name && sort != RowName::Xnnpack)
        return (u"That is all that the delegate ran in one piece. "_s
                + factsOfDelegate(layer.backend).profiling.toString())
            .trimmed();
    if (sort == RowName::Upkeep)
        return layer.details.kind == u"AllocateTensors"
            ? u"Tensors are allocated anew in each inference. Give the model fixed shapes."_s
            : u"That is a step of LiteRT's own, and no operator."_s;
    const bool convolves = isConvolution(layer.family);
    const bool wasXnnpackTried = std::ranges::count(trace.run.delegations, XnnpackBackend, &Delegation::delegate) > 0;
    const bool lacksXnnpack = trace.backends.size() == 1 && layer.backend == Name && !wasXnnpackTried;
    const std::pair<bool, QStringView> steps[]{
        {lacksXnnpack, u"--use_xnnpack=true"},
        {convolves, u"fewer channels"},
        {layer.family == MatrixProduct, u"fewer inputs or outputs"},
        {layer.family == Rearranging, u"a model that does not need it"},
        {!convolves && layer.family != MatrixProduct, u"a smaller input"},
        {(layer.details.dataType + layer.details.kind).contains(floats), u"a quantised type"},
    };
    QStringList fitting;
    for (const auto& [applies, step] : steps) {
        if (applies)
            fitting << step.toString();
    }
    // A sweep can repeat only the ways to run that it has a word for.
    const bool isRepeatable = std::ranges::all_of(trace.backends, &Backend::isOfHost)
        && trace.run.delegations.size() <= (wasXnnpackTried ? 1 : 0);
    return {u"Start there: try %1 or more threads (--num_threads)."_s.arg(fitting.join(u", ")),
            isRepeatable ? QStringList{lacksXnnpack ? WithAndWithoutXnnpack : u"backend=xnnpack"_s, u"threads=1,2,4"_s}
                         : QStringList()};
}

/// That of the layer, or without layers the only one that the log names.
const DelegateFacts& delegateMeant(const Trace& trace, Maybe<LayerId> layer)
{
    const std::vector<Delegation>& logged = trace.run.delegations;
    const bool goesByLog =
        !trace.has(Content::Layers) && logged.size() == 1 && logged.front().taken != Delegation::Nothing;
    return factsOfDelegate(layer ? trace.layers[*layer].backend : goesByLog ? logged.front().delegate : QString());
}

QString delegateMore(const Trace& trace, Maybe<LayerId> leftBehind)
{
    const Delegation* own = leftBehind ? trace.delegationOf(trace.layers[*leftBehind].network) : nullptr;
    if (own && (own->delegate == u"GPU" || own->delegate == u"NNAPI"))
        return u"It takes only its largest partitions; a higher --max_delegated_partitions lets it take more."_s;
    return trace.run.delegations.size() == 1 ? factsOfDelegate(trace.run.delegations.front().delegate).takes.toString()
                                             : QString();
}

Advice adviseOnLitert(Topic topic, const Trace& trace, Maybe<LayerId> layer)
{
    switch (topic) {
    case Topic::GetProfile:
    case Topic::GetLayers:
        return howToProfile();
    case Topic::GetTimeline:
        return u"LiteRT's profiler keeps no more than that."_s;
    case Topic::SpeedUpLayer:
        return !layer ? Advice() : speedUpRow(trace, trace.layers[*layer]);
    case Topic::DelegateMore:
        return delegateMore(trace, layer);
    case Topic::SpeedUpLoad:
        return delegateMeant(trace, layer).cache.toString();
    case Topic::SpeedUpFirstInference:
        // The others compile while the model is loaded.
        return delegateMeant(trace, layer).name == u"Vx" ? delegateMeant(trace, layer).cache.toString() : QString();
    case Topic::SpeedUpPreparing:
        return (trace.backendNamed(u"GPU"_s).isAsynchronous
                    ? u"To profile its kernels the GPU delegate runs them again, which may inflate the wall clock. "_s
                    : QString())
            + u"Time the model without --enable_op_profiling, and see whether the gap stays."_s;
    case Topic::FoldConstants:
        if (trace.backends.contains(XnnpackBackend))
            return {};
        return {u"With --use_xnnpack=true, weights are unpacked once."_s, {WithAndWithoutXnnpack}};
    default:
        return {};
    }
}

} // namespace

Runtime runtime()
{
    return {.name = Name,
            .advise = adviseOnLitert,
            .key = u"litert"_s,
            .placeLayers = placeLayers,
            .modelFormat = u"tflite"_s,
            .timesCopies = false,
            .joinProfiles = joinLog};
}

QString howToProfile()
{
    return u"LiteRT's benchmark_model prints a profile with --enable_op_profiling=true."_s;
}

} // namespace nnscope::litert
