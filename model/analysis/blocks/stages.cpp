// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/blocks/branch.h"

#include <QRegularExpression>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// A report may give shapes only for convolutions. A sum or an activation keeps that of its largest input.
const Tensor* outputOf(const Trace& trace, LayerId id, int stepsBack = 3)
{
    using enum OperatorFamily;
    const Layer& layer = trace.layers[id];
    const Tensor* output = layer.details.shaped(TensorRole::Output);
    // After a change of layout, the channels are not where the convolutions have them.
    if (layer.role == LayerRole::Copy && layer.inputs.size() == 1 && output && stepsBack > 0) {
        if (const Tensor* before = outputOf(trace, layer.inputs.front(), stepsBack - 1))
            return before;
    }
    const bool keepsShape = layer.family == Activation || layer.family == Elementwise || layer.family == Normalisation;
    if (output || !keepsShape || stepsBack == 0 || layer.inputs.size() > 2)
        return output;
    for (const LayerId input : layer.inputs) {
        const Tensor* each = outputOf(trace, input, stepsBack - 1);
        if (each && (!output || elementsIn(each->shape) > elementsIn(output->shape)))
            output = each;
    }
    return output;
}

/// The height and width of an image, or all but the batch of anything else. Empty where it is unknown.
QString sizeOf(const Tensor* output, bool areChannelsLast)
{
    if (!output || output->shape.size() < 2)
        return {};
    // `Stage 10` would be read as the tenth.
    if (output->shape.size() == 2)
        return output->shapeText();
    const bool isImage = output->shape.size() > 3;
    return Tensor{.shape = {output->shape.begin() + (isImage && !areChannelsLast ? 2 : 1),
                            output->shape.end() - (isImage && areChannelsLast ? 1 : 0)}}
        .shapeText();
}

/// Such as `expanded_conv` for `expanded_conv_7`.
QString beforeAnyNumber(const QString& name)
{
    static const QRegularExpression numbered(u"[\\W_]*\\d.*"_s);
    return QString(name).remove(numbered);
}

/// Replaces each row of neighbours that have the same key with what `gather` makes of it.
template <typename KeyOf, typename Gather>
std::vector<Branch> gatheredBy(std::vector<Branch> branches, KeyOf keyOf, Gather gather)
{
    std::vector<decltype(keyOf(branches.front()))> keys;
    std::ranges::transform(branches, std::back_inserter(keys), keyOf);
    std::vector<Branch> gathered;
    for (std::size_t first = 0, end = 0; first < branches.size(); first = end) {
        std::vector<Branch> row;
        for (; end < branches.size() && keys[end] == keys[first]; ++end)
            row.push_back(std::move(branches[end]));
        std::ranges::move(gather(keys[first], std::move(row)), std::back_inserter(gathered));
    }
    return gathered;
}

std::vector<Branch> asOneGroup(LayerGroup::Kind kind, const QString& name, std::vector<Branch> children, bool areAlike)
{
    std::vector<Branch> group;
    group.push_back({.kind = kind, .name = name, .children = std::move(children), .areBlocksAlike = areAlike});
    return group;
}

std::vector<Branch> withLikeBlocksFolded(const Trace& trace, std::vector<Branch> blocks)
{
    return gatheredBy(
        std::move(blocks),
        [&](const Branch& block) {
            return qHash(QString(block.name).removeIf([](QChar each) { return each.isDigit(); }),
                         likenessOf(trace, block));
        },
        [](std::size_t, std::vector<Branch> row) {
            const bool isRow = row.size() > 1;
            return isRow ? asOneGroup(LayerGroup::Run, {}, std::move(row), true) : std::move(row);
        });
}

} // namespace

std::size_t likenessOf(const Trace& trace, const Branch& block)
{
    std::size_t likeness = 0;
    for (const LayerId id : block.layers()) {
        const Layer& layer = trace.layers[id];
        if (layer.role != LayerRole::Operator)
            continue;
        // Where nothing else says what a layer does, its name has to.
        const QString kind = layer.family == OperatorFamily::Unknown && layer.details.kind.isEmpty()
            ? beforeAnyNumber(layer.label.section(u'/', -1))
            : layer.details.kind;
        const Tensor* output = layer.details.shaped(TensorRole::Output);
        likeness += qHashMulti(0, int(layer.family), kind, layer.inputs.size(),
                               qHashRange(layer.details.kernelSize.begin(), layer.details.kernelSize.end()),
                               output ? qHashRange(output->shape.begin(), output->shape.end()) : 0);
    }
    return likeness;
}

bool areChannelsLast(const Trace& trace, const Network& network)
{
    std::int64_t votes = 0;
    for (const LayerId id : network.layers) {
        const LayerDetails& details = trace.layers[id].details;
        const Tensor* output = details.shaped(TensorRole::Output);
        if (!output || output->shape.size() < 4)
            continue;
        const std::vector<std::int64_t>& shape = output->shape;
        // Most images are square, which has to do where the channels are not known.
        votes += 100 * ((shape.back() == details.outputChannels) - (shape[1] == details.outputChannels))
            + (shape[1] == shape[2]) - (shape.back() == shape[shape.size() - 2]);
    }
    return votes >= 0;
}

std::vector<Branch> stagesOf(const Trace& trace, std::vector<Branch> blocks, bool areChannelsLast)
{
    const auto stageOf = [&](const Branch& block) {
        if (!block.stage.isEmpty() || (block.isNamedByPlace && block.name.startsWith(u"Head")))
            return block.stage;
        if (const QString size = sizeOf(outputOf(trace, block.last), areChannelsLast); !size.isEmpty())
            return QString(u"Stage "_s + size);
        const QString stem = block.isNamedByPlace ? QString() : beforeAnyNumber(block.name);
        return stem.isEmpty() ? stem : stem + u'*';
    };
    return gatheredBy(std::move(blocks), stageOf, [&](const QString& stage, std::vector<Branch> row) {
        const bool isStage = !stage.isEmpty() && row.size() > 1;
        row = withLikeBlocksFolded(trace, std::move(row));
        if (!isStage)
            return row;
        const bool areAlike = row.size() == 1 && row.front().areBlocksAlike;
        return asOneGroup(LayerGroup::Stage, stage, std::move(areAlike ? row.front().children : row), areAlike);
    });
}

} // namespace nnscope
