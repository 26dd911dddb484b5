// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/executorch/graphdraft.h"
#include "model/formats/executorch/kernels.h"
#include "model/formats/models/flattable.h"

#include <QSet>

#include <map>

namespace nnscope::executorch {

/// Turns the values of a method, which instructions write again and again, into tensors that are each written once.
/// Its calls throw Error with the rest of a sentence about the file.
class MethodValues {
public:
    /// `constants` is how many sets of values the program has.
    MethodValues(std::vector<FlatTable> values, std::size_t constants, GraphDraft& draft);

    /// The values that are tensors: this one, or those in its list.
    std::vector<int> tensorsIn(int value);
    std::vector<std::int64_t> numbersIn(int value);

    /// These take a value that is a tensor. Reading a view adds the operator that it stands for.
    TensorId read(int value);
    TensorId write(int value);
    bool isEmpty(int value) const;
    /// Whether it has values by now: as a constant, an input, a result, or a view of a result that nothing has read.
    bool isAvailable(int value) const;

    /// For a number that is an input or a result. The second also looks into lists.
    void setVariable(int value) { m_variables << value; }
    bool isVariable(int value) const;

    void move(int from, int to);

private:
    enum Sort { Integer = 2, Truth, Real, SingleTensor, Text, Integers, Reals, Truths, Tensors, OptionalTensors };
    using Address = std::pair<std::uint32_t, std::uint64_t>;

    int sortOf(std::int64_t value) const;
    FlatTable contentOf(std::int64_t value) const;
    ModelTensor describe(int value) const;
    std::optional<Address> addressOf(int value) const;
    /// The result that last lay where it lies, if that is as large.
    Maybe<TensorId> viewedBy(int value) const;

    std::vector<FlatTable> m_values;
    std::size_t m_constants;
    GraphDraft& m_draft;
    std::map<int, TensorId> m_present; ///< By value.
    std::map<Address, TensorId> m_latestAt;
    QSet<TensorId> m_unread;
    QSet<std::int64_t> m_variables;
};

} // namespace nnscope::executorch
