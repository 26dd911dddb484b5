// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/limits.h"
#include "model/trace/model.h"

#include <QHash>

namespace nnscope::executorch {

/// The graphs of a program while it is being read. It holds them all to the limits, and its calls throw LimitError.
class GraphDraft {
public:
    ModelGraph graph; ///< The one in hand.

    TensorId add(ModelTensor tensor)
    {
        limits::check(m_tensors++, limits::Tensors, "tensors");
        graph.tensors.push_back(std::move(tensor));
        return TensorId(graph.tensors.size() - 1);
    }

    void add(Operator source)
    {
        limits::check(m_operators++, limits::Layers, "operators");
        graph.operators.push_back(std::move(source));
    }

    /// For each look at a value, of which a small file could otherwise ask for any number.
    void countUses(std::size_t uses) { limits::check(m_uses += uses, 10 * limits::Connections, "uses of values"); }

    /// The same for the same key.
    Index storageOf(const QString& key)
    {
        return m_storages.contains(key) ? m_storages[key] : *m_storages.insert(key, Index(m_storages.size()));
    }

    /// As in memory. One too large to be real is left for linkTensors() to refuse.
    static std::int64_t bytesOf(const ModelTensor& tensor)
    {
        return tensor.shape && elementsIn(*tensor.shape) > double(limits::TensorBytes) ? limits::TensorBytes + 1
                                                                                       : tensor.bytes();
    }

private:
    QHash<QString, Index> m_storages;
    std::size_t m_tensors = 0;
    std::size_t m_operators = 0;
    std::size_t m_uses = 0;
};

} // namespace nnscope::executorch
