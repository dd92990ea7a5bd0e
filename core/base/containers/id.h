#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

namespace nsx {

/// Stands for "none" in columns only, where std::optional would double the size.
struct None {
    constexpr operator uint32_t() const { return UINT32_MAX; }
};
constexpr None kNone;

/// A position in one kind of list. It reads as a number, but a number becomes one only when asked to, and an Id of
/// another kind never does. It costs what its integer costs.
template <typename Tag, typename Integer = uint32_t>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::integral auto value) : m_value(Integer(value)) {}
    constexpr Id(None) : m_value(Integer(kNone)) { static_assert(sizeof(Integer) == sizeof(uint32_t)); }

    constexpr operator Integer() const { return m_value; }
    constexpr Id& operator++() { return *this = next(); }
    constexpr Id& operator--() { return *this = previous(); }
    constexpr Id next() const { return Id(m_value + 1); }
    constexpr Id previous() const { return Id(m_value - 1); }

    template <typename Other, typename OtherInteger>
    requires(!std::same_as<Other, Tag>) bool operator==(Id<Other, OtherInteger>) const = delete;
    template <typename Other, typename OtherInteger>
    requires(!std::same_as<Other, Tag>) bool operator<=>(Id<Other, OtherInteger>) const = delete;

private:
    Integer m_value = 0;
};

/// A list whose positions are `Key`s. An Id of another kind cannot index it.
template <typename Key, typename List>
struct By : List {
    using List::List;
    By() = default;
    By(List list) : List(std::move(list)) {}

    using List::operator[];
    template <typename Tag, typename Integer>
    requires(!std::same_as<Id<Tag, Integer>, Key>) void operator[](Id<Tag, Integer>) const = delete;
};

} // namespace nsx
