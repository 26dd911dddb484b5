// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

/// The one place that knows which files no output may replace. Any thread may call it.
namespace nnscope {

/// Of the file beside an input that holds its notes, gaps and samples.
constexpr QLatin1StringView CompanionSuffix(".nnscope");

/// For each file that is read as an input. `-` is standard input.
void noteInput(const QString& path);

/// Throws Error if writing there would replace a companion file, or any input so far under whatever name.
/// `-` is standard output.
void refuseUsersFile(const QString& output);

} // namespace nnscope
