// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/nodetable.h"
#include "model/formats/armnn/capture/vocabulary.h"

namespace nnscope {

/// Gives the words that a user sees for a node.
class NodeNames {
public:
    explicit NodeNames(Vocabulary& vocabulary);

    /// Its label or, where that does not name it, its kind and number.
    QString nameOf(Guid guid, const Node& node);

    /// Empty if it has none. A workload's label is its backend.
    QString labelOf(const Node& node);

private:
    Vocabulary& m_vocabulary;

    /// Every inference names the backend of its inputs and outputs again.
    struct {
        std::optional<std::pair<Guid, std::uint64_t>> source; ///< Its label, and the vocabulary's revision.
        QString name;
    } m_latestBackend;
};

} // namespace nnscope
