// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/runtime.h"

#include "model/formats/litert/modelplaces.h"
#include "model/formats/litert/rowname.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::litert {
namespace {

QString speedUpRow(const Trace& trace, const Layer& layer)
{
    using enum OperatorFamily;
    static const QRegularExpression floats(uR"(float|\((?!.*Q).*F(16|32)\))"_s);
    const RowName::Sort sort = parseRowName(layer.details.kind, layer.name).sort;
    if (runsSubgraphs(layer.details.kind))
        return u"That is the time of its subgraphs, which are listed as networks of their own. Start there."_s;
    if (sort == RowName::Partition || sort == RowName::DelegateStep)
        return u"That is a delegate's time. Switch on the delegate's own profiling to look inside."_s;
    if (sort == RowName::Upkeep)
        return u"Tensors are allocated anew in each inference. Give the model fixed shapes."_s;

    const bool convolves = layer.family == Convolution || layer.family == DepthwiseConvolution;
    const std::pair<bool, QStringView> steps[]{
        {trace.backends.size() == 1 && layer.backend == Name, u"--use_xnnpack=true"},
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
    return u"Start there: try %1 or more threads (--num_threads)."_s.arg(fitting.join(u", "));
}

QString adviseOnLitert(Topic topic, const Trace& trace, Maybe<LayerId> layer)
{
    switch (topic) {
    case Topic::GetProfile:
    case Topic::GetLayers:
        return howToProfile();
    case Topic::GetTimeline:
        return u"LiteRT's profiler keeps no more than that."_s;
    case Topic::SpeedUpLayer:
        return !layer ? QString() : speedUpRow(trace, trace.layers[*layer]);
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
            .modelFormat = u"tflite"_s};
}

QString howToProfile()
{
    return u"LiteRT's benchmark_model prints a profile with --enable_op_profiling=true."_s;
}

} // namespace nnscope::litert
