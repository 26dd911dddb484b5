// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/onnxruntime/runtime.h"

#include "model/formats/onnxruntime/modeledges.h"
#include "model/formats/onnxruntime/modelplaces.h"
#include "model/formats/onnxruntime/nodefacts.h"
#include "model/text/format.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope::onnxruntime {

namespace {

struct Provider {
    QStringView name; ///< In lower case, without `ExecutionProvider`.
    Backend::Processor processor = Backend::Unknown;
    /// The application sets the order, and a profile does not give it. But one that takes nearly every node leaves
    /// nothing for a later one, so it cannot have come first.
    int preference = 0;
    bool onlyQueues = false;
    QStringView cache{}; ///< The options that keep what it has compiled.
    QStringView profiling{}; ///< Those that time what it has compiled.
};

// NNAPI, Core ML, OpenVINO and QNN choose among processors, and a profile does not say which they chose.
constexpr Provider Providers[]{
    {u"cpu", Backend::Cpu, 3},
    {u"xnnpack", Backend::Cpu, 2},
    {u"dnnl", Backend::Cpu, 2},
    {u"acl", Backend::Cpu, 2},
    {u"armnn", Backend::Cpu, 2},
    {u"cuda", Backend::Gpu, 1, true},
    {u"rocm", Backend::Gpu, 1, true},
    {u"dml", Backend::Gpu, 1, true},
    {u"webgpu", Backend::Gpu, 1, true},
    {u"js", Backend::Gpu, 1, true},
    {u"tensorrt", Backend::Gpu, 0, false, u"the provider options trt_engine_cache_enable and trt_engine_cache_path"},
    {u"nvtensorrtrtx", Backend::Gpu, 0, true, u"the provider option nv_runtime_cache_path"},
    {u"migraphx", Backend::Gpu, 0, true, u"the provider option migraphx_model_cache_dir"},
    {.name = u"qnn",
     .cache = u"the session option ep.context_enable, and then load the model that it writes",
     .profiling = u"the provider options profiling_level = detailed and profiling_file_path"},
    {.name = u"coreml",
     .cache = u"the provider option ModelCacheDirectory",
     .profiling = u"the provider option ProfileComputePlan"},
    {.name = u"openvino", .cache = u"the provider option cache_dir"},
    {u"vitisai", Backend::Npu, 0, false, u"the provider option cache_dir"},
    {u"vsinpu", Backend::Npu},
    {u"rknpu", Backend::Npu},
    {u"cann", Backend::Npu, 1, true},
};

Provider providerNamed(const QString& backend)
{
    const QString name = backend.toLower().remove(u"executionprovider"_s);
    const Provider* found = std::ranges::find(Providers, name, &Provider::name);
    return found == std::end(Providers) ? Provider() : *found;
}

QString speedUpLoad(const Trace& trace)
{
    // The runtime refuses to save a model with compiled nodes.
    if (const auto compiled = std::ranges::find_if(trace.layers, isCompiled); compiled != trace.layers.end()) {
        const QStringView cache = providerNamed(compiled->backend).cache;
        return cache.isEmpty() || compiled->details.kind == u"EPContext"
            ? QString()
            : u"%1 compiles its nodes in every new session. Keep them with %2."_s.arg(printable(compiled->backend),
                                                                                      cache);
    }
    const Network& network = trace.networks.front();
    if (network.optimiseTime < network.loadTime)
        return {};
    return u"Save the optimised model with optimized_model_filepath, and load that one with graph_optimization_level = ORT_DISABLE_ALL. Create the session once, and keep it."_s;
}

QString foldConstants(const Layer& costliest)
{
    if (costliest.details.kind == u"DequantizeLinear")
        return u"No operator that reads them runs in integers. Keep those weights in float, or let the runtime unpack them once with the session option session.disable_quant_qdq = 1, which also stops it from fusing quantised operators."_s;
    return u"The runtime computes constants once if graph_optimization_level is ORT_ENABLE_BASIC or higher. If it is, store their results in the model."_s;
}

QString speedUpLayer(const Trace& trace, LayerId id)
{
    using enum OperatorFamily;
    const Layer& layer = trace.layers[id];
    const Backend backend = trace.backendOf(id);
    if (isCompiled(layer)) {
        const QStringView profiling = providerNamed(layer.backend).profiling;
        return u"That is a whole part of the model, which its provider compiled."_s
            + (profiling.isEmpty() ? QString() : u" Look inside with %1."_s.arg(profiling));
    }
    if (layer.timing == Timing::WithoutSubgraph)
        return u"That is the cost of going in and out of its subgraph. Try fewer, larger steps, or unroll it."_s;
    const bool convolves = isConvolution(layer.family);
    const std::pair<bool, QStringView> steps[]{
        {convolves && elementsIn(layer.details.kernelSize) > 1, u"a smaller filter"},
        {convolves, u"fewer channels"},
        {layer.family == MatrixProduct, u"fewer inputs or outputs"},
        {layer.family == Rearranging, u"a model that does not need it"},
        {!multiplies(layer.family), u"a smaller input"},
        {multiplies(layer.family) && layer.details.dataType == u"float32" && !layer.details.kind.contains(u"Integer")
             && !layer.details.kind.contains(u"Quantize") && !layer.details.kind.contains(u"NBits"),
         backend.processor == Backend::Gpu ? QStringView(u"float16") : QStringView(u"int8 (onnxruntime.quantization)")},
        {backend.processor == Backend::Cpu, u"more threads (intra_op_num_threads)"},
    };
    QStringList fitting;
    for (const auto& [applies, step] : steps) {
        if (applies)
            fitting << step.toString();
    }
    return u"Start there: try %1 or another execution provider."_s.arg(fitting.join(u", "));
}

QString avoidCopies(const Layer& costliest)
{
    if (costliest.isBetweenBackends)
        return u"Keep neighbouring nodes on one execution provider, and bind inputs and outputs on the device with IOBinding."_s;
    if (costliest.details.kind == u"Cast")
        return u"The provider lacks these operators in float16, and converts around them. Try the model in float32."_s;
    return u"These change the layout around operators that lack the faster one. Time it against "
           u"graph_optimization_level = "
           u"ORT_ENABLE_EXTENDED, which keeps the model's layout, or use channel counts that are multiples of 16."_s;
}

QString getGpuTimes(const Trace& trace)
{
    for (const Backend& backend : trace.backends) {
        const QStringView name = providerNamed(backend.name).name;
        if (name == u"cuda" || name == u"rocm")
            return u"A build of ONNX Runtime with --enable_%1_profiling adds the GPU's kernels to the profile."_s.arg(
                name);
        if (name == u"webgpu")
            return u"WebGPU adds its kernels to the profile only where the GPU's driver has timestamp queries."_s;
    }
    return u"This provider adds no kernel times to the profile."_s;
}

Advice advise(Topic topic, const Trace& trace, Maybe<LayerId> layer)
{
    switch (topic) {
    case Topic::GetProfile:
    case Topic::GetLayers:
        return howToGetProfile();
    case Topic::GetGpuTimes:
    case Topic::WhereGpuTimesAre:
        return getGpuTimes(trace);
    case Topic::GetSteadyTimes:
        return u"For steady figures, call run() six times or more before end_profiling()."_s;
    case Topic::AvoidFallback:
        return u"Use an operator or data type that %1 supports. With log_severity_level = 0, ONNX Runtime logs where it placed each node."_s
            .arg(!layer ? u"the provider"_s : printable(trace.layers[*layer].backend));
    case Topic::AvoidCopies:
        return avoidCopies(trace.layers[*layer]);
    case Topic::SpeedUpLayer:
        return speedUpLayer(trace, *layer);
    case Topic::SpeedUpLoad:
        return speedUpLoad(trace);
    case Topic::FoldConstants:
        return foldConstants(trace.layers[*layer]);
    default:
        return {};
    }
}

} // namespace

Runtime runtime()
{
    return {.name = u"ONNX Runtime"_s,
            .advise = advise,
            .key = u"onnxruntime"_s,
            .placeLayers = placeLayers,
            .modelFormat = u"onnx"_s,
            .fitsFloatModel = true,
            .amendEdges = amendEdges};
}

Backend backendNamed(const QString& provider)
{
    const Provider known = providerNamed(provider);
    return {.name = provider,
            .processor = known.processor,
            .isLastResort = known.name == u"cpu",
            .isAsynchronous = known.onlyQueues,
            .preference = known.preference};
}

QString howToGetProfile()
{
    return u"ONNX Runtime writes a profile with the session option enable_profiling."_s;
}

} // namespace nnscope::onnxruntime
