// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/tflitewriter.h"

#include "tests/support/flatwriter.h"

#include <numeric>

namespace nnscope::test {

int TfliteWriter::tensor(const std::vector<int>& shape)
{
    tensors.push_back({"t" + QByteArray::number(qsizetype(tensors.size())), shape});
    return static_cast<int>(tensors.size()) - 1;
}

int TfliteWriter::constant(const std::vector<int>& shape, Type type)
{
    const int index = tensor(shape);
    const std::size_t each = type == Float32 ? 4 : type == Float16 ? 2 : 1;
    tensors.back().type = type;
    tensors.back().storedBytes = std::accumulate(shape.begin(), shape.end(), each, std::multiplies<>());
    return index;
}

int TfliteWriter::apply(int code, const std::vector<int>& inputs, const std::vector<int>& outputShape)
{
    operators.push_back({code, inputs, {tensor(outputShape)}});
    return operators.back().outputs.front();
}

int TfliteWriter::convolve(int input, int channels)
{
    const std::vector<int> shape = tensors[input].shape;
    return apply(Conv2D, {input, constant({channels, 3, 3, shape[3]})}, {1, shape[1], shape[2], channels});
}

QByteArray TfliteWriter::bytes() const
{
    using Table = FlatWriter::Part;
    FlatWriter file;
    std::vector<Table> buffers{file.table({})};
    std::vector<Table> tensorTables;
    for (const Tensor& each : tensors) {
        if (each.storedBytes > 0)
            buffers.push_back(file.table({{0, file.list(std::vector<std::uint8_t>(each.storedBytes, 1))}}));
        tensorTables.push_back(
            file.table({{0, file.list(each.shape)}, {3, file.text(each.name)}, {7, file.list(each.signature)}},
                       {{1, each.type}, {2, each.storedBytes > 0 ? int(buffers.size()) - 1 : 0}}));
    }
    std::vector<Table> codes;
    std::vector<Table> operatorTables;
    for (const Operator& each : operators) {
        codes.push_back(file.table({}, {{3, each.code}}));
        operatorTables.push_back(file.table(
            {{1, file.list(each.inputs)}, {2, file.list(each.outputs)}, {4, file.table({}, {{3, each.activation}})}},
            {{0, int(codes.size()) - 1}, {3, each.code == Conv2D ? 1 : 0}}));
    }
    const Table graph = file.table({{0, file.list(tensorTables)},
                                    {1, file.list(std::vector{0})},
                                    {2, file.list(operators.back().outputs)},
                                    {3, file.list(operatorTables)}});
    return file.finish(file.table({{1, file.list(codes)}, {2, file.list(std::vector{graph})}, {4, file.list(buffers)}}),
                       "TFL3");
}

} // namespace nnscope::test
