// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cassert>
#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <vector>

namespace nnscope {

/// A position in a list that has no type of id, or a count of such positions.
using Index = std::uint32_t;

/// The position of a `Thing` in its list. In a Trace, it stays valid in every later snapshot. It serves as a number, so
/// that other lists can go by it, but no number or other id becomes one unasked.
template <typename Thing>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::integral auto position)
        : m_position(static_cast<Index>(position))
    {
    }

    constexpr operator Index() const { return m_position; }
    explicit operator bool() const = delete;

    constexpr Id& operator++()
    {
        ++m_position;
        return *this;
    }
    constexpr Id operator++(int) { return Id(m_position++); }
    constexpr Id operator--(int) { return Id(m_position--); }

    friend constexpr bool operator==(Id, Id) = default;
    friend constexpr std::strong_ordering operator<=>(Id left, Id right)
    {
        return left.m_position <=> right.m_position;
    }
    template <typename Other>
    requires(!std::same_as<Other, Thing>) bool operator==(Id<Other>) const = delete;
    friend constexpr std::size_t qHash(Id id, std::size_t seed = 0)
    {
        return (id.m_position ^ seed) * 0x9e3779b97f4a7c15 >> 16;
    }

private:
    Index m_position = 0;
};

/// An id or an Index that may be absent, in the same four bytes. It cannot index a list. An absent one sorts last.
template <typename Position>
class Maybe {
public:
    constexpr Maybe() = default;
    constexpr Maybe(std::nullopt_t) { }
    template <std::convertible_to<Position> From>
    constexpr Maybe(From position)
        : m_position(static_cast<Position>(position))
    {
        assert(hasValue());
    }
    /// For a field that holds the ids of several lists, and says beside it which.
    template <typename Other>
    constexpr explicit(!std::convertible_to<Other, Position>) Maybe(Maybe<Other> other)
        : m_position(other ? Index(*other) : Absent)
    {
    }

    constexpr bool hasValue() const { return m_position != Absent; }
    constexpr explicit operator bool() const { return hasValue(); }
    constexpr Position operator*() const
    {
        assert(hasValue());
        return Position(m_position);
    }
    constexpr bool isIn(const auto& list) const { return hasValue() && m_position < list.size(); }
    constexpr Position valueOr(Position other) const { return hasValue() ? Position(m_position) : other; }

    friend constexpr bool operator==(Maybe, Maybe) = default;
    friend constexpr std::strong_ordering operator<=>(Maybe left, Maybe right)
    {
        return left.m_position <=> right.m_position;
    }
    friend constexpr std::size_t qHash(Maybe maybe, std::size_t seed = 0)
    {
        return qHash(Id<Maybe>(maybe.m_position), seed);
    }

private:
    static constexpr Index Absent = std::numeric_limits<Index>::max();

    Index m_position = Absent;
};

using NetworkId = Id<struct Network>;
using LayerId = Id<struct Layer>;
using WorkloadId = Id<struct Workload>;
using InferenceId = Id<struct Inference>;
using ExecutionId = Id<struct Execution>;
using OperatorId = Id<struct Operator>;
using TensorId = Id<struct ModelTensor>;

/// What a list takes as a position: its own id, or a literal.
template <typename Position, typename Key>
concept PositionFor = std::same_as<Position, Key> || std::same_as<Position, int> ||(
    std::integral<Key>&& std::convertible_to<Position, Key>);

/// Every id of a list of so many items, in rising order.
template <typename Key>
struct IdRange {
    struct Iterator {
        Key id;

        Key operator*() const { return id; }
        void operator++() { ++id; }
        bool operator==(const Iterator&) const = default;
    };

    std::size_t count = 0;

    Iterator begin() const { return {}; }
    Iterator end() const { return {Key(count)}; }

    std::vector<Key> toVector() const
    {
        std::vector<Key> all(count);
        std::iota(all.begin(), all.end(), Key());
        return all;
    }
};

/// A vector that only its own kind of id can index.
template <typename Item, typename Key = Id<Item>>
class IdList : public std::vector<Item> {
public:
    using std::vector<Item>::vector;

    Item& operator[](PositionFor<Key> auto id) { return std::vector<Item>::operator[](id); }
    const Item& operator[](PositionFor<Key> auto id) const { return std::vector<Item>::operator[](id); }
    IdRange<Key> ids() const { return {this->size()}; }
};

/// Those that are not absent.
template <typename Position>
std::vector<Position> presentOf(const std::vector<Maybe<Position>>& list)
{
    std::vector<Position> present;
    for (const Maybe<Position> each : list) {
        if (each)
            present.push_back(*each);
    }
    return present;
}

} // namespace nnscope
