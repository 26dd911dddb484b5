// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/executorchwriter.h"

#include "tests/support/fixtures.h"

namespace nnscope::test {

void DumpWriter::event(const QByteArray& name, std::int64_t start, std::int64_t end, const QByteArray& step)
{
    m_start = m_start < 0 ? now : m_start;
    const FlatWriter::Part text = m_writer.text(step.isEmpty() ? name : step);
    const FlatWriter::Part profile =
        m_writer.wideTable({{step.isEmpty() ? 0 : 4, text}}, {{2, instruction}, {6, start}, {7, end}});
    m_events.push_back(m_writer.table({{0, profile}}));
}

void DumpWriter::kernel(const QByteArray& name, std::int64_t length)
{
    if (!name.isEmpty())
        event("native_call_" + name + ".out", now + 1, now + length - 1);
    event("OPERATOR_CALL", now, now + length);
    now += length;
    ++instruction;
}

void DumpWriter::call(const std::vector<Step>& steps, std::int64_t length)
{
    for (std::int64_t start = now; const Step& step : steps) {
        event({}, start, start + step.length, step.name);
        start += step.length;
    }
    event("DELEGATE_CALL", now, now + length);
    now += length;
    ++instruction;
}

void DumpWriter::endInference()
{
    event("Method::execute", m_start, now);
    endBlock();
}

void DumpWriter::endBlock()
{
    const FlatWriter::Part name = m_writer.text("Execute");
    m_blocks.push_back(m_writer.table({{0, name}, {3, m_writer.list(std::exchange(m_events, {}))}}));
    m_start = -1;
    instruction = 0;
}

QByteArray DumpWriter::bytes()
{
    return m_writer.finish(m_writer.table({{1, m_writer.list(m_blocks)}}), "ED00", true);
}

QByteArray DumpWriter::of(const std::function<void(DumpWriter&)>& inference, int inferences)
{
    DumpWriter writer;
    for (int number = 0; number < inferences; ++number) {
        inference(writer);
        writer.endInference();
    }
    return writer.bytes();
}

int ProgramWriter::addValue(int sort, FlatWriter::Part content)
{
    m_method.values.push_back(m_writer.table({{1, content}}, {{0, sort}}));
    return int(m_method.values.size()) - 1;
}

void ProgramWriter::addInstruction(int sort, FlatWriter::Part content)
{
    m_method.instructions.push_back(m_writer.table({{1, content}}, {{0, sort}}));
}

int ProgramWriter::tensor(const Sizes& sizes, bool isDynamic)
{
    return addValue(5, m_writer.table({{2, m_writer.list(sizes)}}, {{0, 6}, {8, isDynamic}}));
}

int ProgramWriter::input(const Sizes& sizes, bool isDynamic)
{
    return m_method.inputs.emplace_back(tensor(sizes, isDynamic));
}

int ProgramWriter::constant(const Sizes& sizes)
{
    return addValue(5, m_writer.table({{2, m_writer.list(sizes)}}, {{0, 6}, {5, ++m_constants}}));
}

int ProgramWriter::integer(std::int64_t number)
{
    return addValue(2, m_writer.wideTable({}, {{0, number}}));
}

int ProgramWriter::truth(bool isTrue)
{
    return addValue(3, m_writer.table({}, {{0, isTrue}}));
}

int ProgramWriter::integers(const std::vector<std::int64_t>& numbers)
{
    std::vector<std::int64_t> items;
    std::ranges::transform(numbers, std::back_inserter(items), [this](std::int64_t each) { return integer(each); });
    return addValue(7, m_writer.table({{0, m_writer.list(items)}}));
}

int ProgramWriter::kernel(const QByteArray& name, std::vector<int> arguments, int result)
{
    arguments.insert(arguments.end(), 2, result);
    addInstruction(1, m_writer.table({{1, m_writer.list(arguments)}}, {{0, std::ssize(m_method.kernels)}}));
    m_method.kernels.push_back(m_writer.table({{0, m_writer.text(name)}}));
    return result;
}

void ProgramWriter::delegate(const QByteArray& id, const QByteArray& blob, const std::vector<int>& arguments)
{
    addInstruction(2, m_writer.table({{1, m_writer.list(arguments)}}, {{0, std::ssize(m_method.delegates)}}));
    m_method.delegates.push_back(
        m_writer.table({{0, m_writer.text(id)}, {1, m_writer.table({}, {{1, std::ssize(m_blobs)}})}}));
    m_blobs.push_back(m_writer.table({{0, m_writer.text(blob)}}));
}

int ProgramWriter::xnnpack(int input, const Sizes& sizes, const std::vector<Node>& nodes)
{
    constexpr int Weights = 1'000'000;
    constexpr std::int64_t None = 0xffff'ffff;
    FlatWriter blob;
    FlatWriter::Parts values;
    const auto addTensor = [&](int id, const Sizes& shape, int type, int flags, int constant) {
        const FlatWriter::Part tensor =
            blob.table({{2, blob.list(shape)}}, {{0, type}, {3, constant}, {4, flags / 2}, {5, flags}, {6, id}});
        values.push_back(type == 9 ? blob.table({{1, blob.table({{0, tensor}}, {{1, 3}})}}, {{0, 2}})
                                   : blob.table({{1, tensor}}, {{0, 1}}));
    };
    addTensor(0, sizes, 1, 1, 0);
    addTensor(Weights, {8, 8}, 1, 0, 1);
    FlatWriter::Parts tables;
    for (int from = 0; const Node& node : nodes) {
        const int to = from + 1;
        addTensor(to, node.output, node.type, std::cmp_equal(to, nodes.size()) ? 2 : 0, 0);
        const int first = node.sort == Conv2d || node.sort == Deconvolution ? 15 : 0;
        FlatWriter::Numbers fields = node.fields;
        fields.emplace_back(first, from);
        if (first > 0 || node.sort == FullyConnected)
            fields.insert(fields.end(), {{first + 1, Weights}, {first + 2, None}, {first + 3, to}});
        else if (node.sort == Add)
            fields.insert(fields.end(), {{1, from}, {2, to}});
        else
            fields.emplace_back(1, to);
        tables.push_back(blob.table({{1, blob.table({}, fields)}}, {{0, node.sort}, {2, to}}));
        from = to;
    }
    const int output = tensor(nodes.back().output);
    delegate("XnnpackBackend", blob.finish(blob.table({{1, blob.list(tables)}, {2, blob.list(values)}}), "XN01"),
             {input, output});
    return output;
}

void ProgramWriter::jump(int to)
{
    addInstruction(4, m_writer.table({}, {{1, to}}));
}

void ProgramWriter::endMethod(const QByteArray& name, int output)
{
    const Method method = std::exchange(m_method, {});
    const FlatWriter::Part chain = m_writer.table({{2, m_writer.list(method.instructions)}});
    m_methods.push_back(m_writer.table({{0, m_writer.text(name)},
                                        {2, m_writer.list(method.values)},
                                        {3, m_writer.list(method.inputs)},
                                        {4, m_writer.list(std::vector{output})},
                                        {5, m_writer.list(std::vector{chain})},
                                        {6, m_writer.list(method.kernels)},
                                        {7, m_writer.list(method.delegates)}}));
}

QByteArray ProgramWriter::bytes()
{
    const FlatWriter::Part constants = m_writer.table({{1, m_writer.list(std::vector<std::int64_t>(m_constants + 1))}});
    return m_writer.finish(m_writer.table({{1, m_writer.list(m_methods)}, {3, m_writer.list(m_blobs)}, {5, constants}}),
                           "ET12");
}

QStringList executorchFiles(const QString& stem, const QStringList& suffixes)
{
    QStringList paths;
    for (const QString& suffix : suffixes)
        paths << dataPath(QStringLiteral("executorch/%1.%2").arg(stem, suffix));
    return paths;
}

} // namespace nnscope::test
