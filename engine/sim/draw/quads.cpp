// From particles to the DrawList's quads.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/draw/quads.cpp"
#include <hwy/foreach_target.h>

#include "sim/draw/sprites-inl.hpp"
#include "sim/storage/lookahead.hpp"
#include "simd/packing-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// The lanes whose quads can reach the box.
MOTE_INLINE std::uint32_t lanes_near(const Rect& box, Vec2s center, const Mat2s& basis, Floats radius) {
  const Vec2s offset = center - all(box.center());
  const Vec2s reach = extent_of(basis) * radius + all(box.size() * 0.5f);
  return lane_bits(!(hn::Abs(offset.x) > reach.x || hn::Abs(offset.y) > reach.y));
}

/// Without `kStaged`, the emitter has no look stages, and its quads no bases of their own.
template <bool kStaged>
MOTE_INLINE void draw_slots(const EmitterView view, Slots slots, const Rect* cull, const QuadSink sink, Run& run,
                            Lookahead ahead) {
  const EmitterProgram& program = *view.emitter.program;
  const ToResult to_result(view);
  const float size_unit = view.emitter.size_unit;
  const float aspect = cull != nullptr ? program.material.aspect : 0;
  const float radius_per_size = cull != nullptr ? 0.5f * std::sqrt(1 + aspect * aspect) : 0;
  std::size_t count = 0;
  for_each_slice(view.emitter.pool, slots, [&](const Slice& slice) MOTE_LAMBDA {
    ahead.fetch<kLanes / 2>();
    std::uint32_t lanes = shown_lanes(slice, view);
    Sprites sprites(view, slice);
    const Vec2s center = to_result(slice, sprites.position);
    Mat2s basis = all(to_result.basis());
    if constexpr (kStaged) {
      style(sprites);
      orient(sprites);
      if (sink.bases != nullptr) basis = to_result(slice).basis * sprites.basis;
    }
    ahead.fetch<kLanes / 2>();
    if (cull != nullptr) {
      lanes &= lanes_near(*cull, center, basis, sprites.size * radius_per_size);
      if (lanes == 0) return;
    }

    prefetch_output<kLanes / 4>(sink.quads + count);
    const Words shape = halves(fixed_in_low_half(sprites.size, size_unit),
                               fixed_in_low_half(sprites.rotation - hn::Round(sprites.rotation), 0x1p-16f));
    store_records(center.x, center.y, as_floats(shape), as_floats(to_bytes(sprites.color)), lanes, sink.quads + count);
    if (kStaged && sink.bases != nullptr) {
      store_records(basis.x_axis.x, basis.x_axis.y, basis.y_axis.x, basis.y_axis.y, lanes, sink.bases + count);
    }
    if (kStaged && sink.frames != nullptr) {
      const hn::Rebind<std::uint16_t, decltype(kFloats)> narrow;
      const Words frames = in_order(fixed_in_low_half(sprites.frame), order_of(lanes));
      hn::StoreU(hn::TruncateTo(narrow, frames), narrow, sink.frames + count);
    }
    count += count_of(lanes);
  });
  ahead.fetch<8>();
  run.material = &program.material;
  run.quads = {sink.quads, count};
  run.bases = {sink.bases, sink.bases != nullptr ? count : 0};
  run.frames = {sink.frames, sink.frames != nullptr ? count : 0};
  run.ribbon = {};
  run.basis = to_result.basis();
  run.size_unit = size_unit;
}

HWY_NOINLINE void draw_staged(const EmitterView& view, Slots slots, const Rect* cull, const QuadSink& sink, Run& run,
                              Lookahead ahead) {
  draw_slots<true>(view, slots, cull, sink, run, ahead);
}

MOTE_INLINE void add_piece(const DrawRequest& request, const Piece& piece, DrawBuffer& buffer, Lookahead ahead) {
  const Emitter& emitter = piece.emitter;
  const QuadSink sink{buffer.room(buffer.quads, piece.most, &Run::quads),
                      has_bases(emitter) ? buffer.room(buffer.bases, piece.most, &Run::bases) : nullptr,
                      emitter.program->has_frames ? buffer.room(buffer.frames, piece.most, &Run::frames) : nullptr};
  Run& run = *buffer.room(buffer.runs, 1);
  prefetch_output<2>(&run);
  const EmitterView view = piece.instance.view_of(emitter, request.flip);
  if (emitter.program->look_stages.used != 0 || sink.bases != nullptr) {
    draw_staged(view, piece.slots, request.cull, sink, run, ahead);
  } else {
    draw_slots<false>(view, piece.slots, request.cull, sink, run, ahead);
  }
  const std::size_t count = run.quads.size();
  if (count == 0) return;
  buffer.quads.advance(count, piece.most);
  if (sink.bases != nullptr) buffer.bases.advance(count, piece.most);
  if (sink.frames != nullptr) buffer.frames.advance(count, piece.most);
  if (emitter.program->reversed) {
    std::reverse(sink.quads, sink.quads + count);
    std::reverse(sink.bases, sink.bases + run.bases.size());
    std::reverse(sink.frames, sink.frames + run.frames.size());
  }
  keep_run(run, piece.instance, buffer);
}

void add_effects_kernel(const DrawRequest& request, Order::Batch batch, DrawBuffer& buffer) {
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const Pool* const later = prefetch_effects(request.instances, batch, index);
    const Instance& instance = request.instances[batch[index].handle];
    for (const Emitter& emitter : instance.emitters) {
      const Pool& pool = emitter.pool;
      if (pool.is_empty()) continue;
      const Layout& layout = emitter.program->layout;
      const Piece whole{instance, emitter, pool.used(), std::max(layout.capacity, pool.live + pool.lingering)};
      if (layout.trail_points > 0) add_trails(request, whole, buffer);
      add_piece(request, whole, buffer,
                Lookahead(&emitter == &instance.emitters.back() ? later : &(&emitter + 1)->pool));
    }
  }
}

void add_quads_kernel(const DrawRequest& request, const Piece& piece, DrawBuffer& buffer) {
  add_piece(request, piece, buffer, {});
}

Rect bounds_of_quads_kernel(const Run& run) {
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
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(add_effects_kernel);
HWY_EXPORT(add_quads_kernel);
HWY_EXPORT(draw_staged);
HWY_EXPORT(bounds_of_quads_kernel);

void add_effects(const DrawRequest& request, Order::Batch batch, DrawBuffer& buffer) {
  HWY_DYNAMIC_DISPATCH(add_effects_kernel)(request, batch, buffer);
}

void add_quads(const DrawRequest& request, const Piece& piece, DrawBuffer& buffer) {
  HWY_DYNAMIC_DISPATCH(add_quads_kernel)(request, piece, buffer);
}

void draw_quads(const EmitterView& view, Slots slots, const Rect* cull, const QuadSink& sink, Run& run) {
  HWY_DYNAMIC_DISPATCH(draw_staged)(view, slots, cull, sink, run, {});
}

Rect bounds_of_quads(const Run& run) { return HWY_DYNAMIC_DISPATCH(bounds_of_quads_kernel)(run); }

}  // namespace mote::sim
#endif
