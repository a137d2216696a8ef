// From particles to the DrawList's quads.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/kernels/quads.cpp"
#include <hwy/foreach_target.h>

#include "sim/kernels/view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {
namespace {

/// Closes the gaps in one vector's worth of items, and returns how many are left.
template <class T>
HWY_INLINE std::size_t keep_lanes(T* items, std::uint32_t lanes) {
  if (lanes == kAllLanes) return kLanes;
  T* next = items;
  for (std::uint32_t lane = 0; lane < kLanes; ++lane) {
    const T item = items[lane];
    *next = item;
    next += lanes >> lane & 1U;
  }
  return static_cast<std::size_t>(next - items);
}

/// Each quad's own basis, from the sprite's axes to the result's.
struct BasisRows {
  PointRows x_axis, y_axis;

  HWY_INLINE Mat2s operator[](std::size_t i) { return {x_axis.points()[i], y_axis.points()[i]}; }
};

/// `velocity` is read only for sprites that align to it.
void find_bases(const View& view, Points<float> velocity, BasisRows& out) {
  const Sprite& sprite = view.subject.program.definition->sprite;
  const Frames frames = frames_of(view.block);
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
  const Mat2s shared_basis = all(view.subject.outer.basis * view.block.pool.shared_frame().basis);
  const Vec2 half = box.size() * 0.5f;
  std::uint32_t any_left = 0;
  for (std::size_t i = 0; i < view.block.size; i += kLanes) {
    const Mat2s basis = bases != nullptr ? (*bases)[i] : shared_basis;
    const Floats radius = view.size.at(i, view.life_at(i)) * radius_per_size;
    const Vec2s offset = all(view.to_result) * view.position.points()[i] - all(box.center());
    const Vec2s reach =
        Vec2s{hn::Abs(basis.x_axis.x) + hn::Abs(basis.y_axis.x), hn::Abs(basis.x_axis.y) + hn::Abs(basis.y_axis.y)} *
            radius +
        all(half);
    shown[i / kLanes] &= lane_bits(!(hn::Abs(offset.x) > reach.x || hn::Abs(offset.y) > reach.y));
    any_left |= shown[i / kLanes];
  }
  return any_left != 0;
}

HWY_INLINE std::size_t write_quads(View& view, const Selection& shown, float size_unit, Quad* out) {
  // Copies that the stores cannot alias.
  const Affines to_result = all(view.to_result);
  const Lerp size = view.size;
  const Lerp rotation = view.rotation;
  const ColorLerp color = view.color;
  const float per_size_unit = 1 / size_unit;
  Quad* next = out;
  for (std::size_t i = 0, count = view.block.size; i < count; i += kLanes) {
    const Floats life = view.life_at(i);
    const Vec2s center = to_result * view.position.points()[i];
    const Words shape = halves(nearest_in_low_half(at_least(size.at(i, life), 0) * per_size_unit),
                               as_words(hn::NearestInt(rotation.at(i, life))));
    hn::StoreInterleaved4(center.x, center.y, as_floats(shape), as_floats(to_bytes(color.at(i, fixed_share(life)))),
                          kFloats, reinterpret_cast<float*>(next));
    next += keep_lanes(next, shown[i / kLanes]);
  }
  return static_cast<std::size_t>(next - out);
}

void write_bases(const View& view, const Selection& shown, BasisRows& bases, Mat2* out) {
  for (std::size_t i = 0; i < view.block.size; i += kLanes) {
    const auto [x_axis, y_axis] = bases[i];
    hn::StoreInterleaved4(x_axis.x, x_axis.y, y_axis.x, y_axis.y, kFloats, reinterpret_cast<float*>(out));
    out += keep_lanes(out, shown[i / kLanes]);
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
    hn::StoreU(hn::DemoteTo(narrow, hn::ConvertTo(kInts, at_most(frame, frames - 1))), narrow, out);
    out += keep_lanes(out, shown[i / kLanes]);
  }
}

std::size_t draw_slots(const Subject& subject, Slots slots, const QuadSink& sink, Splats& splats) {
  std::size_t drawn = 0;
  for (std::uint32_t first = vector_of(slots.first); first < slots.last; first += kBlock) {
    View view(subject, block_at(subject.pool, splats, first, slots.last));
    Selection shown;
    PointRows velocity;
    BasisRows bases;
    select_shown(view, slots, shown);
    locate(view);
    if (view.runs(Stage::align)) find_velocities(view, velocity.points());
    anchor(view);
    style(view);
    if (sink.bases != nullptr) find_bases(view, velocity.points(), bases);
    if (sink.view != nullptr && !cull(view, *sink.view, sink.bases != nullptr ? &bases : nullptr, shown)) continue;
    if (sink.bases != nullptr) write_bases(view, shown, bases, sink.bases + drawn);
    if (sink.frames != nullptr) write_frames(view, shown, sink.frames + drawn);
    drawn += write_quads(view, shown, sink.size_unit, sink.quads + drawn);
  }
  return drawn;
}

}  // namespace
}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim::kernels {

HWY_EXPORT(draw_slots);

std::size_t draw(const Subject& subject, Slots slots, const QuadSink& sink, Splats& splats) {
  return HWY_DYNAMIC_DISPATCH(draw_slots)(subject, slots, sink, splats);
}

}  // namespace mote::sim::kernels
#endif
