// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/advice.h"

#include "model/text/format.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::armnn {
namespace {

enum class Numbers { Unknown, Float32, Float16, Quantised };

Numbers numbersOf(const LayerDetails& details)
{
    static const std::pair<QRegularExpression, Numbers> signs[]{
        {QRegularExpression(u"^Q|^u?int(8|16)$|[Ll]owp|[Qq]uantized|qasymm|_q?[su]8"_s), Numbers::Quantised},
        {QRegularExpression(u"[Ff]loat16|_fp?16"_s), Numbers::Float16},
        {QRegularExpression(u"[Ff]loat32|_fp?32|_sgemm"_s), Numbers::Float32},
    };
    QStringList words;
    if (!details.tensors.empty())
        words << details.tensors.front().dataType;
    for (const Kernel& kernel : details.kernels)
        words << kernel.name;
    for (const auto& [sign, numbers] : signs) {
        if (!words.filter(sign).isEmpty())
            return numbers;
    }
    return Numbers::Unknown;
}

/// Many kernels do not say. A network is then taken to be quantised if any of its layers is.
Numbers numbersOf(const Trace& trace, const Layer& layer)
{
    const Numbers own = numbersOf(layer.details);
    const auto isQuantised = [&](LayerId id) { return numbersOf(trace.layers[id].details) == Numbers::Quantised; };
    return own == Numbers::Unknown && std::ranges::any_of(trace.networks[layer.network].layers, isQuantised)
        ? Numbers::Quantised
        : own;
}

struct Step {
    bool applies;
    QStringView words;
    QString variation{};
};

QString fasterBackendsThan(const QString& reference)
{
    return u"backend=%1,CpuAcc,GpuAcc"_s.arg(reference);
}

Advice speedUpLayer(const Trace& trace, LayerId id)
{
    using enum OperatorFamily;
    const Layer& layer = trace.layers[id];
    const Backend backend = trace.backendOf(id);
    if (backend.isVendors())
        return u"Start there, with the tools of the backend's vendor."_s;
    const Numbers numbers = numbersOf(trace, layer);
    const bool convolves = isConvolution(layer.family);
    const bool isFloat = numbers == Numbers::Float32 || numbers == Numbers::Float16;
    const bool isFast = !backend.isReference;
    const bool isWide = convolves && elementsIn(layer.details.kernelSize) > 1;

    const Step steps[]{
        {backend.isReference, u"a faster backend", fasterBackendsThan(backend.name)},
        {isWide, u"a smaller filter"},
        {convolves, u"fewer channels"},
        {layer.family == MatrixProduct, u"fewer inputs or outputs"},
        {layer.family == Rearranging, u"a model that does not need it"},
        {!convolves && layer.family != MatrixProduct, u"a smaller input"},
        {isFast && isFloat, u"a quantised type"},
        {isFast && numbers == Numbers::Unknown && layer.family != Rearranging,
         u"a quantised type (if it has none yet)"},
        {isFast && numbers == Numbers::Float32,
         backend.processor == Backend::Gpu ? QStringView(u"FP16") : QStringView(u"FP16 (Armv8.2 or later)"),
         u"fp16=off,on"_s},
        {isFast && isFloat && isWide && layer.family == Convolution && layer.details.convolutionMethod != u"Winograd",
         u"fast math, which allows other convolution methods", u"fast-math=off,on"_s},
        {backend.name == u"GpuAcc", u"the OpenCL tuner"},
        {isFast && backend.processor == Backend::Cpu, u"more threads", u"threads=1,2,4"_s},
    };
    QStringList fitting;
    QStringList trial;
    for (const Step& step : steps) {
        if (step.applies) {
            fitting << step.words.toString();
            trial << step.variation;
        }
    }
    trial.removeAll(QString());
    // Left to itself, a sweep takes the CPU.
    if (!trial.isEmpty() && backend.processor == Backend::Gpu)
        trial.prepend(u"backend="_s + backend.name);
    const QString last = fitting.takeLast();
    return {u"Start there: try %1."_s.arg(fitting.isEmpty() ? last : fitting.join(u", ") + u" or "_s + last), trial};
}

QString speedUpLoad(const Trace& trace, Maybe<LayerId> layer)
{
    const bool usesGpu = layer ? trace.layers[*layer].backend == u"GpuAcc"
                               : !trace.has(Content::Layers)
            && std::ranges::count(trace.run.fallbacks, u"GpuAcc"_s, &FallbackNote::backend) > 0;
    constexpr ToolWays ToCache{u"--save-cached-network and --cached-network-filepath",
                               u"save-cached-network and cached-network-filepath",
                               u"the backend options SaveCachedNetwork and CachedNetworkFilePath"};
    return usesGpu ? u"GpuAcc compiles its kernels while loading. Keep them with %1."_s.arg(ToCache.of(trace.run.tool))
                   : QString();
}

} // namespace

