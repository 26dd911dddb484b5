// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/onnxruntime/runtime.h"

#include "model/formats/onnxruntime/modeledges.h"
#include "model/formats/onnxruntime/modelplaces.h"
#include "model/text/format.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope::onnxruntime {

namespace {

QString speedUpLayer(const Trace& trace, LayerId id)
{
    using enum OperatorFamily;
    const Layer& layer = trace.layers[id];
    const Backend backend = trace.backendOf(id);
    if (layer.name.startsWith(layer.backend + u'_'))
        return u"That is a whole part of the model, which its provider compiled. Use that provider's own profiler to look inside."_s;
    if (layer.timing == Timing::WithoutSubgraph)
        return u"That is the cost of going in and out of its subgraph. Try fewer, larger steps, or unroll it."_s;
    const bool convolves = layer.family == Convolution || layer.family == DepthwiseConvolution;
    const bool multiplies = convolves || layer.family == MatrixProduct;
    const std::pair<bool, QStringView> steps[]{
        {convolves && elementsIn(layer.details.kernelSize) > 1, u"a smaller filter"},
        {convolves, u"fewer channels"},
        {layer.family == MatrixProduct, u"fewer inputs or outputs"},
        {layer.family == Rearranging, u"a model that does not need it"},
        {!multiplies, u"a smaller input"},
        {multiplies && layer.details.dataType == u"float32" && !layer.details.kind.contains(u"Integer")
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

QString advise(Topic topic, const Trace& trace, Maybe<LayerId> layer)
{
    switch (topic) {
    case Topic::GetProfile:
    case Topic::GetLayers:
        return howToGetProfile();
    case Topic::GetGpuTimes:
        return u"A build of ONNX Runtime with --enable_cuda_profiling or --enable_rocm_profiling adds the GPU's "
               u"kernels "
               u"to the profile. For other providers, use the GPU vendor's profiler."_s;
    case Topic::WhereGpuTimesAre:
        return u"A build of ONNX Runtime with CUDA or ROCm profiling has the time that the GPU took."_s;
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
        return u"Save the optimised model with optimized_model_filepath, and load that one with "
               u"graph_optimization_level = "
               u"ORT_DISABLE_ALL. Create the session once, and keep it."_s;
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
            .amendEdges = amendEdges};
}

Backend backendNamed(const QString& provider)
{
    const QString name = provider.toLower().remove(u"executionprovider"_s);
    if (name == u"cpu")
        return {.name = provider, .processor = Backend::Cpu, .isLastResort = true, .preference = 1};
    // The application sets the order of all others, and a profile does not give it.
    if (u"cuda rocm dml webgpu js tensorrt nvtensorrtrtx migraphx"_s.split(u' ').contains(name))
        return {.name = provider, .processor = Backend::Gpu, .isAsynchronous = true, .preference = 0};
    const bool usesCpu = u"xnnpack dnnl acl armnn"_s.split(u' ').contains(name);
    return {.name = provider, .processor = usesCpu ? Backend::Cpu : Backend::Unknown, .preference = 0};
}

QString howToGetProfile()
{
    return u"ONNX Runtime writes a profile with the session option enable_profiling."_s;
}

} // namespace nnscope::onnxruntime
