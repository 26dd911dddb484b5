// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/layerdetails.h"

#include <QStringList>

#include <algorithm>
#include <array>
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {

QString TensorSlot::text() const
{
    constexpr std::array Names{"Input", "Output", "Bias", "Weights", "Constant"};
    return u"%1 %2"_s.arg(QLatin1StringView(Names[static_cast<std::size_t>(role)])).arg(number);
}

QString Tensor::shapeText() const
{
    QStringList sizes;
    for (const std::int64_t size : shape)
        sizes << QString::number(size);
    return sizes.isEmpty() ? u"scalar"_s : sizes.join(u'×');
}

double elementsIn(const std::vector<std::int64_t>& shape)
{
    return std::accumulate(shape.begin(), shape.end(), 1.0,
                           [](double product, std::int64_t size) { return product * static_cast<double>(size); });
}

const Tensor* LayerDetails::shaped(TensorRole role, int number) const
{
    const auto found = std::ranges::find_if(tensors, [&](const Tensor& each) {
        return each.slot == TensorSlot{role, number} && !each.shape.empty();
    });
    return found == tensors.end() ? nullptr : &*found;
}

const Tensor* LayerDetails::weights() const
{
    const Tensor* named = shaped(TensorRole::Weights);
    return named || !multiplyAccumulates ? named : shaped(TensorRole::Input, 1);
}

std::vector<const Tensor*> LayerDetails::outputs() const
{
    std::vector<const Tensor*> found;
    for (const Tensor& tensor : tensors) {
        if (tensor.slot.role == TensorRole::Output && (tensor.bits > 0 || !tensor.shape.empty()))
            found.push_back(&tensor);
    }
    return found;
}

std::optional<double> LayerDetails::bytesMoved() const
{
    if (outputs().empty() || std::ranges::count(tensors, 0, &Tensor::bits) > 0)
        return std::nullopt;
    // Some list their weights and bias twice: as inputs, and under those names.
    const bool weightsAreInputs = multiplyAccumulates && shaped(TensorRole::Input, 1) && shaped(TensorRole::Weights)
        && shaped(TensorRole::Input, 1)->shape == shaped(TensorRole::Weights)->shape;
    double bytes = 0;
    for (const Tensor& tensor : tensors) {
        if (!weightsAreInputs || tensor.slot.role == TensorRole::Input || tensor.slot.role == TensorRole::Output)
            bytes += elementsIn(tensor.shape) * tensor.bits / 8;
    }
    return bytes;
}

} // namespace nnscope
