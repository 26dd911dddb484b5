// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <string>
#include <vector>

/// Without the standard library's streams and paths, which would double the size of the relay.
namespace nnscope::relay {

/// The first 32 KiB. Empty if it cannot be read.
std::string contentOf(const std::string& path);

/// In the order of their numbers, so that 2 comes before 10.
std::vector<std::string> pathsLike(const std::string& pattern);

std::string nameOf(const std::string& path);
std::string absolutePath(const std::string& path);

} // namespace nnscope::relay
