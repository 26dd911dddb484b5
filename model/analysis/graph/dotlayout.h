// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/graph/level.h"

#include <QHash>

#include <stop_token>

namespace nnscope {

/// Has Graphviz's `dot` lay out levels that branch. It is told only sizes, and asked only once about like levels.
class DotLayouts {
public:
    /// Runs `dot` at most once, and waits for it. Returns none if stopped. Throws Error if it is missing or fails.
    std::vector<LevelLayout> layOut(const std::vector<const Level*>& levels, const std::stop_token& stop);

private:
    QHash<QByteArray, QByteArray> m_answers; ///< By source.
};

} // namespace nnscope
