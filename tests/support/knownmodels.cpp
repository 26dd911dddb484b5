// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/knownmodels.h"

#include "model/formats/inputs.h"
#include "tests/support/fixtures.h"
#include "tests/support/onnxwriter.h"

#include <QTemporaryDir>

namespace nnscope::test {
namespace {

class ModelMaker : public OnnxWriter {
public:
    QByteArray add(const QByteArray& kind, const QByteArrayList& inputs,
                   const std::map<std::string, OnnxSizes>& attributes = {})
    {
        return node(kind, kind + '_' + QByteArray::number(++m_nodes), inputs, attributes);
    }

    QByteArray convolve(const QByteArray& data, std::int64_t size, std::int64_t stride = 1, std::int64_t channels = 2)
    {
        return add("Conv", {data, weights({2, channels, size, size})},
                   {{"strides", {stride, stride}}, {"pads", OnnxSizes(4, size / 2)}});
    }

    QByteArray project(const QByteArray& data) { return add("MatMul", {data, weights({8, 8})}); }

    QByteArray normalise(const QByteArray& data)
    {
        const QByteArray mean = add("ReduceMean", {add("Mul", {data, data})}, {{"axes", {2}}});
        return add("Mul", {add("Div", {data, add("Sqrt", {add("Add", {mean, weights({1})})})}), weights({8})});
    }

private:
    int m_nodes = 0;
};

} // namespace

QByteArray transformerModel(int blocks)
{
    ModelMaker model;
    QByteArray data = model.input({1, 4, 8});
    const QByteArray mask = model.add("ReduceMax", {data}, {{"axes", {2}}});
    for (int block = 0; block < blocks; ++block) {
        const QByteArray normal = model.normalise(data);
        const QByteArray query = model.project(normal);
        const QByteArray key = model.add("Add", {model.project(normal), model.input({1, 4, 8})});
        const QByteArray value = model.add("Add", {model.project(normal), model.input({1, 4, 8})});
        QByteArray scores = model.add("MatMul", {query, model.add("Transpose", {key}, {{"perm", {0, 2, 1}}})});
        scores = model.add("Softmax", {model.add("Add", {model.add("Div", {scores, model.weights({1})}), mask})});
        data = model.add("Add", {data, model.project(model.add("MatMul", {scores, value}))});

        const QByteArray inner = model.normalise(data);
        const QByteArray gate = model.project(inner);
        const QByteArray gated =
            model.add("Mul", {model.add("Mul", {gate, model.add("Sigmoid", {gate})}), model.project(inner)});
        data = model.add("Add", {data, model.project(gated)});
    }
    return model.bytes();
}

QByteArray resnet50Model()
{
    ModelMaker model;
    QByteArray data = model.add("Relu", {model.convolve(model.input({1, 3, 224, 224}), 7, 2, 3)});
    data = model.add("MaxPool", {data}, {{"kernel_shape", {2, 2}}, {"strides", {2, 2}}});
    for (int stage = 0; const int blocks : {3, 4, 6, 3}) {
        for (int block = 0; block < blocks; ++block) {
            const int stride = block == 0 && stage > 0 ? 2 : 1;
            QByteArray inner = model.add("Relu", {model.convolve(data, 1)});
            inner = model.convolve(model.add("Relu", {model.convolve(inner, 3, stride)}), 1);
            data = model.add("Relu", {model.add("Add", {inner, block == 0 ? model.convolve(data, 1, stride) : data})});
        }
        ++stage;
    }
    model.add("MatMul", {model.add("Flatten", {model.add("GlobalAveragePool", {data})}), model.weights({2, 10})});
    return model.bytes();
}

QByteArray unetModel()
{
    ModelMaker model;
    QByteArray data = model.input({1, 2, 64, 64});
    const auto convolveTwice = [&] {
        for (int count = 0; count < 2; ++count)
            data = model.add("Relu", {model.convolve(data, 3)});
    };
    QByteArrayList skips;
    for (int level = 0; level < 5; ++level) {
        convolveTwice();
        skips << data;
    }
    for (convolveTwice(); !skips.isEmpty(); convolveTwice())
        data = model.add("Add", {data, skips.takeLast()});
    return model.bytes();
}

TracePtr traceOfModel(const QByteArray& onnx)
{
    const QTemporaryDir folder;
    const QString path = folder.filePath(QStringLiteral("model.onnx"));
    writeFile(path, onnx);
    return readInputs({path});
}

} // namespace nnscope::test
