// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/operatorkinds.h"

#include <QHash>

using namespace Qt::StringLiterals;

namespace nnscope::armnn {
namespace {

struct KindRow {
    const char* layerKind; ///< Null where that is the word itself.
    const char* words; ///< In the names, from the parser and from the delegate.
    const char* operators; ///< Those that the words can stand for, besides the one of the same spelling.
};

constexpr KindRow KindTable[]{
    {"Convolution2d", "Conv2D Convolution2d", "CONV_2D"},
    {"DepthwiseConvolution2d", "DepthwiseConv2D DepthwiseConvolution2d", "DEPTHWISE_CONV_2D"},
    {"Convolution3d", "Conv3D", ""},
    // The classic delegate calls a depthwise convolution this.
    {"Convolution3d", "Convolution3d", "CONV_3D DEPTHWISE_CONV_2D"},
    {"TransposeConvolution2d", "TransposeConv TransposeConvolution2d", "TRANSPOSE_CONV"},
    {"Pooling2d", "AveragePool2D MaxPool2D L2Pool2D", ""},
    {"Pooling2d", "Pooling2d", "AVERAGE_POOL_2D MAX_POOL_2D L2_POOL_2D"},
    {"ElementwiseBinary", "Add Sub Maximum Minimum SquaredDifference", ""},
    {"ElementwiseBinary", "Mul", "SQUARE"},
    {"ElementwiseBinary", "Square", ""},
    {"ElementwiseBinary", "Div", "FLOOR_DIV"},
    {"ElementwiseBinary", "SqDiff", "SQUARED_DIFFERENCE"},
    {"ElementwiseBinary", "Power", "POW"},
    {"ElementwiseUnary", "Abs Ceil Exp Log LogicalNot Neg Rsqrt Sin Sqrt", ""},
    {"Comparison", "Equal NotEqual Greater Less", ""},
    {"Comparison", "GreaterOrEqual", "GREATER_EQUAL"},
    {"Comparison", "LessOrEqual", "LESS_EQUAL"},
    {"Activation", "RELU RELU6 TANH LEAKYRELU ELU GELU HARDSWISH ReLu TanH LeakyReLu Elu Gelu HardSwish", ""},
    {"Activation", "BoundedReLu", "RELU6 RELU_N1_TO_1 RELU_0_TO_1"},
    {"Activation", "SIGMOID Sigmoid", "LOGISTIC"},
    {"Resize", "BILINEAR", "RESIZE_BILINEAR"},
    {"Resize", "NEARESTNEIGHBOR", "RESIZE_NEAREST_NEIGHBOR"},
    {"Resize", "Resize", "RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR"},
    {"Reduce", "Reduce Sum Max Min Prod", "SUM REDUCE_MAX REDUCE_MIN REDUCE_PROD"},
    {"Normalization", "LRN Normalization", "LOCAL_RESPONSE_NORMALIZATION"},
    {"Concat", "Concatenation Concat", "CONCATENATION"},
    {"Splitter", "Split SplitV Unpack", ""},
    {"Splitter", "Splitter", "SPLIT SPLIT_V UNPACK"},
    {"Stack", "Pack Stack", "PACK"},
    {"Pad", "Pad PadV2 MirrorPad", "PAD PADV2 MIRROR_PAD"},
    {"Reshape", "Reshape Squeeze ExpandDims", "RESHAPE SQUEEZE EXPAND_DIMS"},
    {"ArgMinMax", "ArgMax ArgMin ArgMinMax", "ARG_MAX ARG_MIN"},
    {"BroadcastTo", "Broadcast_to BroadcastTo", "BROADCAST_TO"},
    {nullptr, "Floor", "FLOOR_DIV"},
    {nullptr, "DetectionPostProcess", "TFLite_Detection_PostProcess"},
    {nullptr,
     "FullyConnected BatchMatMul Mean Softmax LogSoftmax L2Normalization Prelu Slice StridedSlice Shape Transpose Tile "
     "ScatterNd ReverseV2 Gather GatherNd Cast Quantize Dequantize BatchToSpaceND SpaceToBatchND SpaceToDepth "
     "DepthToSpace "
     "UnidirectionalSequenceLSTM",
     ""},
};

/// `RELU` of `Activation:RELU`.
QString wordOf(const IndexedName& name)
{
    return name.kind.section(u':', -1);
}

const KindRow* rowOfWord(const QString& word)
{
    static const QHash<QString, const KindRow*> rows = [] {
        QHash<QString, const KindRow*> byWord;
        for (const KindRow& row : KindTable) {
            for (const QString& each : QString::fromLatin1(row.words).split(u' '))
                byWord.insert(each, &row);
        }
        return byWord;
    }();
    return rows.value(word);
}

bool standsFor(const QString& word, const QString& kind)
{
    const KindRow* row = rowOfWord(word);
    return word.compare(QString(kind).remove(u'_'), Qt::CaseInsensitive) == 0
        || (row && QString::fromLatin1(row->operators).split(u' ', Qt::SkipEmptyParts).contains(kind));
}

} // namespace

Fit fitOf(const IndexedName& name, const Operator& source)
{
    const QString word = wordOf(name);
    if (!name.isFromParser && (word.startsWith(u"Constant") || word == u"FullyConnectedBias"))
        return Fit::Constant;
    if (word == u"StandIn" || standsFor(word, source.kind)) {
        return name.activation.isEmpty()                    ? Fit::Work
            : standsFor(name.activation, source.activation) ? Fit::Activation
                                                            : Fit::Wrong;
    }
    if (!name.isFromParser && standsFor(word, source.activation))
        return Fit::Activation;
    if (word.startsWith(u"Reshape") || word == u"ExpandDims")
        return Fit::Helper;
    return rowOfWord(word) ? Fit::Wrong : Fit::Unknown;
}

QString layerKindOf(const IndexedName& name, const Operator& source)
{
    const Fit fit = fitOf(name, source);
    if (fit != Fit::Work)
        return fit == Fit::Activation ? u"Activation"_s : u"Reshape"_s;
    const KindRow* row = rowOfWord(source.kind == u"DEPTHWISE_CONV_2D" ? u"DepthwiseConv2D"_s : wordOf(name));
    return row && row->layerKind ? QString::fromLatin1(row->layerKind) : wordOf(name);
}

} // namespace nnscope::armnn
