// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/layerdetails.h"

#include <QStringList>

#include <algorithm>
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {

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

const Tensor* LayerDetails::shaped(QStringView role) const
{
    const auto found =
        std::ranges::find_if(tensors, [&](const Tensor& each) { return each.role == role && !each.shape.empty(); });
    return found == tensors.end() ? nullptr : &*found;
}

const Tensor* LayerDetails::weights() const
{
    const Tensor* named = shaped(u"Weights 0");
    return named || !multiplyAccumulates ? named : shaped(u"Input 1");
}

std::vector<const Tensor*> LayerDetails::outputs() const
{
    std::vector<const Tensor*> found;
    for (const Tensor& tensor : tensors) {
        if (tensor.role.startsWith(u"Output") && (tensor.bits > 0 || !tensor.shape.empty()))
            found.push_back(&tensor);
    }
    return found;
}

std::optional<double> LayerDetails::bytesMoved() const
{
    if (outputs().empty() || std::ranges::count(tensors, 0, &Tensor::bits) > 0)
        return std::nullopt;
    // Some list their weights and bias twice: as inputs, and under those names.
    const bool weightsAreInputs = multiplyAccumulates && shaped(u"Input 1") && shaped(u"Weights 0")
        && shaped(u"Input 1")->shape == shaped(u"Weights 0")->shape;
    double bytes = 0;
    for (const Tensor& tensor : tensors) {
        if (!weightsAreInputs || tensor.role.startsWith(u"Input") || tensor.role.startsWith(u"Output"))
            bytes += elementsIn(tensor.shape) * tensor.bits / 8;
    }
    return bytes;
}

} // namespace nnscope
