// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/xnnpack/xnnpackkinds.h"

#include "model/formats/models/tflitekinds.h"

#include <QHash>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The model's kinds that it may stand for, the usual one first.
QStringList kindsBehind(const QString& operation)
{
    static const QHash<QString, QStringView> others{
        {u"Convolution"_s, u"CONV_2D DEPTHWISE_CONV_2D"},
        {u"Depthwise Convolution"_s, u"DEPTHWISE_CONV_2D CONV_2D"},
        {u"Deconvolution"_s, u"TRANSPOSE_CONV Convolution2DTransposeBias"},
        {u"Fully Connected"_s, u"FULLY_CONNECTED CONV_2D BATCH_MATMUL"},
        {u"Dynamic Fully Connected"_s, u"FULLY_CONNECTED"},
        {u"Batch Matrix Multiply"_s, u"BATCH_MATMUL FULLY_CONNECTED"},
        {u"Max Pooling"_s, u"MAX_POOL_2D"},
        {u"ArgMax Pooling"_s, u"MAX_POOL_2D MaxPoolingWithArgmax2D"},
        {u"Unpooling"_s, u"MaxUnpooling2D"},
        {u"Average Pooling"_s, u"AVERAGE_POOL_2D"},
        {u"Global Average Pooling"_s, u"MEAN AVERAGE_POOL_2D"},
        {u"Global Sum Pooling"_s, u"SUM"},
        {u"Sum"_s, u"SUM MEAN"},
        {u"Mean"_s, u"MEAN AVERAGE_POOL_2D"},
        {u"Reduce"_s, u"MEAN SUM REDUCE_MAX REDUCE_MIN"},
        {u"Binary Elementwise"_s, u"ADD SUB MUL DIV MAXIMUM MINIMUM SQUARED_DIFFERENCE PRELU POW"},
        {u"Unary Elementwise"_s,
         u"RELU RELU6 RELU_N1_TO_1 RELU_0_TO_1 LEAKY_RELU ELU GELU LOGISTIC TANH HARD_SWISH ABS NEG CEIL FLOOR ROUND "
         u"SQUARE SQRT RSQRT EXP LOG SIN COS SIGN QUANTIZE DEQUANTIZE CAST"},
        {u"Subtract"_s, u"SUB"},
        {u"Multiply"_s, u"MUL"},
        {u"Divide"_s, u"DIV"},
        {u"Clamp"_s, u"RELU RELU6 RELU_N1_TO_1 RELU_0_TO_1 MAXIMUM MINIMUM"},
        {u"Sigmoid"_s, u"LOGISTIC"},
        {u"HardSwish"_s, u"HARD_SWISH"},
        {u"ApproxGELU"_s, u"GELU"},
        {u"Negate"_s, u"NEG"},
        {u"Ceiling"_s, u"CEIL"},
        {u"Bankers Rounding"_s, u"ROUND"},
        {u"Square Root"_s, u"SQRT"},
        {u"Reciprocal Square Root"_s, u"RSQRT"},
        {u"Sine"_s, u"SIN"},
        {u"Cosine"_s, u"COS"},
        {u"Convert"_s, u"QUANTIZE DEQUANTIZE CAST"},
        {u"Constant Pad"_s, u"PAD PADV2"},
        {u"Slice"_s, u"SLICE STRIDED_SLICE"},
        {u"Static Reshape"_s, u"RESHAPE SQUEEZE EXPAND_DIMS"},
        {u"Copy"_s, u"RESHAPE SQUEEZE EXPAND_DIMS CONCATENATION SPLIT SPLIT_V"},
    };
    // The rest are called alike, such as `Leaky ReLU` and LEAKY_RELU.
    return others.contains(operation) ? others[operation].toString().split(u' ')
                                      : QStringList{operation.toUpper().replace(u' ', u'_')};
}

} // namespace

QString xnnpackOperation(const QString& type)
{
    const QString operation = type.section(u" ("_s, 0, 0);
    const bool isDepthwise = type.endsWith(u" DWConv") || type.endsWith(u" VMulCAddC");
    return isDepthwise ? u"Depthwise "_s + operation : operation;
}

OperatorFamily xnnpackFamily(const QString& type)
{
    return tflite::familyOfKind(kindsBehind(xnnpackOperation(type)).front());
}

bool xnnpackQuantises(const QString& type)
{
    return type.startsWith(u"Convert (") && type.contains(u", Q");
}

bool xnnpackRuns(const QString& operation, const Operator& source)
{
    if (source.kind == u"CONV_2D" && operation == u"Fully Connected")
        return std::ranges::all_of(source.kernelSize, [](std::int64_t size) { return size == 1; });
    if (source.kind == u"CONV_2D" && operation == u"Depthwise Convolution")
        return source.inputChannels == 1 || source.inputChannels == source.outputChannels;
    return kindsBehind(operation).contains(source.kind);
}

bool xnnpackInserts(const QString& operation)
{
    return operation == u"Convert" || operation == u"Copy" || operation == u"Transpose"
        || operation.startsWith(u"Pack");
}

Vanishing vanishingOf(const Operator& source)
{
    if (source.kind.startsWith(u"RELU"))
        return Vanishing::IntoProducer;
    if (source.kind == u"PAD")
        return Vanishing::IntoConsumer;
    const bool onlyRenames = source.kind == u"RESHAPE" || source.kind == u"SQUEEZE" || source.kind == u"EXPAND_DIMS";
    return onlyRenames ? Vanishing::Wholly : Vanishing::Never;
}

} // namespace nnscope