QString ToolWays::of(const QString& tool) const
{
    if (tool == Delegate)
        return u"the delegate's "_s + delegate.toString();
    if (tool == ExecuteNetwork)
        return u"ExecuteNetwork "_s + executeNetwork.toString();
    return u"%1 in C++, %2, or %3"_s.arg(application, of(ExecuteNetwork.toString()), of(Delegate.toString()));
}

Advice advise(Topic topic, const Trace& trace, Maybe<LayerId> layer)
{
    const QString& tool = trace.run.tool;
    switch (topic) {
    case Topic::GetProfile:
        return u"For a report, use %1."_s.arg(ToGetReport.of(tool));
    case Topic::GetLayers:
        return u"For a report with layers, run again with %1."_s.arg(ToGetReport.of(tool));
    case Topic::GetTimeline:
        if (trace.run.joinHost && trace.has(Content::Model))
            return u"LiteRT keeps no more than that. Without the model, each partition has its own timeline."_s;
        return trace.has(Content::Layers) && std::ranges::any_of(trace.networks, &Network::hasOnlyTotals)
            ? u"Those are in the Event Sequence table, which is printed before this one."_s
            : QString();
    case Topic::GetSteadyTimes:
        return tool == ExecuteNetwork ? u"For steady figures, run ExecuteNetwork with --iterations 30."_s
            : tool == Delegate
            ? u"For steady figures, invoke the interpreter six times or more."_s
            : u"For steady figures, run six inferences or more (in ExecuteNetwork, --iterations 30)."_s;
    case Topic::GetGpuTimes:
        if (layer && trace.layers[*layer].backend == u"GpuFsa")
            return u"GpuFsa has no timers for its kernels."_s;
        return u"Open the profiler's JSON report of a run with GPU profiling on: %1."_s.arg(ToTimeGpu.of(tool));
    case Topic::WhereGpuTimesAre:
        return !trace.backends.contains(u"GpuAcc"_s)
            ? QString()
            : u"A profiler report with GPU profiling on has the time that the GPU took."_s;
    case Topic::GetOperatorTimes:
        return u"Some backends, such as NXP's VsiNpu, run the whole network while a copy waits. Use the profiler of "
               u"the backend's "
               u"vendor to look inside."_s;
    case Topic::LeaveReferenceBackend:
        return {u"Put CpuAcc or GpuAcc first in the list of backends before tuning anything else."_s,
                {fasterBackendsThan(u"CpuRef"_s)}};
    case Topic::AvoidFallback:
        return u"Use an operator or data type that %1 supports."_s.arg(
            printable(layer ? trace.layers[*layer].backend : trace.run.fallbacks.front().backend));
    case Topic::AvoidCopies:
        return trace.layers[*layer].isBetweenBackends ? QString()
                                                      : u"Let Arm NN import the input and output buffers."_s;
    case Topic::SpeedUpPreparing:
        return u"There Arm NN prepares the inputs and outputs. Time the network without profiling; if the gap stays, "
               u"look at how many there are and whether they are imported anew each time."_s;
    case Topic::SpeedUpLayer:
        return speedUpLayer(trace, *layer);
    case Topic::SpeedUpLoad:
        return speedUpLoad(trace, layer);
    case Topic::FoldConstants:
        return u"Arm NN has no option that keeps them from running."_s;
    default:
        return {};
    }
}

} // namespace nnscope::armnn
