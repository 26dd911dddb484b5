// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/report/workloaddetails.h"

#include <QStringList>

#include <cmath>
#include <functional>
#include <numeric>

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

/// Arm NN's order, which a tool that sorts keys has lost.
auto tensorOrder(const Tensor& tensor)
{
    const int group = tensor.role.startsWith(u"Input") ? 0 : tensor.role.startsWith(u"Output") ? 1 : 2;
    return std::tuple(group, tensor.role.size(), tensor.role);
}

const Tensor* shapedTensor(const LayerDetails& details, QStringView role)
{
    const auto found = std::find_if(details.tensors.begin(), details.tensors.end(),
                                    [&](const Tensor& tensor) { return tensor.role == role && !tensor.shape.empty(); });
    return found == details.tensors.end() ? nullptr : &*found;
}

double elementCount(const Tensor& tensor)
{
    return std::accumulate(tensor.shape.begin(), tensor.shape.end(), 1.0, std::multiplies<double>());
}

const Tensor* weightsOf(const LayerDetails& details)
{
    const Tensor* weights = shapedTensor(details, u"Weights 0");
    return weights ? weights : shapedTensor(details, u"Input 1");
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

// Every weight is used once at each position of the output; in a transposed convolution, of the input.
std::optional<double> countMultiplyAccumulates(const LayerDetails& details)
{
    static const QStringList kinds{u"Convolution2d"_s, u"Convolution3d"_s, u"DepthwiseConvolution2d"_s,
                                   u"TransposeConvolution2d"_s, u"FullyConnected"_s};
    const Tensor* image = shapedTensor(details, details.kind.startsWith(u"Transpose") ? u"Input 0" : u"Output 0");
    const Tensor* weights = weightsOf(details);
    if (!kinds.contains(details.kind) || !image || !weights)
        return std::nullopt;

    const bool channelsFirst = image->shape.size() > 1 && hasChannelsFirst(details);
    const std::int64_t channels = channelsFirst ? image->shape[1] : image->shape.back();
    if (channels == 0)
        return std::nullopt;
    const double count = elementCount(*image) / static_cast<double>(channels) * elementCount(*weights);
    return std::isfinite(count) && count > 0 ? std::optional(count) : std::nullopt;
}

} // namespace

void describeWorkload(const report::WorkloadDetails& source, LayerDetails& details)
{
    for (const report::TensorDetails& tensor : source.tensors) {
        details.tensors.push_back(
            {QString::fromStdString(tensor.role), QString::fromStdString(tensor.dataType), parseShape(tensor.shape)});
    }
    std::stable_sort(details.tensors.begin(), details.tensors.end(),
                     [](const Tensor& a, const Tensor& b) { return tensorOrder(a) < tensorOrder(b); });

    for (const auto& [key, value] : source.parameters) {
        if (key == "Convolution Method")
            details.convolutionMethod = QString::fromStdString(value);
        else
            details.parameters.push_back({QString::fromStdString(key).trimmed(), QString::fromStdString(value)});
    }
    details.kernelSize = kernelSizeOf(details);
    details.multiplyAccumulates = countMultiplyAccumulates(details);
}

} // namespace nnscope
