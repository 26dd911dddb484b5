// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Such as `Conv` for `Conv_12`. A number in a name is no identity: an inserted operator shifts all that follow.
QString withoutNumbers(QString name);

/// What the layers of one or more networks are called, to tell how alike they are to others.
class LayerNames {
public:
    /// Kinds stand in where there are no names.
    void add(const Trace& trace, NetworkId network);

    std::size_t size() const { return m_names.size(); }

    /// 1 if all names are shared, and 0 if none is. Names that differ only in numbers count if nearly all do.
    double likenessTo(const LayerNames& other) const;

    auto operator<=>(const LayerNames&) const = default;

private:
    std::vector<std::size_t> m_names; ///< Each list has hashes, in rising order.
    std::vector<std::size_t> m_stems;
};

/// Networks that are less alike are not each other's partners.
constexpr double LeastLikeness = 0.3;

} // namespace nnscope
