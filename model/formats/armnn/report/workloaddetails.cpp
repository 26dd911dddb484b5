// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/report/workloaddetails.h"

#include <QStringList>

#include <QHash>
#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

/// Empty unless every dimension is a number.
std::vector<std::int64_t> parseShape(const std::string& text)
{
    std::vector<std::int64_t> shape;
    const QStringList dimensions = QString::fromStdString(text).remove(u'[').remove(u']').split(u',');
    for (const QString& dimension : dimensions) {
        bool isNumber = false;
        shape.push_back(dimension.toUInt(&isNumber));
        if (!isNumber)
            return {};
    }
    return shape;
}

/// From such as `Weights 0`. Any role that Arm NN adds is of a constant.
TensorSlot slotNamed(const QString& name)
{
    static const QHash<QString, TensorRole> roles{{u"Input"_s, TensorRole::Input},
                                                  {u"Output"_s, TensorRole::Output},
                                                  {u"Bias"_s, TensorRole::Bias},
                                                  {u"Weights"_s, TensorRole::Weights}};
    return {roles.value(name.section(u' ', 0, 0), TensorRole::Constant), name.section(u' ', -1).toInt()};
}

/// In the words that every runtime shares, with its bits.
std::pair<QString, int> commonTypeOf(const QString& own)
{
    static const QHash<QString, std::pair<QString, int>> types{
        {u"Float32"_s, {u"float32"_s, 32}}, {u"Float16"_s, {u"float16"_s, 16}}, {u"BFloat16"_s, {u"bfloat16"_s, 16}},
        {u"QAsymmU8"_s, {u"uint8"_s, 8}},   {u"QAsymmS8"_s, {u"int8"_s, 8}},    {u"QSymmS8"_s, {u"int8"_s, 8}},
        {u"QSymm8"_s, {u"int8"_s, 8}},      {u"QSymm16"_s, {u"int16"_s, 16}},   {u"QSymmS16"_s, {u"int16"_s, 16}},
        {u"Signed32"_s, {u"int32"_s, 32}},  {u"Signed64"_s, {u"int64"_s, 64}},  {u"Boolean"_s, {u"bool"_s, 8}}};
    return types.value(own);
}

const Tensor* weightsOf(const LayerDetails& details)
{
    const Tensor* weights = details.shaped(TensorRole::Weights);
    return weights ? weights : details.shaped(TensorRole::Input, 1);
}

bool hasChannelsFirst(const LayerDetails& details)
{
    return std::any_of(details.parameters.begin(), details.parameters.end(), [](const Property& property) {
        return property.key == u"DataLayout" && property.value.startsWith(u"NC");
    });
}

// Weights follow the layout of the data, but for a depthwise convolution's, which are always [1, H, W, channels].
std::vector<std::int64_t> kernelSizeOf(const LayerDetails& details)
{
    const Tensor* weights = weightsOf(details);
    if (!details.kind.endsWith(u"Convolution2d") || !weights || weights->shape.size() != 4)
        return {};
    const std::size_t height = hasChannelsFirst(details) && !details.kind.startsWith(u"Depthwise") ? 2 : 1;
    return {weights->shape[height], weights->shape[height + 1]};
}

std::int64_t channelsOf(const LayerDetails& details, TensorRole role)
{
    const Tensor* image = details.shaped(role);
    return !image ? 0 : image->shape.size() > 1 && hasChannelsFirst(details) ? image->shape[1] : image->shape.back();
}

// Every weight is used once at each position of the output; in a transposed convolution, of the input.
std::optional<double> countMultiplyAccumulates(const LayerDetails& details)
{
    static const QStringList kinds{u"Convolution2d"_s, u"Convolution3d"_s, u"DepthwiseConvolution2d"_s,
                                   u"TransposeConvolution2d"_s, u"FullyConnected"_s};
    const Tensor* image =
        details.shaped(details.kind.startsWith(u"Transpose") ? TensorRole::Input : TensorRole::Output);
    const Tensor* weights = weightsOf(details);
    if (!kinds.contains(details.kind) || !image || !weights)
        return std::nullopt;

    const std::int64_t channels = channelsOf(details, image->slot.role);
    if (channels == 0)
        return std::nullopt;
    const double count = elementsIn(image->shape) / static_cast<double>(channels) * elementsIn(weights->shape);
    return std::isfinite(count) && count > 0 ? std::optional(count) : std::nullopt;
}

} // namespace

void describeWorkload(const armnn::WorkloadDetails& source, LayerDetails& details)
{
    for (const armnn::TensorDetails& tensor : source.tensors) {
        Tensor& added =
            details.tensors.emplace_back(Tensor{slotNamed(QString::fromStdString(tensor.role)),
                                                QString::fromStdString(tensor.dataType), parseShape(tensor.shape)});
        const auto [type, bits] = commonTypeOf(added.dataType);
        added.bits = added.shape.empty() ? 0 : bits;
        if (added.slot == TensorSlot{TensorRole::Output})
            details.dataType = type;
    }
    // Arm NN's order, which a tool that sorts keys has lost.
    std::ranges::stable_sort(details.tensors, {}, &Tensor::slot);

    for (const auto& [key, value] : source.parameters) {
        if (key == "Convolution Method")
            details.convolutionMethod = QString::fromStdString(value);
        else
            details.parameters.push_back({QString::fromStdString(key).trimmed(), QString::fromStdString(value)});
    }
    details.kernelSize = kernelSizeOf(details);
    details.multiplyAccumulates = countMultiplyAccumulates(details);
    if (details.multiplyAccumulates) {
        details.inputChannels = channelsOf(details, TensorRole::Input);
        details.outputChannels = channelsOf(details, TensorRole::Output);
    }
}

} // namespace nnscope
