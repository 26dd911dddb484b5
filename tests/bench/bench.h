// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "tests/support/streamwriter.h"

#include <QString>

namespace nnscope::bench {

test::StreamWriter::Sink fileSink(const QString& path);

/// `network` is `ssd`, or the length of a chain of layers.
void generateCapture(const QString& network, std::int64_t executions, int threads, const QString& path);
void generateOddCapture(const QString& oddity, std::uint64_t rounds, const QString& path);
void generateNetworks(int networks, const QString& path);
void generateEtDump(qint64 megabytes, const QString& path);
void generateModel(const QString& path);
void generateOnnxProfile(const QString& path);
void generateReport(const QString& path);

/// Loads a capture in the real window and uses it: first data, memory, and the longest hold of the event loop.
void measureWindow(const QString& path);

/// Exports each chart of a capture from the real window, as large as it can be: the longest hold of the event loop.
/// The program and its arguments.
void measureStart(const QStringList& command);
void measureExports(const QString& path);

/// Writes a transformer to the path, and opens it in the real window: the time until its graph shows.
void measureFirstPicture(int blocks, const QString& path);
/// Frames of pan and zoom at 1920x1080, on a small input against a large one.
void measureFrames(const QString& smallPath, const QString& largePath);

} // namespace nnscope::bench
