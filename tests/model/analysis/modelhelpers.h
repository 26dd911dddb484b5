// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/inputs.h"
#include "tests/support/fixtures.h"
#include "tests/support/tflitewriter.h"

#include <QTemporaryDir>

namespace nnscope::test {

inline TracePtr readData(const QByteArrayList& names)
{
    QStringList paths;
    for (const QByteArray& name : names)
        paths << dataPath(name.constData());
    return readInputs(paths);
}

/// Each is the content of a file.
inline TracePtr readContents(const QByteArrayList& contents)
{
    const QTemporaryDir folder;
    QStringList paths;
    for (const QByteArray& content : contents) {
        paths << folder.filePath(QStringLiteral("input%1").arg(paths.size()));
        writeFile(paths.last(), content);
    }
    return readInputs(paths);
}

/// 0 PAD, 1 CONV_2D, 2 RELU, 3 RESHAPE, 4 CONV_2D with RELU6, 5 ADD of 2 and 4.
inline TfliteWriter branchedModel()
{
    TfliteWriter model;
    const int padded = model.apply(TfliteWriter::Pad, {model.tensor({1, 6, 6, 4})}, {1, 8, 8, 4});
    const int first = model.apply(TfliteWriter::Relu, {model.convolve(padded, 4)}, {1, 8, 8, 4});
    const int second = model.convolve(model.apply(TfliteWriter::Reshape, {first}, {1, 8, 8, 4}), 4);
    model.operators.back().activation = 3;
    model.apply(TfliteWriter::Add, {first, second}, {1, 8, 8, 4});
    return model;
}

/// Layers without names are called by their role, so that a report's edges can be held against a capture's.
inline QStringList edgesOf(const Trace& trace)
{
    const auto nameOf = [](const Layer& layer) {
        return layer.role == LayerRole::Copy ? QStringLiteral("copy") : layer.displayName;
    };
    QStringList edges;
    for (const Layer& layer : trace.layers) {
        for (const LayerId input : layer.inputs)
            edges << nameOf(trace.layers[input]) + QStringLiteral(" > ") + nameOf(layer);
    }
    edges.sort();
    return edges;
}

inline double workIn(const Trace& trace)
{
    double work = 0;
    for (const Layer& layer : trace.layers)
        work += layer.details.multiplyAccumulates.value_or(0);
    return work;
}

} // namespace nnscope::test
