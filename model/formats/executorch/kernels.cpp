// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/kernels.h"

#include "model/formats/familyrules.h"

#include <QHash>

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

using Shape = std::vector<std::int64_t>;

class WorkCounter {
public:
    WorkCounter(Operator& kernel, const std::vector<Argument>& arguments, const IdList<ModelTensor>& tensors)
        : m_kernel(kernel)
        , m_arguments(arguments)
        , m_tensors(tensors)
    {
    }

    // Shapes are given with the channels first, however they lie in memory.
    void countConvolution()
    {
        enum { Data, Weights, Bias, Stride, Padding, Dilation, Transposed, OutputPadding, Groups };
        const Shape* weights = shapeOf(at(Weights).tensor);
        if (!weights || weights->size() < 3 || at(Transposed).numbers.empty() || at(Groups).numbers.empty())
            return;
        const bool isTransposed = at(Transposed).numbers.front() != 0;
        const std::int64_t groups =
            std::clamp<std::int64_t>(at(Groups).numbers.front(), 1, std::numeric_limits<int>::max());
        for (const auto& [title, argument] : {std::pair(u"Stride"_s, Stride),
                                              {u"Padding"_s, Padding},
                                              {u"Dilation"_s, Dilation},
                                              {u"Groups"_s, Groups}})
            m_kernel.parameters.push_back({title, Tensor{.shape = at(argument).numbers}.shapeText()});
        m_kernel.weights = at(Weights).tensor;
        m_kernel.kernelSize.assign(weights->begin() + 2, weights->end());
        m_kernel.outputChannels = (*weights)[0];
        m_kernel.inputChannels = (*weights)[1] * groups;
        if (isTransposed)
            std::swap(m_kernel.inputChannels, m_kernel.outputChannels);
        else if (groups > 1 && (*weights)[1] == 1)
            m_kernel.family = OperatorFamily::DepthwiseConvolution;
        // Each value of the output takes one filter; in a transposed convolution, each of the input.
        if (const Shape* image = shapeOf(isTransposed ? at(Data).tensor : m_kernel.outputs.front()))
            m_kernel.multiplyAccumulates = elementsIn(*image) * elementsIn({weights->begin() + 1, weights->end()});
    }

    void countProduct(std::size_t data)
    {
        if (!at(data).tensor)
            return;
        m_kernel.weights = at(data + 1).tensor;
        countMatrixProduct(m_kernel, *at(data).tensor, m_tensors);
    }

private:
    const Argument& at(std::size_t position) const
    {
        static const Argument absent;
        return position < m_arguments.size() ? m_arguments[position] : absent;
    }

    const Shape* shapeOf(Maybe<TensorId> id) const
    {
        if (!id)
            return nullptr;
        const std::optional<Shape>& shape = m_tensors[*id].shape;
        return shape ? &*shape : nullptr;
    }

    Operator& m_kernel;
    const std::vector<Argument>& m_arguments;
    const IdList<ModelTensor>& m_tensors;
};

} // namespace

QString kindOfKernel(const QString& name)
{
    return name.section(u"::"_s, -1).section(u'.', 0, 0);
}

OperatorFamily familyOfKernel(const QString& kind)
{
    using enum OperatorFamily;
    const auto anyOf = [](const QString& kinds) { return QRegularExpression(u"^_?(quantized_)?(%1)_?$"_s.arg(kinds)); };
    static const FamilyRule families[]{
        {anyOf(u"depthwise_conv.*"_s), DepthwiseConvolution},
        {anyOf(u"conv(olution|[123]d|_).*|transpose_conv.*"_s), Convolution},
        {anyOf(u"(add|b|badd|baddb|mixed_)?mm|(batch_)?matmul|(mixed_)?linear|.*sdpa.*|scaled_dot_product.*"_s),
         MatrixProduct},
        {anyOf(u".*pool[123]d.*|mean|sum|am(ax|in)|max|min"_s), Pooling},
        {anyOf(u"(leaky_|p)?relu6?|g?elu|glu|silu|sigmoid|tanh|hard(tanh|swish|sigmoid)|clamp|(log_)?softmax"_s),
         Activation},
        {anyOf(u"add|r?sub|mul|div|floor.*|ceil|round|m(ax|in)imum|pow|r?sqrt|abs|neg|reciprocal|exp|log|sin|cos|erf|"
               u"sign|"
               u"logical_.*|bitwise_.*|eq|ne|[lg][te]|where|masked_fill"_s),
         Elementwise},
        {anyOf(u".*_norm(_legit.*)?"_s), Normalisation},
        {anyOf(u".*copy|(et_)?view|clone.*|cat|stack|.*pad(_nd|[123]d)?|transpose|repeat|flip|gather|index(_select|_"
               u"put)?|"
               u"embedding.*|pixel_(un)?shuffle|(de)?quantize_per_.*"_s),
         Rearranging},
    };
    return familyBy(families, kind).value_or(Other);
}

bool kernelQuantises(const QString& kind)
{
    return kind.startsWith(u"quantize_per_") || kind.startsWith(u"dequantize_per_");
}

void countMatrixProduct(Operator& product, TensorId data, const IdList<ModelTensor>& tensors)
{
    const std::optional<Shape>& rows = tensors[data].shape;
    const std::optional<Shape>& output = tensors[product.outputs.front()].shape;
    if (!rows || !output || rows->empty() || output->empty())
        return;
    product.inputChannels = rows->back();
    product.outputChannels = output->back();
    product.multiplyAccumulates = elementsIn(*output) * static_cast<double>(rows->back());
}

void describeKernel(Operator& kernel, const QString& name, const std::vector<Argument>& arguments,
                    const IdList<ModelTensor>& tensors)
{
    static const QStringList ownLibraries{u"aten"_s, u"quantized_decomposed"_s, u"dim_order_ops"_s,
                                          u"executorch_prim"_s};
    static const QHash<QString, std::size_t> dataOfProducts{
        {u"mm"_s, 0},      {u"bmm"_s, 0},      {u"linear"_s, 0},      {u"addmm"_s, 1},
        {u"baddbmm"_s, 1}, {u"mixed_mm"_s, 0}, {u"mixed_linear"_s, 0}};
    kernel.kind = kindOfKernel(name);
    kernel.family = familyOfKernel(kernel.kind);
    kernel.quantises = kernelQuantises(kernel.kind);
    kernel.isConstant = kernel.family == OperatorFamily::Rearranging && !kernel.inputs.empty();
    const bool isCustom = !ownLibraries.contains(name.section(u"::"_s, 0, 0));
    kernel.isOpaque = isCustom && kernel.family == OperatorFamily::Other;
    kernel.mayMultiply = kernel.isOpaque || multiplies(kernel.family);
    if (isCustom || kernel.outputs.empty())
        return;
    WorkCounter counter(kernel, arguments, tensors);
    if (kernel.kind == u"convolution")
        counter.countConvolution();
    else if (dataOfProducts.contains(kernel.kind))
        counter.countProduct(dataOfProducts[kernel.kind]);
}

} // namespace nnscope::executorch
