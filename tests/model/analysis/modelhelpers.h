// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/error.h"
#include "model/readers/inputs.h"
#include "tests/support/fixtures.h"

#include <QTemporaryDir>
#include <concepts>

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

/// Empty if the work succeeds.
template <std::invocable Work>
QString refusalOf(Work&& work)
{
    try {
        work();
        return {};
    } catch (const Error& error) {
        return error.message();
    }
}

/// Layers without names are called by their role, so that a report's edges can be held against a capture's.
inline QStringList edgesOf(const Trace& trace)
{
    const auto nameOf = [](const Layer& layer) {
        return layer.role == LayerRole::Copy ? QStringLiteral("copy") : layer.displayName;
    };
    QStringList edges;
    for (const Layer& layer : trace.layers) {
        for (const Index input : layer.inputs)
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
