// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/tracewriter.h"

#include <QTemporaryDir>

namespace nnscope::test {

/// Adds a network whose layers feed one another in a row.
void addChain(TraceWriter& writer, const QStringList& names);

/// Runs the first network once. Every layer takes 1 µs, but `hot`, which takes `hotTime`.
void runOnce(TraceWriter& writer, LayerId hot, Nanos hotTime);

/// Such as `Conv2D:0:9`, as TFLite's parser makes them.
QStringList unscopedNames(int count);

TracePtr chainTrace(const QStringList& names, LayerId hot = LayerId(0));

/// Four layers, of which the middle two run side by side. It takes `dot` to lay out.
TracePtr forkedTrace(const QStringList& names = unscopedNames(4));
/// A chain without times, whose layers have these multiply-accumulates and partitions.
TracePtr modelTrace(const std::vector<double>& work, const QStringList& partitions = {});

/// While it lives, `dot` is this shell script, or is missing for an empty one.
class StandInDot {
public:
    explicit StandInDot(const QByteArray& script);
    ~StandInDot();

    /// A file that the script knows as `$0.note`.
    QString notePath() const;

private:
    QTemporaryDir m_folder;
    QByteArray m_path = qgetenv("PATH");
};

} // namespace nnscope::test
