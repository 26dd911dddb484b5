// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

#include <QRegularExpression>

namespace nnscope {

/// What people type to find something. Every word must occur, in any case and order. A number stays with the word
/// before it, as in `Conv2D 17`, and `64x64` finds `64×64`.
class Query {
public:
    explicit Query(const QString& text = {});

    bool isEmpty() const { return m_words.isEmpty(); }
    bool matches(const QString& text) const;

private:
    QList<QRegularExpression> m_words;
};

/// Something by which a layer can be found.
struct Trait {
    enum Sort { Block, Kind, Kernel, Shape, Backend };

    Sort sort = Block;
    QString text; ///< Ready to show.

    bool operator<(const Trait& other) const { return std::tie(sort, text) < std::tie(other.sort, other.text); }
};

/// Its stage and block, its kind, its kernels, the shapes of its outputs and its backend, as far as they are known.
std::vector<Trait> traitsOf(const Statistics& statistics, LayerId layer);

/// Its names and its traits, each on a line.
QString searchTextOf(const Statistics& statistics, LayerId layer);

} // namespace nnscope
