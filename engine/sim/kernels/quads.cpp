// From particles to the DrawList's quads.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/quads.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "sim/kernels/fall-inl.hpp"
#include "sim/kernels/view-inl.hpp"
#include "sim/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {
namespace {

/// Each quad's own basis, from the sprite's axes to the result's.
struct BasisRows {
  PointRows x_axis, y_axis;

  MOTE_INLINE Mat2s operator[](std::size_t i) { return {x_axis.points()[i], y_axis.points()[i]}; }
};

/// `velocity` is read only for sprites that align to it.
void find_bases(const View& view, Points<float> velocity, BasisRows& out) {
  const Sprite& sprite = view.subject.program.definition->sprite;
  const Frames frames(view.block);
  const Mat2s outer = all(view.subject.outer.basis);
  for (std::size_t i = 0; i < view.block.size; i += kLanes) {
    Mat2s basis = outer * frames.basis(i);
    if (view.runs(Stage::align)) {
      const Vec2s forward = direction_of(velocity[i], all(Vec2{1, 0}));
      const Floats width = at_least(view.size.at(i, view.life_at(i)) * sprite.aspect, 1e-6f);
      basis = basis * Mat2s{forward + velocity[i] * (sprite.stretch / width), left_of(forward)};
    }
    out.x_axis.points().set(i, basis.x_axis);
    out.y_axis.points().set(i, basis.y_axis);
  }
}

/// Drops the quads that cannot reach the box, and returns whether any are left. `bases` may be null.
bool cull(View& view, const Rect& box, BasisRows* bases, Selection& shown) {
  const float aspect = view.subject.program.material.aspect;
  const float radius_per_size = 0.5f * std::sqrt(1 + aspect * aspect);
  const Mat2s shared_basis = all(view.subject.common.basis);
  const Vec2 half = box.size() * 0.5f;
  std::uint32_t any_left = 0;
  for (std::size_t i = 0; i < view.block.size; i += kLanes) {
    const Mat2s basis = bases != nullptr ? (*bases)[i] : shared_basis;
    const Floats radius = view.size.at(i, view.life_at(i)) * radius_per_size;
    const Vec2s offset = view.center_at(i) - all(box.center());
    const Vec2s reach = extent_of(basis) * radius + all(half);
    shown[i / kLanes] &= lane_bits(!(hn::Abs(offset.x) > reach.x || hn::Abs(offset.y) > reach.y));
    any_left |= shown[i / kLanes];
  }
  return any_left != 0;
}

/// Writes to memory without first reading it into the cache.
MOTE_INLINE void stream_out(const Lanes<Quad>& quads, Quad* out) {
  const hn::FixedTag<float, 4> one_quad;
  for (const Quad& quad : quads) {
    hn::Stream(hn::Load(one_quad, reinterpret_cast<const float*>(&quad)), one_quad, reinterpret_cast<float*>(out++));
  }
}

template <bool kPastCache>
MOTE_INLINE Quad* write_quads(View& view, const Selection& shown, const QuadSink& sink, NextPool& next_pool,
                              Lookahead ahead, Quad* out) {
  // Copies that the stores cannot alias.
  const float size_unit = sink.size_unit;
  const bool on_threads = sink.on_threads;
  const Placing placing = view.placing;
  const Lerp size = view.size;
  const Lerp rotation = view.rotation;
  const ColorLerp color = view.color;
  for (std::size_t i = 0, count = view.block.size; i < count; i += kLanes) {
    next_pool.fetch<kLanes / 2>();
    if constexpr (kPastCache) {
      ahead.fetch(i);
    } else if (on_threads) {
      prefetch_output<kBlock, kLanes>(out);
    }
    const Floats life = view.life_at(i);
    const Vec2s center = placing(view.position.points()[i]);
    const Floats turns = rotation.at(i, life);
    const Words shape =
        halves(fixed_in_low_half(size.at(i, life), size_unit), fixed_in_low_half(turns - hn::Round(turns), 0x1p-16f));
    const Words bytes = to_bytes(color.at(i, fixed_share(life)));
    Lanes<Quad> staged;
    const std::uint32_t lanes = shown[i / kLanes];
    store_records(center.x, center.y, as_floats(shape), as_floats(bytes), lanes, kPastCache ? staged.data() : out);
    if constexpr (kPastCache) stream_out(staged, out);
    out += count_of(lanes);
  }
  return out;
}

void write_bases(const View& view, const Selection& shown, BasisRows& bases, Mat2* out) {
  for (std::size_t i = 0; i < view.block.size; i += kLanes) {
    const auto [x_axis, y_axis] = bases[i];
    out = store_records(x_axis.x, x_axis.y, y_axis.x, y_axis.y, shown[i / kLanes], out);
  }
}

void write_frames(const View& view, const Selection& shown, std::uint16_t* out) {
  const EmitterProgram& program = view.subject.program;
  const Flipbook flipbook = program.definition->sprite.flipbook;
  const auto frames = static_cast<float>(program.frames);
  const bool starts_at_random = flipbook.mode == FlipbookMode::random || flipbook.random_start;
  const float frames_per_moment = flipbook.mode == FlipbookMode::rate ? flipbook.rate * kMomentSeconds : 0;
  const Timing timing = timing_of(view);
  const float* const ids = view.block[Stream::id];
  const hn::Rebind<std::uint16_t, decltype(kFloats)> narrow;
  for (std::size_t i = 0, count = view.block.size; i < count; i += kLanes) {
    Floats frame = view.life_at(i) * frames;
    if (flipbook.mode != FlipbookMode::life) {
      frame = hn::Floor(timing.age(i) * frames_per_moment + 1e-4f);  // Rounding must not hold a frame that is due.
      if (starts_at_random) {
        frame =
            frame + hn::Floor(dice_for(as_words(load(ids + i)), view.subject.seed).shares(Roll::frame).first * frames);
      }
      frame = frame - hn::Floor((frame + 0.5f) * (1 / frames)) * frames;
    }
    const Words whole = fixed_in_low_half(hn::Floor(at_most(frame, frames - 1)));
    hn::StoreU(hn::TruncateTo(narrow, in_order(whole, order_of(shown[i / kLanes]))), narrow, out);
    out += count_of(shown[i / kLanes]);
  }
}

HWY_FLATTEN std::size_t draw_slots(const Subject& subject, Slots slots, const QuadSink& sink) {
  const bool looks_ahead = sink.past_cache && subject.pool.stride() > kMostInSmallPool;
  const std::uint32_t block_size = looks_ahead ? 3 * kMaxLanes : kBlock;  // Short ones keep memory busy more evenly.
  constexpr std::size_t kLinesBetweenStages = 12;  // About as many as can be on their way at once.
  NextPool next_pool(sink.next_pool);
  Quad* next = sink.quads;
  for (std::uint32_t first = vector_of(slots.first); first < slots.last; first += block_size) {
    const std::uint32_t last = std::min(first + block_size, slots.last);
    next_pool.fetch<kLinesBetweenStages>();
    if (sink.overdue != nullptr) fall_freely(subject.program, *sink.overdue, {first, last});
    View view(subject, block_at(subject.pool, first, last));
    Selection shown;
    PointRows velocity;
    BasisRows bases;
    select_shown(view, slots, shown);
    next_pool.fetch<kLinesBetweenStages>();
    locate(view);
    if (view.runs(Stage::align)) find_velocities(view, velocity.points());
    anchor(view);
    style(view);
    if (sink.bases != nullptr) find_bases(view, velocity.points(), bases);
    if (sink.view != nullptr && !cull(view, *sink.view, sink.bases != nullptr ? &bases : nullptr, shown)) continue;
    if (sink.bases != nullptr) write_bases(view, shown, bases, sink.bases + (next - sink.quads));
    if (sink.frames != nullptr) write_frames(view, shown, sink.frames + (next - sink.quads));

    const Lookahead ahead = looks_ahead ? Lookahead(subject.pool, {first, slots.last}, sink.next_pool) : Lookahead();
    next = sink.past_cache ? write_quads<true>(view, shown, sink, next_pool, ahead, next)
                           : write_quads<false>(view, shown, sink, next_pool, ahead, next);
  }
  next_pool.fetch<2 * kLinesBetweenStages>();
  return static_cast<std::size_t>(next - sink.quads);
}

Rect bound_quads(const Run& run) {
  Vec2s least = all(kNowhere.min);
  Vec2s most = all(kNowhere.max);
  for (std::size_t i = 0; i < run.quads.size(); i += kLanes) {
    const auto [center, packed] = load_records(&run.quads[i]);
    const Mat2s basis = run.bases.empty() ? all(run.basis) : load_records(&run.bases[i]);
    const Floats half = to_floats(as_words(packed.x) & words(0xFFFF)) * (run.size_unit / 2);
    const Vec2s turned = heading(to_floats(hn::ShiftRight<16>(as_words(packed.x))) * -0x1p-16f);
    const Vec2s reach = extent_of({basis * turned * run.material->aspect, basis * left_of(turned)}) * half;
    const Bools counts = hn::FirstN(kFloats, std::min<std::size_t>(run.quads.size() - i, kLanes)) &&
                         hn::Abs(center.x) + hn::Abs(center.y) + reach.x + reach.y < kFarthest;
    least = select(counts, {hn::Min(least.x, center.x - reach.x), hn::Min(least.y, center.y - reach.y)}, least);
    most = select(counts, {hn::Max(most.x, center.x + reach.x), hn::Max(most.y, center.y + reach.y)}, most);
  }
  return {{hn::GetLane(hn::MinOfLanes(kFloats, least.x)), hn::GetLane(hn::MinOfLanes(kFloats, least.y))},
          {hn::GetLane(hn::MaxOfLanes(kFloats, most.x)), hn::GetLane(hn::MaxOfLanes(kFloats, most.y))}};
}

}  // namespace
}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim::kernels {

HWY_EXPORT(draw_slots);
HWY_EXPORT(bound_quads);

void finish_drawing() { hwy::FlushStream(); }

Rect bounds_of_quads(const Run& run) { return HWY_DYNAMIC_DISPATCH(bound_quads)(run); }

std::size_t draw(const Subject& subject, Slots slots, const QuadSink& sink) {
  return HWY_DYNAMIC_DISPATCH(draw_slots)(subject, slots, sink);
}

}  // namespace mote::sim::kernels
#endif
