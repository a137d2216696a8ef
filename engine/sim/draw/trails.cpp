// From remembered positions to ribbons.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/draw/trails.cpp"
#include <hwy/foreach_target.h>

#include <cstring>

#include "sim/draw/sprites-inl.hpp"
#include "sim/storage/lookahead.hpp"
#include "simd/packing-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// One vector's trails, from the particle back to the tail, in the emitter's axes.
struct Spines {
  std::array<Vec2s, kMostTrailPoints> points;
  std::array<Floats, kMostTrailPoints> fractions;  ///< Of the trail's length.
  Floats counts;                                   ///< Of each lane's points. Beyond them its last one repeats.
  std::size_t most;
};

MOTE_INLINE void trace(const Sprites& sprites, Bools shown, std::int64_t ticks, float lead, Spines& spines) {
  const Slice& slice = sprites.slice;
  const Layout& layout = sprites.program.layout;
  const Floats age = sprites.age * (1 / kTickMoments);
  const Floats length = at_least(at_most(age, sprites.program.definition->trail.length * kTicksPerSecond), 1e-6f);
  const Floats per_length = 1 / length;
  const Vec2s birthplace = slice.point(Stream::birth_x);

  // A point noted in the last tick is ahead of the clock, or where the particle is.
  const std::int64_t newest = std::max<std::int64_t>(ticks - 1, 0) / layout.trail_interval;
  auto ring = static_cast<std::uint32_t>(newest % layout.trail_points);
  float noted_ago = static_cast<float>(ticks - newest * layout.trail_interval) - lead;
  Vec2s newer = spines.points[0] = sprites.position;
  Floats newer_ago = spines.fractions[0] = all(0);
  Floats counts = all(1);
  std::size_t k = 1;
  for (; k <= layout.trail_points; ++k) {
    const Bools goes_on = shown && newer_ago < length && (k == 1 ? shown : newer_ago < age);
    if (!any(goes_on)) break;
    prefetch<2>(address_of(slice.data + slice.pool.trail_offset(ring)) + slice.pool.page_size() * sizeof(float));
    const Vec2s older = select(age > noted_ago, slice.point_at(slice.pool.trail_offset(ring)), birthplace);
    const Floats ago = at_most(age, noted_ago);
    Vec2s point = older;
    // The tail ends between two points, so that it slides and does not jump.
    if (const Bools is_cut = goes_on && ago > length; any(is_cut)) {
      point = select(is_cut, newer + (older - newer) * ((length - newer_ago) / (ago - newer_ago)), older);
    }
    spines.points[k] = select(goes_on, point, spines.points[k - 1]);
    spines.fractions[k] = at_most(ago * per_length, 1);
    counts = select(goes_on, counts + 1, counts);
    newer = older;
    newer_ago = ago;
    noted_ago += static_cast<float>(layout.trail_interval);
    ring = (ring == 0 ? layout.trail_points : ring) - 1;
  }
  spines.counts = counts;
  spines.most = k;
}

/// Where one vector's ribbons cross a point of their spines.
struct Rung {
  Lanes<std::array<float, 4>> left, right;  ///< A vertex's position and uv.
  Lanes<std::uint32_t> color;
};
using Rungs = std::array<Rung, kMostTrailPoints>;

