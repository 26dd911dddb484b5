// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "tests/model/analysis/modelhelpers.h"

namespace nnscope::test {

inline QByteArray litertSample(const QByteArray& name)
{
    return readFile(dataPath(("litert/" + name).constData()));
}

struct LitertRow {
    QByteArray type;
    QByteArray name;
    int calls = 1;
};

inline LitertRow xnnpackRow(const QByteArray& type, int number, int calls = 1)
{
    return {type, "Delegate/" + type + ':' + QByteArray::number(number), calls};
}

/// A table of 10 runs, in which each row takes 100 µs.
inline QByteArray litertTable(const std::vector<LitertRow>& rows)
{
    const qsizetype count = std::ssize(rows);
    QByteArray text = "============================== Run Order ==============================\n"
                      "\t[node type]\t[first]\t[avg ms]\t[%]\t[cdf%]\t[mem KB]\t[times called]\t[Name]\n";
    for (const LitertRow& row : rows) {
        text += '\t' + row.type + "\t0.100\t0.100\t" + QByteArray::number(100.0 / double(count)) + "%\t0.000%\t0.000\t"
            + QByteArray::number(row.calls) + '\t' + row.name + '\n';
    }
    return text + "\nTimings (microseconds): count=10 curr=" + QByteArray::number(100 * count) + "(all same)\n"
        + QByteArray::number(count) + " nodes observed\n";
}

/// The operators of each layer of a network, such as `0+1`, in order. A `?` marks those that are inferred.
inline QString operatorsIn(const Trace& trace, NetworkId network = NetworkId(0))
{
    QStringList layers;
    for (const LayerId id : trace.networks[network].layers) {
        const ModelPlace& place = trace.layers[id].place;
        QStringList operators;
        for (const OperatorId each : place.operators)
            operators << QString::number(each);
        layers << (operators.isEmpty() ? QStringLiteral("-")
                                       : operators.join(u'+') + (place.isInferred ? QStringLiteral("?") : QString()));
    }
    return layers.join(u' ');
}

} // namespace nnscope::test
