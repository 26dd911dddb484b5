// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

/// Real captures from a machine with bursts of other load: 15 of one network, and 15 in which one layer is slower.
namespace nnscope::test {

constexpr int NoisyRunCount = 15;
constexpr QLatin1StringView NoisySlowLayer("block2/conv_a");

/// Unpacked once for the process. The side is `same` or `slow`; or `base` and `deeper`, which are as noisy, and of
/// which the second has a fourth block. `two-models`, `one-run`, `nested` and `inserted` each hold `before` and
/// `after`.
QString noisyFolder(const char* side);

/// The paths of the runs `first` to `last`, counted from 1.
QStringList noisyRuns(const char* side, int first, int last);

/// Makes the folder, with the files as `1.bin`, `2.bin` and so on. Returns its path.
QString folderOfRuns(const QString& folder, const QStringList& files);

} // namespace nnscope::test
