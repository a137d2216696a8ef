// From remembered positions to ribbons.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/trails.cpp"
#include <hwy/foreach_target.h>

#include <cstring>

#include "sim/kernels/view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {
namespace {

/// The particle itself, then each remembered point: 64 segments and 2 to spare.
constexpr std::size_t kMostPoints = 67;

/// One vector's trails, from the particle back to the tail, in the emitter's axes.
struct Spine {
  std::array<Vec2s, kMostPoints> points;
  std::array<Floats, kMostPoints> shares;  ///< Of the trail's length.
  std::size_t count;
};

MOTE_INLINE void trace(View& view, std::uint32_t i, std::int64_t tick, Spine& spine) {
  const TrailProgram& trail = view.subject.program.trail;
  const Pool& pool = view.block.pool;
  const float lead = view.subject.lead;
  const Floats age = timing_of(view).age(i) * (1 / kTickMoments);
  const Floats reach = at_least(at_most(age, view.subject.program.definition->trail.length * kTicksPerSecond), 1e-6f);
  const Vec2s birthplace = view.block.points(Stream::birth_x, Stream::birth_y)[i];

  // The newest point may have been noted ahead of the clock.
  std::int64_t note = (tick - (lead > 0 ? 1 : 0)) / trail.interval;
  Vec2s newer = view.position.points()[i];
  Floats newer_ago = all(0);
  spine.points[0] = newer;
  spine.shares[0] = all(0);
  spine.count = trail.points + 1;
  for (std::size_t k = 1; k < spine.count; ++k, --note) {
    const auto ring = static_cast<std::uint32_t>((note + trail.points) % trail.points);
    const Points<const float> noted{pool.column(2 * ring), pool.column(2 * ring + 1)};
    const Floats noted_ago = all(static_cast<float>(tick - note * trail.interval) - lead);
    const Vec2s older = select(noted_ago < age, noted[view.block.first + i], birthplace);
    const Floats ago = hn::Min(noted_ago, age);
    // The tail ends between two points, so that it slides and does not jump.
    const Floats within = clamp((reach - newer_ago) / at_least(ago - newer_ago, 1e-6f), 0, 1);
    spine.points[k] = select(newer_ago < reach, newer + (older - newer) * within, spine.points[k - 1]);
    spine.shares[k] = at_most(ago / reach, 1);
    newer = older;
    newer_ago = ago;
  }
}

/// Where one vector's ribbons cross a point of their spines. Lanes that are not shown are left out.
struct Rung {
  Lanes<std::array<float, 4>> ends;  ///< Left, then right.
  Lanes<std::uint32_t> color;
};
using Rungs = std::array<Rung, kMostPoints>;

MOTE_INLINE void widen(const View& view, std::uint32_t i, std::uint32_t shown, const Spine& spine, Rungs& rungs) {
  const EmitterProgram& program = view.subject.program;
  const Affines to_result = all(view.subject.outer) * Frames(view.block)[i];
  const Floats life = view.life_at(i);
  const Floats half_width = view.size.at(i, life) * (program.definition->trail.width / 2);
  const Colors color = view.color.at(i, fixed_share(life));

  Vec2s forward = direction_of(spine.points[0] - spine.points[2], all(Vec2{}));
  for (std::size_t k = 0; k < spine.count; ++k) {
    forward = direction_of(spine.points[k == 0 ? 0 : k - 1] - spine.points[std::min(k + 1, spine.count - 1)], forward);
    const Vec2s across = left_of(forward) * at_least(half_width * value_at(program.trail.width, spine.shares[k]), 0);
    const Vec2s left = to_result * (spine.points[k] + across);
    const Vec2s right = to_result * (spine.points[k] - across);
    const Words bytes = to_bytes(tinted(color, program.trail.color, fixed_share(spine.shares[k])));
    store_records(left.x, left.y, right.x, right.y, shown, rungs[k].ends.data());
    rungs[k].color = lanes_of(in_order(bytes, order_of(shown)));
  }
}

/// Doubled ends join the strip to its neighbours with triangles of no area.
MOTE_INLINE Vertex* write_strip(std::span<const Rung> rungs, std::size_t lane, std::array<Vec2, 2> uvs, Vertex* out) {
  // Copying bytes takes three stores, where assigning the fields takes eight.
  const auto write = [&](const Rung& rung, std::size_t side) {
    std::memcpy(static_cast<void*>(&out->position), &rung.ends[lane][2 * side], sizeof(Vec2));
    std::memcpy(&out->uv, &uvs[side], sizeof(Vec2));
    std::memcpy(&out->color, &rung.color[lane], sizeof(Rgba8));
    ++out;
  };
  write(rungs.front(), 0);
  for (const Rung& rung : rungs) write(rung, 0), write(rung, 1);
  write(rungs.back(), 1);
  return out;
}

HWY_FLATTEN std::size_t draw_strips(const Subject& subject, std::int64_t tick, Vertex* out) {
  const Pool& pool = subject.pool;
  Vertex* next = out;
  // Across its width a ribbon shows the middle column of the sprite's first frame.
  const Rect frame = subject.program.material.frame(0);
  const std::array uvs{Vec2{frame.center().x, frame.min.y}, Vec2{frame.center().x, frame.max.y}};
  Rungs rungs;
  for (std::uint32_t first = vector_of(pool.begin); first < pool.end; first += kBlock) {
    View view(subject, block_at(pool, first, pool.end));
    Selection shown;
    select_shown(view, pool.used(), shown);
    locate(view);
    style(view);
    for (std::uint32_t i = 0; i < view.block.size; i += kLanes) {
      if (shown[i / kLanes] == 0) continue;
      Spine spine;
      trace(view, i, tick, spine);
      widen(view, i, shown[i / kLanes], spine, rungs);
      for (std::size_t lane = 0; lane < count_of(shown[i / kLanes]); ++lane) {
        next = write_strip({rungs.data(), spine.count}, lane, uvs, next);
      }
    }
  }
  return static_cast<std::size_t>(next - out);
}

}  // namespace
}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim::kernels {

HWY_EXPORT(draw_strips);

std::size_t draw_trails(const Subject& subject, std::int64_t tick, Vertex* out) {
  return HWY_DYNAMIC_DISPATCH(draw_strips)(subject, tick, out);
}

}  // namespace mote::sim::kernels
#endif
