// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QByteArray>
#include <QByteArrayList>

#include <map>
#include <string>
#include <vector>

namespace nnscope::test {

using OnnxSizes = std::vector<std::int64_t>;

/// Writes an .onnx model of one graph, whose output is that of its last node. A node's output is called `<name>.out`.
class OnnxWriter {
public:
    /// These return the name of the new tensor. A size of -1 is symbolic.
    QByteArray input(const OnnxSizes& shape);
    QByteArray weights(const OnnxSizes& shape);
    QByteArray list(const OnnxSizes& values);
    QByteArray node(const QByteArray& kind, const QByteArray& name, const QByteArrayList& inputs,
                    const std::map<std::string, OnnxSizes>& attributes = {});

    QByteArray bytes() const;

private:
    QByteArray constant(const OnnxSizes& shape, int type, const std::string& values);

    std::string m_nodes;
    std::string m_tensors;
    QByteArray m_output;
    int m_count = 0;
};

/// Writes a profile as ONNX Runtime 1.26 does, and so escapes nothing. Times are in microseconds.
class OnnxProfileWriter {
public:
    struct Node {
        QByteArray name;
        QByteArray kind;
        std::int64_t length = 100;
        QByteArray provider = "CPUExecutionProvider";
        std::vector<OnnxSizes> inputs;
        std::vector<OnnxSizes> outputs;
    };

    /// It begins with the loading of the model.
    OnnxProfileWriter();

    /// The nodes one after another. Workers have another thread than 1.
    void addRun(const std::vector<Node>& nodes, int thread = 1);
    void addEvent(const QByteArray& category, const QByteArray& name, std::int64_t start, std::int64_t length,
                  const QByteArray& arguments = {}, int thread = 1);

    /// What has been written since the last call. The file ends with End.
    QByteArray take();
    static constexpr const char* End = "\n]\n";

    static QByteArray profileOf(const std::vector<Node>& nodes, int runs = 3, int thread = 1);

private:
    QByteArray m_text;
    const char* m_separator = "[\n";
    std::int64_t m_now = 1000;
};

} // namespace nnscope::test
