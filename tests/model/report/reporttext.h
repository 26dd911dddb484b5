// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <QByteArray>

/// Small reports, laid out as Arm NN prints them. Times are in microseconds.
namespace nnscope::test {

using Values = std::vector<double>;

struct TestEvent {
    QByteArray name;
    Values durations;
    Values starts; ///< Empty: no instants.
    std::vector<TestEvent> children;
    std::vector<std::pair<QByteArray, Values>> kernels;
    QByteArray guid;
    Values stops; ///< Empty: start + duration.
};

/// `details` goes before the root.
QByteArray documentText(const TestEvent& root, const QByteArray& details = {});

/// Inferences of 1000 µs, one every 2000 µs from `firstStart`, with these events under `Execute`.
TestEvent inferenceRoot(std::size_t inferences, std::vector<TestEvent> workloads, double firstStart = 10'000);

/// Two inferences of `conv` (100 and 110 µs, GUID 7, one kernel of 60 and 70 µs) and `relu` (20 and 30 µs).
TestEvent plainRoot();

TracePtr readText(const QByteArray& text);

/// The message that reading fails with, or nothing.
QString refusalOf(const QByteArray& text);

/// Every layer and figure on a line of its own, to compare two traces.
QStringList figuresOf(const Trace& trace);

QList<Nanos> durationsOf(const Trace& trace, const char* layer);
QList<Nanos> listOf(const AppendList<Nanos>& values);

} // namespace nnscope::test