/// Returns the lanes whose ribbons can reach `cull`, which may be null.
MOTE_INLINE std::uint32_t widen(const Sprites& sprites, const Spines& spines, const Affines& map, const Rect& picture,
                                const Rect* cull, Rungs& rungs) {
  const EmitterProgram& program = sprites.program;
  const Floats half_width = sprites.size * (program.definition->trail.width / 2);
  const Floats u = all(picture.center().x);  // Across its width a ribbon shows the picture's middle column.
  const std::size_t last = spines.most - 1;
  Vec2s least = all(kNowhere.min), most = all(kNowhere.max);
  // In a loop of their own, the slow roots and divisions of successive points overlap.
  std::array<Vec2s, kMostTrailPoints> forwards;
  Vec2s forward = direction_of(spines.points[0] - spines.points[std::min<std::size_t>(2, last)], all(Vec2{}));
  for (std::size_t k = 0; k <= last; ++k) {
    forward = direction_of(spines.points[k == 0 ? 0 : k - 1] - spines.points[std::min(k + 1, last)], forward);
    forwards[k] = forward;
  }
  for (std::size_t k = 0; k <= last; ++k) {
    const Floats fraction = spines.fractions[k];
    const Vec2s across =
        map.basis * left_of(forwards[k]) * at_least(half_width * value_at(program.trail_width, fraction), 0);
    const Vec2s middle = map * spines.points[k];
    const Vec2s left = middle + across, right = middle - across;
    interleave(left.x, left.y, u, all(picture.min.y), rungs[k].left.data());
    interleave(right.x, right.y, u, all(picture.max.y), rungs[k].right.data());
    hn::Store(to_bytes(tinted(sprites.color, program.trail_color, fixed_fraction(fraction))), kWords,
              rungs[k].color.data());
    if (cull == nullptr) continue;
    least = {hn::Min(least.x, hn::Min(left.x, right.x)), hn::Min(least.y, hn::Min(left.y, right.y))};
    most = {hn::Max(most.x, hn::Max(left.x, right.x)), hn::Max(most.y, hn::Max(left.y, right.y))};
  }
  if (cull == nullptr) return kAllLanes;
  return lane_bits(!(least.x > cull->max.x || least.y > cull->max.y || most.x < cull->min.x || most.y < cull->min.y));
}

/// Doubled ends join the strip to its neighbours with triangles of no area.
MOTE_INLINE Vertex* write_strip(std::span<const Rung> rungs, std::size_t lane, Vertex* out) {
  const std::size_t place = place_of(lane);
  const auto write = [&](const std::array<float, 4>& end, std::uint32_t color) {
    std::memcpy(static_cast<void*>(out), &end, sizeof end);
    out++->color = std::bit_cast<Rgba8>(color);
  };
  write(rungs.front().left[place], rungs.front().color[lane]);
  for (const Rung& rung : rungs) {
    const std::uint32_t color = rung.color[lane];
    write(rung.left[place], color);
    write(rung.right[place], color);
  }
  write(rungs.back().right[place], rungs.back().color[lane]);
  return out;
}

std::size_t draw_trails_kernel(const EmitterView& view, Slots slots, std::int64_t ticks, const Rect* cull,
                               Vertex* out) {
  const ToResult to_result(view);
  const Rect picture = view.emitter.program->material.frame(0);
  Vertex* next = out;
  Spines spines;
  Rungs rungs;
  for (std::uint32_t slot = slots.first; slot < slots.last; slot += kLanes) {
    const Slice slice{view.emitter.pool, slot};
    std::uint32_t lanes = shown_lanes(slice, view);
    if (lanes == 0) continue;
    Sprites sprites(view, slice);
    style(sprites);
    trace(sprites, lanes_in(lanes), ticks, view.lead / kTickMoments, spines);
    lanes &= widen(sprites, spines, to_result(slice), picture, cull, rungs);
    const auto counts = lanes_of(truncated(spines.counts));
    for (; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      next = write_strip({rungs.data(), static_cast<std::size_t>(counts[lane])}, lane, next);
    }
  }
  return static_cast<std::size_t>(next - out);
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(draw_trails_kernel);

std::size_t draw_trails(const EmitterView& view, Slots slots, std::int64_t ticks, const Rect* cull, Vertex* out) {
  return HWY_DYNAMIC_DISPATCH(draw_trails_kernel)(view, slots, ticks, cull, out);
}

void add_trails(const DrawRequest& request, const Piece& piece, DrawBuffer& buffer) {
  const EmitterProgram& program = *piece.emitter.program;
  const std::size_t most = piece.most * ribbon_vertices(program.layout.trail_points);
  Vertex* const vertices = buffer.room(buffer.ribbons, most, &Run::ribbon);
  const std::span ribbon(vertices, draw_trails(piece.instance.view_of(piece.emitter, request.flip), piece.slots,
                                               piece.instance.clock.ticks, request.cull, vertices));
  if (ribbon.empty()) return;
  if (program.reversed) std::ranges::reverse(ribbon);
  buffer.ribbons.advance(ribbon.size(), most);
  keep_run(*buffer.room(buffer.runs, 1) = {.material = &program.material, .ribbon = ribbon}, piece.instance, buffer);
}

}  // namespace mote::sim
#endif
