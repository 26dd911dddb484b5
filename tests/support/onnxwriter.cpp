// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/onnxwriter.h"

#include <protozero/pbf_writer.hpp>

#include <utility>

using protozero::pbf_writer;

namespace nnscope::test {

namespace {

constexpr int OnnxFloat = 1;
constexpr int OnnxInt64 = 7;

QByteArray typedShapes(const std::vector<OnnxSizes>& shapes)
{
    QByteArrayList entries;
    for (const OnnxSizes& shape : shapes) {
        QByteArrayList sizes;
        for (const std::int64_t size : shape)
            sizes << QByteArray::number(qint64(size));
        entries << "{\"float\":[" + sizes.join(',') + "]}";
    }
    return '[' + entries.join(',') + ']';
}

} // namespace

QByteArray OnnxWriter::input(const OnnxSizes& shape)
{
    QByteArray name = "input" + QByteArray::number(m_count++);
    pbf_writer graph(m_tensors);
    pbf_writer value(graph, 11);
    value.add_string(1, name.toStdString());
    pbf_writer type(value, 2);
    pbf_writer tensor(type, 1);
    tensor.add_int32(1, OnnxFloat);
    pbf_writer dimensions(tensor, 2);
    for (const std::int64_t size : shape) {
        pbf_writer dimension(dimensions, 1);
        if (size < 0)
            dimension.add_string(2, "batch");
        else
            dimension.add_int64(1, size);
    }
    return name;
}

QByteArray OnnxWriter::weights(const OnnxSizes& shape)
{
    return constant(shape, OnnxFloat, {});
}

QByteArray OnnxWriter::list(const OnnxSizes& values)
{
    return constant({std::ssize(values)}, OnnxInt64,
                    {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(std::int64_t)});
}

QByteArray OnnxWriter::constant(const OnnxSizes& shape, int type, const std::string& values)
{
    QByteArray name = "constant" + QByteArray::number(m_count++);
    pbf_writer graph(m_tensors);
    pbf_writer tensor(graph, 5);
    tensor.add_packed_int64(1, shape.begin(), shape.end());
    tensor.add_int32(2, type);
    tensor.add_string(8, name.toStdString());
    tensor.add_string(9, values);
    return name;
}

QByteArray OnnxWriter::node(const QByteArray& kind, const QByteArray& name, const QByteArrayList& inputs,
                            const std::map<std::string, OnnxSizes>& attributes)
{
    m_output = name + ".out";
    pbf_writer graph(m_nodes);
    pbf_writer entry(graph, 1);
    for (const QByteArray& each : inputs)
        entry.add_string(1, each.toStdString());
    entry.add_string(2, m_output.toStdString());
    entry.add_string(3, name.toStdString());
    entry.add_string(4, kind.toStdString());
    for (const auto& [key, numbers] : attributes) {
        pbf_writer attribute(entry, 5);
        attribute.add_string(1, key);
        for (const std::int64_t number : numbers)
            attribute.add_int64(8, number);
    }
    return m_output;
}

QByteArray OnnxWriter::bytes() const
{
    std::string value;
    pbf_writer(value).add_string(1, m_output.toStdString());
    std::string graph = m_nodes + m_tensors;
    pbf_writer(graph).add_message(12, value);
    std::string file;
    pbf_writer model(file);
    model.add_int64(1, 8);
    model.add_message(7, graph);
    return QByteArray::fromStdString(file);
}

OnnxProfileWriter::OnnxProfileWriter()
{
    addEvent("Session", "model_loading_uri", 2, 300);
    addEvent("Session", "session_initialization", 400, 500);
}

void OnnxProfileWriter::addRun(const std::vector<Node>& nodes, int thread)
{
    const std::int64_t start = m_now;
    m_now += 2;
    int index = 0;
    for (const Node& node : nodes) {
        const QByteArray arguments = "\"op_name\" : \"" + node.kind + "\",\"provider\" : \"" + node.provider
            + "\",\"node_index\" : \"" + QByteArray::number(index++) + "\",\"input_type_shape\" : "
            + typedShapes(node.inputs) + ",\"output_type_shape\" : " + typedShapes(node.outputs)
            + ",\"activation_size\" : \"0\",\"parameter_size\" : \"0\",\"output_size\" : "
              "\"0\",\"thread_scheduling_stats\" : \"\"";
        addEvent("Node", node.name + "_kernel_time", m_now, node.length, arguments, thread);
        m_now += node.length + 1;
    }
    addEvent("Session", "SequentialExecutor::Execute", start + 1, m_now - start - 1);
    addEvent("Session", "model_run", start, m_now - start + 1);
    m_now += 10;
}

void OnnxProfileWriter::addEvent(const QByteArray& category, const QByteArray& name, std::int64_t start,
                                 std::int64_t length, const QByteArray& arguments, int thread)
{
    m_text += std::exchange(m_separator, ",\n");
    m_text += "{\"cat\" : \"" + category + "\",\"pid\" :1,\"tid\" :" + QByteArray::number(thread)
        + ",\"dur\" :" + QByteArray::number(qint64(length)) + ",\"ts\" :" + QByteArray::number(qint64(start))
        + ",\"ph\" : \"X\",\"name\" :\"" + name + "\",\"args\" : {" + arguments + "}}";
}

QByteArray OnnxProfileWriter::take()
{
    return std::exchange(m_text, {});
}

QByteArray OnnxProfileWriter::profileOf(const std::vector<Node>& nodes, int runs, int thread)
{
    OnnxProfileWriter writer;
    for (int run = 0; run < runs; ++run)
        writer.addRun(nodes, thread);
    return writer.take() + End;
}

} // namespace nnscope::test
