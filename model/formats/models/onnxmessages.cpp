// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/models/onnxmessages.h"

#include "model/formats/protofields.h"
#include "model/trace/limits.h"

#include <QStringList>
#include <QtEndian>

#include <algorithm>
#include <cmath>

using namespace Qt::StringLiterals;
using protozero::pbf_reader;

namespace nnscope::onnx {

namespace {

/// Packed or not. It keeps one more than a shape may have.
void takeNumbers(pbf_reader& message, Shape& numbers)
{
    const auto keep = [&](std::int64_t number) {
        if (numbers.size() <= limits::Dimensions)
            numbers.push_back(number);
        return numbers.size() <= limits::Dimensions;
    };
    if (message.wire_type() == protozero::pbf_wire_type::varint) {
        keep(message.get_int64());
        return;
    }
    for (const std::int64_t number : message.get_packed_int64()) {
        if (!keep(number))
            break;
    }
}

template <typename Number>
Numbers numbersIn(std::string_view raw)
{
    Numbers numbers;
    for (; raw.size() >= sizeof(Number) && numbers.size() <= limits::Dimensions; raw.remove_prefix(sizeof(Number)))
        numbers.push_back(double(qFromLittleEndian<Number>(raw.data())));
    return numbers;
}

template <typename Item>
void append(std::vector<Item>& list, Item item)
{
    limits::check(list.size(), limits::Layers, "parts of one operator or function");
    list.push_back(item);
}

void setType(ModelTensor& tensor, std::int64_t code)
{
    const DataType type = dataTypeOf(code);
    tensor.dataType = type.name;
    tensor.bits = type.bits;
}

std::optional<Shape> readShape(pbf_reader message)
{
    constexpr std::int64_t Symbolic = -1;
    Shape sizes;
    while (sizes.size() <= limits::Dimensions && message.next(1, protozero::pbf_wire_type::length_delimited)) {
        pbf_reader dimension = message.get_message();
        sizes.push_back(dimension.next(1, protozero::pbf_wire_type::varint) ? dimension.get_int64() : Symbolic);
    }
    return shapeOfSizes(sizes);
}

void readType(pbf_reader message, ModelTensor& tensor)
{
    enum { ElementType = 1, Sizes };
    // Sequences, maps and optionals have other fields.
    if (!message.next(1, protozero::pbf_wire_type::length_delimited))
        return;
    for (pbf_reader type = message.get_message(); type.next();) {
        if (type.tag_and_type() == numberField(ElementType))
            setType(tensor, type.get_int64());
        else if (type.tag_and_type() == bytesField(Sizes))
            tensor.shape = readShape(type.get_message());
        else
            type.skip();
    }
}

} // namespace

std::string_view takeView(pbf_reader& message)
{
    const protozero::data_view view = message.get_view();
    return {view.data(), view.size()};
}

QString textOf(std::string_view bytes)
{
    return QString::fromUtf8(bytes.data(), qsizetype(std::min(bytes.size(), limits::UsualLabel)));
}

TensorMessage readInitializer(pbf_reader message)
{
    enum { Sizes = 1, Type, Floats = 4, Int64s = 7, Name, Raw };
    const std::size_t length = message.length();
    TensorMessage tensor;
    Shape sizes;
    Shape values;
    std::string_view raw;
    while (message.next()) {
        switch (message.tag_and_type()) {
        case numberField(Sizes):
        case bytesField(Sizes):
            takeNumbers(message, sizes);
            break;
        case numberField(Int64s):
        case bytesField(Int64s):
            takeNumbers(message, values);
            break;
        case numberField(Type):
            setType(tensor.facts, message.get_int64());
            break;
        case bytesField(Name):
            tensor.name = takeView(message);
            break;
        case bytesField(Floats):
        case bytesField(Raw):
            raw = takeView(message);
            break;
        default:
            message.skip();
        }
    }
    ModelTensor& facts = tensor.facts;
    facts.shape = shapeOfSizes(sizes);
    // By its shape, since its values may be in another file, or be written as numbers of any length.
    const double bytes = facts.shape && facts.bits > 0 ? std::ceil(elementsIn(sizes) * facts.bits / 8) : double(length);
    facts.storedBytes = bytes <= double(limits::TensorBytes) ? std::llround(bytes) : limits::TensorBytes + 1;
    if (facts.shape && sizes.size() <= 1 && elementsIn(sizes) <= double(limits::Dimensions)) {
        const Numbers numbers = facts.dataType == u"float32" ? numbersIn<float>(raw)
            : facts.dataType == u"int64" && values.empty()   ? numbersIn<qint64>(raw)
                                                             : Numbers(values.begin(), values.end());
        if (double(numbers.size()) == elementsIn(sizes))
            tensor.values = numbers;
    }
    return tensor;
}

TensorMessage readSparseInitializer(pbf_reader message)
{
    enum { Values = 1, Indices, Sizes };
    TensorMessage tensor;
    Shape sizes;
    while (message.next()) {
        if (message.tag_and_type() == bytesField(Values))
            tensor = readInitializer(message.get_message());
        else if (message.tag_and_type() == numberField(Sizes) || message.tag_and_type() == bytesField(Sizes))
            takeNumbers(message, sizes);
        else
            message.skip();
    }
    tensor.facts.shape = shapeOfSizes(sizes);
    tensor.values.reset();
    return tensor;
}

TensorMessage readValueInfo(pbf_reader message)
{
    enum { Name = 1, Type };
    TensorMessage tensor;
    while (message.next()) {
        if (message.tag_and_type() == bytesField(Name))
            tensor.name = takeView(message);
        else if (message.tag_and_type() == bytesField(Type))
            readType(message.get_message(), tensor.facts);
        else
            message.skip();
    }
    return tensor;
}

FunctionMessage readFunction(pbf_reader message)
{
    enum { Name = 1, Input = 4, Output, Node = 7, Domain = 10, Default, Overload = 13 };
    FunctionMessage function;
    while (message.next()) {
        switch (message.tag_and_type()) {
        case bytesField(Name):
            function.name = takeView(message);
            break;
        case bytesField(Domain):
            function.domain = takeView(message);
            break;
        case bytesField(Overload):
            function.overload = takeView(message);
            break;
        case bytesField(Input):
            append(function.inputs, takeView(message));
            break;
        case bytesField(Output):
            append(function.outputs, takeView(message));
            break;
        case bytesField(Node):
            append(function.nodes, message.get_message());
            break;
        case bytesField(Default):
            append(function.defaults, message.get_message());
            break;
        default:
            message.skip();
        }
    }
    return function;
}

NodeMessage readNode(pbf_reader message)
{
    enum { Input = 1, Output, Name, Kind, Attribute, Domain = 7, Overload };
    NodeMessage node;
    while (message.next()) {
        switch (message.tag_and_type()) {
        case bytesField(Name):
            node.name = takeView(message);
            break;
        case bytesField(Kind):
            node.kind = takeView(message);
            break;
        case bytesField(Domain):
            node.domain = takeView(message);
            break;
        case bytesField(Overload):
            node.overload = takeView(message);
            break;
        case bytesField(Input):
            append(node.inputs, takeView(message));
            break;
        case bytesField(Output):
            append(node.outputs, takeView(message));
            break;
        case bytesField(Attribute):
            append(node.attributes, message.get_message());
            break;
        default:
            message.skip();
        }
    }
    return node;
}

AttributeMessage readAttribute(pbf_reader message)
{
    enum { Name = 1, Float, Integer, String, Values, Graph, Integers = 8, Source = 21 };
    constexpr std::size_t LongestText = 100;
    AttributeMessage attribute;
    while (message.next()) {
        switch (message.tag_and_type()) {
        case bytesField(Name):
            attribute.name = textOf(takeView(message).substr(0, LongestText));
            break;
        case protozero::tag_and_type(std::uint32_t(Float), protozero::pbf_wire_type::fixed32):
            attribute.text = QString::number(message.get_float());
            break;
        case numberField(Integer):
        case numberField(Integers):
        case bytesField(Integers):
            takeNumbers(message, attribute.numbers);
            break;
        case bytesField(String):
            attribute.text = textOf(takeView(message).substr(0, LongestText));
            break;
        case bytesField(Source):
            attribute.source = textOf(takeView(message).substr(0, LongestText));
            break;
        case bytesField(Values):
            attribute.tensor = readInitializer(message.get_message());
            break;
        case bytesField(Graph):
            attribute.graph = message.get_message();
            break;
        default:
            message.skip();
        }
    }
    QStringList numbers;
    for (const std::int64_t number : attribute.numbers)
        numbers << (std::cmp_less(numbers.size(), limits::Dimensions) ? QString::number(number) : u"…"_s);
    if (!numbers.isEmpty())
        attribute.text = numbers.join(u", ");
    return attribute;
}

} // namespace nnscope::onnx
