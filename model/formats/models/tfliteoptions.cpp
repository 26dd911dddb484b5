// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/models/tfliteoptions.h"

#include <QStringList>

using namespace Qt::StringLiterals;

namespace nnscope::tflite {
namespace {

enum class Option { Padding, Stride, Dilation, Window, Activation, Multiplier, Axis, Then, Else, Condition, Body };

struct OptionField {
    int type;
    Option option;
    int field; ///< Of a pair, that of the width. The height follows it.
};

constexpr OptionField OptionFields[]{
    // Conv2D
    {1, Option::Padding, 0},
    {1, Option::Stride, 1},
    {1, Option::Dilation, 4},
    {1, Option::Activation, 3},
    // DepthwiseConv2D
    {2, Option::Padding, 0},
    {2, Option::Stride, 1},
    {2, Option::Dilation, 5},
    {2, Option::Multiplier, 3},
    {2, Option::Activation, 4},
    // Pool2D
    {5, Option::Padding, 0},
    {5, Option::Stride, 1},
    {5, Option::Window, 3},
    {5, Option::Activation, 5},
    // FullyConnected, Add, L2Norm, Mul, Sub, Div and Conv3D
    {8, Option::Activation, 0},
    {11, Option::Activation, 0},
    {12, Option::Activation, 0},
    {21, Option::Activation, 0},
    {28, Option::Activation, 0},
    {29, Option::Activation, 0},
    {106, Option::Activation, 4},
    // Concatenation
    {10, Option::Axis, 0},
    {10, Option::Activation, 1},
    // TransposeConv
    {49, Option::Padding, 0},
    {49, Option::Stride, 1},
    {49, Option::Activation, 3},
    // If and While
    {92, Option::Then, 0},
    {92, Option::Else, 1},
    {93, Option::Condition, 0},
    {93, Option::Body, 1},
};

void readOption(Option option, int field, const FlatTable& options, Operator& described)
{
    static const QStringList titles{u"Padding"_s,    u"Stride"_s,           u"Dilation"_s, u"Window"_s,
                                    u"Activation"_s, u"Depth multiplier"_s, u"Axis"_s,     u"Then"_s,
                                    u"Else"_s,       u"Condition"_s,        u"Body"_s};
    static const QStringList activations{{}, u"RELU"_s, u"RELU_N1_TO_1"_s, u"RELU6"_s, u"TANH"_s, u"SIGN_BIT"_s};
    QString value;
    if (option == Option::Padding) {
        value = options.scalar<std::int8_t>(field) == 0 ? u"SAME"_s : u"VALID"_s;
    } else if (option == Option::Activation) {
        value = described.activation = activations.value(options.scalar<std::uint8_t>(field), u"unknown"_s);
    } else if (option <= Option::Window) {
        const int absent = option == Option::Dilation ? 1 : 0;
        const Tensor pair{.shape = {options.scalar<int>(field + 1, absent), options.scalar<int>(field, absent)}};
        value = pair.shapeText();
        if (option == Option::Window)
            described.kernelSize = pair.shape;
    } else if (option >= Option::Then) {
        value = u"subgraph %1"_s.arg(described.subgraphs.emplace_back(options.scalar<Index>(field)));
    } else {
        value = QString::number(options.scalar<int>(field));
    }
    if (!value.isEmpty())
        described.parameters.push_back({titles[static_cast<int>(option)], value});
}

} // namespace

void readOptions(int type, const FlatTable& options, Operator& described)
{
    for (const OptionField& each : OptionFields) {
        if (each.type == type && options)
            readOption(each.option, each.field, options, described);
    }
}

} // namespace nnscope::tflite
