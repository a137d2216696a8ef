/// What a particle is made of, and which parts of it a pool must hold.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <mote/geometry.hpp>

namespace mote::sim {

/// A field of every particle in a pool, 32 bits wide. A `_change` is what its field gains over the whole life.
enum class Stream : std::uint8_t {
  // Every pool stores these.
  birth,         ///< A Moment.
  inverse_life,  ///< The fraction of its life that passes in one moment; infinite if it is born dead.
  x,             ///< In the emitter's axes: at birth, or at the last tick if the pool is stepped.
  y,
  velocity_x,  ///< Likewise; pixels a second.
  velocity_y,
  id,  ///< An integer.

  radial,
  tangential,
  mass,
  size,
  size_change,
  rotation,  ///< Turns.
  rotation_change,
  red_blue,  ///< Two 16-bit channels, from 0 to kFullChannel.
  red_blue_change,
  green_alpha,
  green_alpha_change,
  step_x,  ///< How far a swept particle moved in the last tick, and in the one before.
  step_y,
  prior_step_x,
  prior_step_y,
  birth_x,  ///< Where a young trail ends.
  birth_y,

  // The anchor: where the emitter was at the birth, and how it was turned and scaled. These come last.
  origin_x,
  origin_y,
  basis_xx,
  basis_xy,
  basis_yx,
  basis_yy,

  // In radius mode the four streams of motion hold these.
  orbit_angle = x,  ///< Turns.
  orbit_radius = y,
  orbit_speed = velocity_x,  ///< Turns a second.
  orbit_radius_change = velocity_y,
};

constexpr std::uint32_t index_of(Stream stream) { return static_cast<std::uint32_t>(stream); }
inline constexpr std::uint32_t kBasicStreams = index_of(Stream::id) + 1;
inline constexpr std::uint32_t kRolledStreams = index_of(Stream::origin_x);  ///< All but the anchor's.
inline constexpr std::uint32_t kStreamCount = index_of(Stream::basis_yy) + 1;

/// Some streams, beyond the basic ones.
class Streams {
 public:
  Streams() = default;
  Streams(std::initializer_list<Stream> members) {
    for (const Stream member : members) bits_[index_of(member)] = true;
  }

  [[nodiscard]] bool has(Stream stream) const { return bits_[index_of(stream)]; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bits_.count()); }
  void add(const Streams& others, bool condition = true) {
    if (condition) bits_ |= others.bits_;
  }
  friend bool operator==(const Streams&, const Streams&) = default;

 private:
  std::bitset<kStreamCount> bits_;
};

inline Streams color_streams() {
  return {Stream::red_blue, Stream::red_blue_change, Stream::green_alpha, Stream::green_alpha_change};
}
inline Streams step_streams() { return {Stream::step_x, Stream::step_y, Stream::prior_step_x, Stream::prior_step_y}; }
inline Streams origin_streams() { return {Stream::origin_x, Stream::origin_y}; }
inline Streams basis_streams() { return {Stream::basis_xx, Stream::basis_xy, Stream::basis_yx, Stream::basis_yy}; }

inline constexpr unsigned kChannelFractionBits = 7;
inline constexpr float kFullChannel = 255U << kChannelFractionBits;

/// How a pool's positions are found. Each of the last three can do all that the one before it can.
enum class MotionModel : std::uint8_t {
  orbit,    ///< From the birth and the age.
  formula,  ///< Likewise, under steady gravity.
  stepped,  ///< Tick by tick.
  swept,    ///< Tick by tick, remembering the steps, which drag, a curve or a collider has bent.
};

/// The value that all particles have in each stream that is not stored.
using SharedValues = std::array<float, kRolledStreams>;

/// All that a pool's contents depend on.
struct Layout {
  Vec2 gravity{};
  std::uint32_t capacity = 0;
  MotionModel motion = MotionModel::formula;  ///< The least that will do.
  SharedValues shared{};
  Streams stored{};                  ///< Those that differ between particles.
  std::uint32_t trail_points = 0;    ///< How many positions are remembered, in a ring.
  std::uint32_t trail_interval = 1;  ///< Ticks between them.
};

}  // namespace mote::sim
