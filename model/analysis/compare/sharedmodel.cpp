// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/sharedmodel.h"

#include "model/base/error.h"
#include "model/formats/inputs.h"
#include "model/formats/join/join.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

bool isSameModel(const ModelPtr& first, const ModelPtr& second)
{
    if (!first || !second)
        return false;
    const auto isSameOperator = [](const Operator& left, const Operator& right) {
        return left.kind == right.kind && left.inputs == right.inputs && left.outputs == right.outputs;
    };
    const auto isSameGraph = [&](const ModelGraph& left, const ModelGraph& right) {
        return std::ranges::equal(left.operators, right.operators, isSameOperator);
    };
    return first == second || std::ranges::equal(first->graphs, second->graphs, isSameGraph);
}

} // namespace

bool runSameGraph(const Network& first, const Network& second)
{
    return first.subgraph == second.subgraph && isSameModel(first.model, second.model);
}

bool canShareModel(const Trace& first, const Trace& second)
{
    return !first.run.runtime.modelFormat.isEmpty() && first.run.runtime.modelFormat == second.run.runtime.modelFormat;
}

ModelPtr modelOf(const Trace& trace)
{
    const auto found = std::ranges::find_if(trace.networks, [](const Network& each) { return each.model != nullptr; });
    return found == trace.networks.end() ? nullptr : found->model;
}

ModelPtr readModel(const QString& path, const std::stop_token& stop)
{
    const TracePtr trace = readInputs({path}, stop);
    if (!trace->onlyDescribes() || !trace->has(Content::Model))
        throw Error(u"%1 is not a model, such as a .tflite, .onnx or .pte file."_s.arg(printable(path)));
    return modelOf(*trace);
}

TracePtr withModel(const TracePtr& trace, const Trace& other, const ModelPtr& model, const QString& run)
{
    if (trace->run.runtime.modelFormat != model->format && other.run.runtime.modelFormat == model->format)
        return trace;
    if (std::ranges::any_of(trace->networks, [&](const Network& each) { return isSameModel(each.model, model); }))
        return trace;
    Trace description;
    description.run.inputs << u"model"_s;
    description.networks.emplace_back().model = model;
    auto joined = std::make_shared<Trace>(*trace);
    try {
        joinDescription(*joined, description);
    } catch (const Error& error) {
        throw Error(printable(run) + u": "_s + error.message());
    }
    return joined;
}

QString lendModel(TracePtr& before, TracePtr& after)
{
    try {
        if (before->has(Content::Model) && !after->has(Content::Model))
            after = withModel(after, *before, modelOf(*before), u"The run after"_s);
        else if (after->has(Content::Model) && !before->has(Content::Model))
            before = withModel(before, *after, modelOf(*after), u"The run before"_s);
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

} // namespace nnscope
