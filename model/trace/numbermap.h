// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QHashFunctions>

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <cstdint>

namespace nnscope {

/// These tables grow without bound when many keys crowd the same slots, as numbers from an input do if their low bits
/// are taken as they are. The seed differs from run to run, so no file can be made to crowd them.
struct NumberHash {
    std::uint64_t seed = QHashSeed::globalSeed();

    std::size_t operator()(std::uint64_t number) const
    {
        number = (number ^ seed) * 0x9e3779b97f4a7c15;
        number = (number ^ number >> 32) * 0xd6e8feb86659fd93;
        return number ^ number >> 32;
    }
};

/// Their order of iteration must not show in any result.
template <typename Value>
using NumberMap = tsl::robin_map<std::uint64_t, Value, NumberHash>;
using NumberSet = tsl::robin_set<std::uint64_t, NumberHash>;

} // namespace nnscope
