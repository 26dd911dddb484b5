// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "tests/support/armnnwriter.h"

#include <QAbstractItemView>

namespace nnscope::test {

/// A network of four layers in a row, whose figures are easy to work out by hand. Each inference has 100 µs before its
/// first workload, and starts 1 s after the one before.
class SmallRun {
public:
    static constexpr LayerId Input{0}, Conv{1}, Relu{2}, Formula{3};
    /// Each layer has one.
    static constexpr WorkloadId workloadOf(LayerId layer) { return WorkloadId(Index(layer)); }

    SmallRun();

    /// In microseconds. The input takes 1.
    void addInference(Nanos conv, Nanos relu, Nanos formula);

    /// A warm-up, then conv 100, 200, 300 and 400 µs; relu 40, 30, 20 and 10 µs; and the formula 60 µs each time.
    void addFiveInferences();

    /// What a report would add: kinds, shapes, a parameter, and a kernel that takes half of conv's time.
    void addDetails();

    ArmnnWriter writer;

private:
    Nanos m_start = 0;
};

QString cellAt(const QAbstractItemModel& model, int row, int column);
void clickRow(QAbstractItemView& view, const QModelIndex& index, Qt::KeyboardModifiers modifiers = {});

} // namespace nnscope::test
