// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/methodvalues.h"

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

// The ids of the fields of each table.
struct OfValue {
    enum { Sort, Content };
};
struct OfTensor {
    enum { Type, Sizes = 2, Constant = 5, Allocation, Dynamism = 8, Extra };
};
struct OfAllocation {
    enum { Memory, LowOffset, HighOffset };
};
struct OfExtra {
    enum { Name = 1, IsExternal };
};

constexpr std::pair<const char*, int> ScalarTypes[]{
    {"uint8", 8},    {"int8", 8},     {"int16", 16},     {"int32", 32},     {"int64", 64},       {"float16", 16},
    {"float32", 32}, {"float64", 64}, {"complex32", 32}, {"complex64", 64}, {"complex128", 128}, {"bool", 8},
    {"int8", 8},     {"uint8", 8},    {"int32", 32},     {"bfloat16", 16},
};

} // namespace

MethodValues::MethodValues(std::vector<FlatTable> values, std::size_t constants, GraphDraft& draft)
    : m_values(std::move(values))
    , m_constants(constants)
    , m_draft(draft)
{
}

int MethodValues::sortOf(std::int64_t value) const
{
    return m_values[checkedIndex(value, m_values.size(), "value")].scalar<std::uint8_t>(OfValue::Sort);
}

FlatTable MethodValues::contentOf(std::int64_t value) const
{
    return m_values[checkedIndex(value, m_values.size(), "value")].table(OfValue::Content);
}

std::vector<int> MethodValues::tensorsIn(int value)
{
    const int sort = sortOf(value);
    std::vector<int> tensors =
        sort == Tensors || sort == OptionalTensors ? contentOf(value).numbers<int>(0) : std::vector{value};
    m_draft.countUses(tensors.size());
    std::erase_if(tensors, [this](int each) { return each == -1 || sortOf(each) != SingleTensor; });
    return tensors;
}

std::vector<std::int64_t> MethodValues::numbersIn(int value)
{
    if (sortOf(value) == Truth)
        return {contentOf(value).scalar<std::uint8_t>(0)};
    if (sortOf(value) != Integer && sortOf(value) != Integers)
        return {};
    // A list holds the indices of its items.
    std::vector<std::int64_t> numbers =
        sortOf(value) == Integers ? contentOf(value).numbers<std::int64_t>(0) : std::vector<std::int64_t>{value};
    m_draft.countUses(numbers.size());
    for (std::int64_t& number : numbers)
        number = sortOf(number) == Integer ? contentOf(number).scalar<std::int64_t>(0) : 0;
    return numbers;
}

ModelTensor MethodValues::describe(int value) const
{
    const FlatTable table = contentOf(value);
    const FlatTable extra = table.table(OfTensor::Extra);
    ModelTensor tensor{.name = extra.text(OfExtra::Name).left(limits::UsualLabel)};
    tensor.setType(ScalarTypes, table.scalar<std::uint8_t>(OfTensor::Type));
    // The sizes of a dynamic one are only bounds.
    if (table.scalar<std::uint8_t>(OfTensor::Dynamism) == 0)
        tensor.shape = shapeOfSizes(table.numbers<int>(OfTensor::Sizes));
    // One that has memory as well is a state with its first values.
    const auto constant = table.scalar<Index>(OfTensor::Constant);
    const bool isExternal = extra.scalar<std::uint8_t>(OfExtra::IsExternal) != 0;
    if ((constant > 0 || isExternal) && !table.table(OfTensor::Allocation)) {
        tensor.storage = m_draft.storageOf(
            isExternal ? u"named "_s + tensor.name : QString::number(checkedIndex(constant, m_constants, "constant")));
        tensor.storedBytes = GraphDraft::bytesOf(tensor);
    }
    return tensor;
}

std::optional<MethodValues::Address> MethodValues::addressOf(int value) const
{
    const FlatTable place = contentOf(value).table(OfTensor::Allocation);
    if (!place)
        return std::nullopt;
    return Address(place.scalar<std::uint32_t>(OfAllocation::Memory),
                   std::uint64_t(place.scalar<std::uint32_t>(OfAllocation::HighOffset)) << 32
                       | place.scalar<std::uint32_t>(OfAllocation::LowOffset));
}

Maybe<TensorId> MethodValues::viewedBy(int value) const
{
    const std::optional<Address> address = addressOf(value);
    const auto found = address ? m_latestAt.find(*address) : m_latestAt.end();
    if (found == m_latestAt.end()
        || GraphDraft::bytesOf(m_draft.graph.tensors[found->second]) != GraphDraft::bytesOf(describe(value)))
        return std::nullopt;
    return found->second;
}

// The exporter leaves out the instruction of a view, and gives it the memory of what it views.
TensorId MethodValues::read(int value)
{
    if (!m_present.contains(value)) {
        const TensorId tensor = m_present[value] = m_draft.add(describe(value));
        if (const Maybe<TensorId> viewed = viewedBy(value)) {
            m_draft.add(Operator{.kind = u"view"_s,
                                 .family = OperatorFamily::Rearranging,
                                 .inputs = {viewed},
                                 .outputs = {tensor},
                                 .isConstant = true});
            m_unread.remove(*viewed);
        }
    }
    m_unread.remove(m_present[value]);
    return m_present[value];
}

TensorId MethodValues::write(int value)
{
    ModelTensor result = describe(value);
    result.storedBytes = 0;
    const TensorId tensor = m_present[value] = m_draft.add(std::move(result));
    if (const std::optional<Address> address = addressOf(value))
        m_latestAt[*address] = tensor;
    m_unread << tensor;
    return tensor;
}

bool MethodValues::isEmpty(int value) const
{
    const ModelTensor tensor = describe(value);
    return tensor.shape && elementsIn(*tensor.shape) == 0;
}

bool MethodValues::isAvailable(int value) const
{
    const Maybe<TensorId> viewed = viewedBy(value);
    return m_present.contains(value) || describe(value).storage || (viewed && m_unread.contains(*viewed));
}

bool MethodValues::isVariable(int value) const
{
    const int sort = sortOf(value);
    const auto isSet = [this](std::int64_t each) { return m_variables.contains(each); };
    return sort == Integers ? std::ranges::any_of(contentOf(value).numbers<std::int64_t>(0), isSet)
                            : sort != SingleTensor && isSet(value);
}

void MethodValues::move(int from, int to)
{
    if (sortOf(from) == SingleTensor && sortOf(to) == SingleTensor)
        m_present[to] = read(from);
}

} // namespace nnscope::executorch
