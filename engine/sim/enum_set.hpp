#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace mote::sim {

/// A set of the enumerators 0 to 31 of an enum.
template <class Enum>
class EnumSet {
 public:
  class Iterator {
   public:
    explicit constexpr Iterator(std::uint32_t bits) : left_(bits) {}
    constexpr Enum operator*() const { return static_cast<Enum>(std::countr_zero(left_)); }
    constexpr void operator++() { left_ &= left_ - 1; }
    friend constexpr bool operator==(Iterator, Iterator) = default;

   private:
    std::uint32_t left_;
  };

  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (const Enum member : members) bits_ |= 1U << static_cast<unsigned>(member);
  }

  /// The enumerators below `count`.
  [[nodiscard]] static constexpr EnumSet first(std::size_t count) {
    EnumSet set;
    set.bits_ = static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
    return set;
  }

  [[nodiscard]] constexpr bool has(Enum member) const { return has_any({member}); }
  [[nodiscard]] constexpr bool has_any(EnumSet others) const { return (bits_ & others.bits_) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr std::uint32_t size() const { return static_cast<std::uint32_t>(std::popcount(bits_)); }
  [[nodiscard]] constexpr EnumSet without(EnumSet others) const {
    others.bits_ = bits_ & ~others.bits_;
    return others;
  }
  constexpr void add(EnumSet others, bool condition = true) { bits_ |= condition ? others.bits_ : 0; }

  [[nodiscard]] constexpr Iterator begin() const { return Iterator(bits_); }
  [[nodiscard]] constexpr Iterator end() const { return Iterator(0); }

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace mote::sim
