#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/corners.cpp"
#include "render/corners.hpp"

#include <hwy/foreach_target.h>

#include <bit>
#include <cstring>
#include <utility>

#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;

/// The most of its frame that a corner's cut takes off, unless the picture is lopsided.
constexpr float kGreatestUsualCut = 1.0f / 8;

/// Loads the record that `find` gives for each lane.
template <class Find>
MOTE_INLINE Mat2s gathered(const Find& find) {
  Lanes<std::array<std::byte, 16>> records;
  for (std::size_t lane = 0; lane < kLanes; ++lane) std::memcpy(&records[lane], &find(lane), sizeof records[lane]);
  return load_records(records.data());
}

/// Loads the records from `first` on. The last one fills any lanes that are left.
template <class Record>
MOTE_INLINE Mat2s records_from(std::span<const Record> records, std::size_t first) {
  if (first + kLanes <= records.size()) return load_records(&records[first]);
  return gathered(
      [&](std::size_t lane) -> const Record& { return records[std::min(first + lane, records.size() - 1)]; });
}

template <int kChannel>
MOTE_INLINE Floats channel_of(Words colors) {
  return to_floats(hn::ShiftRight<8 * kChannel>(colors) & words(255));
}

template <int kChannel>
MOTE_INLINE Words channel_times(Words colors, Floats factor) {
  return hn::ShiftLeft<8 * kChannel>(fixed_in_low_half(channel_of<kChannel>(colors) * factor) & words(255));
}

MOTE_INLINE Words shaded(Words colors, const Shading& shading) {
  const auto [r, g, b, a] = shading.scale;
  const Floats shared = shading.premultiplies ? channel_of<3>(colors) * (1.0f / 255) : all(1);
  return channel_times<0>(colors, shared * r) | channel_times<1>(colors, shared * g) |
         channel_times<2>(colors, shared * b) | channel_times<3>(colors, all(a));
}

/// As `Influence::strength`.
MOTE_INLINE Floats strength_of(Words colors, Influence influence) {
  const Floats alpha = channel_of<3>(colors) * (1.0f / 255);
  Floats light = hn::Max(channel_of<0>(colors), hn::Max(channel_of<1>(colors), channel_of<2>(colors))) * (1.0f / 255);
  if (influence.alpha_scales) light = light * alpha;
  return influence.alpha_covers ? hn::Max(light, alpha) : light;
}

/// The last level whose `greatest_strength` is enough, for an 8-bit target.
MOTE_INLINE Words level_of(Floats strength) {
  return hn::ShiftRight<kLevelShift>(as_words(all(1)) - as_words(clamp(strength, kUnseenStrength, 1))) + words(1);
}

/// Each lane's position and uv, as a Vertex starts.
using Corner = Lanes<std::array<float, 4>>;

/// A vector of quads on their way to being vertices.
struct Boxes {
  std::size_t first;  ///< Among the run's quads.
  Bools shown;
  Words colors;
  Floats strength;
  Vec2s center;
  Vec2s turn;   ///< The cosine and sine of the rotation, times the height.
  Mat2s sides;  ///< From the frame's axes, y down, to the target's.
  Vec2s top_left_uv, bottom_right_uv;
  Lanes<std::uint32_t> frames;
  std::array<Corner, 4> corners;  ///< Clockwise from the top left.

  std::uint32_t large;  ///< A bit for each lane that may have a corner worth cutting. The rest are set only for those.
  Lanes<const Outline*> outlines;
  Lanes<float> least_cuts;  ///< As shares of the frame's area.
};

MOTE_INLINE const Rect& place_of(const QuadJob& job, std::size_t frame) {
  return job.how.frames.empty() ? job.own_frames.find(*job.run.material, frame) : job.how.frames[frame];
}

/// Takes the quads from `first` on, whole and at frame 0.
MOTE_INLINE void unpack(const QuadJob& job, std::size_t first, const Rect& first_place, Boxes& boxes) {
  const auto [center, packed] = records_from(job.run.quads, first);
  const Words size_and_rotation = as_words(packed.x);
  const Floats size = to_floats(size_and_rotation & words(0xFFFF));
  boxes.first = first;
  boxes.shown = hn::FirstN(kFloats, std::min<std::size_t>(job.run.quads.size() - first, kLanes));
  if (job.how.skip_faint) boxes.shown = boxes.shown && size > 0;
  boxes.colors = as_words(packed.y);
  boxes.center = center;
  boxes.turn = heading(to_floats(hn::ShiftRight<16>(size_and_rotation)) * 0x1p-16f) * (size * job.size_unit);
  boxes.top_left_uv = all(first_place.min);
  boxes.bottom_right_uv = all(first_place.max);
  boxes.frames = {};
  boxes.large = 0;
}

MOTE_INLINE void drop_faint(const QuadJob& job, Boxes& boxes) {
  boxes.strength = strength_of(boxes.colors, job.influence);
  boxes.shown = boxes.shown && boxes.strength > (job.how.coarse ? kUnseenStrength : 0);
}

MOTE_INLINE void move_to_target(const QuadJob& job, const Mat2& shared_basis, Boxes& boxes) {
  const Mat2s basis = job.run.bases.empty() ? all(shared_basis)
                                            : all(job.how.to_target.basis) * records_from(job.run.bases, boxes.first);
  const auto [cosine, sine] = boxes.turn;
  boxes.sides =
      basis * Mat2s{Vec2s{cosine, hn::Neg(sine)} * job.run.material->aspect, {hn::Neg(sine), hn::Neg(cosine)}};
  boxes.center = all(job.how.to_target) * boxes.center;
}

/// Quads that are not a number go too.
MOTE_INLINE void drop_outside(const Rect& view, Boxes& boxes) {
  const Vec2s reach = extent_of(boxes.sides) * 0.5f;
  const Vec2s least = boxes.center - reach;
  const Vec2s most = boxes.center + reach;
  boxes.shown = boxes.shown && least.x <= all(view.max.x) && least.y <= all(view.max.y) && most.x >= all(view.min.x) &&
                most.y >= all(view.min.y);
}

MOTE_INLINE void turn_to_frames(const QuadJob& job, Boxes& boxes) {
  const std::size_t last_frame = frame_count(*job.run.material) - 1;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const std::size_t frame = job.run.frames[std::min(boxes.first + lane, job.run.quads.size() - 1)];
    boxes.frames[lane] = static_cast<std::uint32_t>(std::min(frame, last_frame));
  }
  const auto [top_left, bottom_right] =
      gathered([&](std::size_t lane) -> const Rect& { return place_of(job, boxes.frames[lane]); });
  boxes.top_left_uv = top_left;
  boxes.bottom_right_uv = bottom_right;
}

MOTE_INLINE void pick_outlines(const Triangulation& how, Boxes& boxes) {
  const auto levels = lanes_of(how.coarse ? level_of(boxes.strength) : words(0));
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    boxes.outlines[lane] = &how.outlines[boxes.frames[lane]][levels[lane]];
  const Floats least_cut = how.least_cut / hn::Abs(dot(left_of(boxes.sides.x_axis), boxes.sides.y_axis));
  boxes.least_cuts = lanes_of(least_cut);
  boxes.large = lane_bits(least_cut < kGreatestUsualCut);
}

MOTE_INLINE void crop_to_outlines(Boxes& boxes) {
  const auto [min, max] = gathered([&](std::size_t lane) -> const Rect& { return boxes.outlines[lane]->box; });
  boxes.shown = boxes.shown && min.x < max.x;
  boxes.center = boxes.center + boxes.sides * ((min + max - all(Vec2{1, 1})) * 0.5f);
  boxes.sides = {boxes.sides.x_axis * (max.x - min.x), boxes.sides.y_axis * (max.y - min.y)};
  // Measured from either edge, so that rounding never takes them past one, which SDL would refuse.
  const Vec2s size = boxes.bottom_right_uv - boxes.top_left_uv;
  boxes.top_left_uv = boxes.top_left_uv + Vec2s{size.x * min.x, size.y * min.y};
  boxes.bottom_right_uv = boxes.bottom_right_uv - Vec2s{size.x * (1 - max.x), size.y * (1 - max.y)};
}

MOTE_INLINE void set_corner(Corner& corner, Vec2s position, Floats u, Floats v) {
  hn::StoreInterleaved4(position.x, position.y, u, v, kFloats, corner[0].data());
}

MOTE_INLINE void find_corners(Boxes& boxes) {
  const Vec2s falling = (boxes.sides.x_axis + boxes.sides.y_axis) * 0.5f;
  const Vec2s rising = (boxes.sides.x_axis - boxes.sides.y_axis) * 0.5f;
  const auto [left, top] = boxes.top_left_uv;
  const auto [right, bottom] = boxes.bottom_right_uv;
  const Vec2s center = boxes.center;
  set_corner(boxes.corners[0], center - falling, left, top);
  set_corner(boxes.corners[1], center + rising, right, top);
  set_corner(boxes.corners[2], center + falling, right, bottom);
  set_corner(boxes.corners[3], center - rising, left, bottom);
}

/// `share` of the way along a side of a box, and never past its end.
Vertex along_side(const Vertex& from, const Vertex& to, float share) {
  const float within = std::min(share, 0.999f);
  return {from.position + (to.position - from.position) * within, from.uv + (to.uv - from.uv) * within, from.color};
}

/// Cuts those corners off the box just written that save `least_area`, in a frame of area 1.
HWY_NOINLINE Cursor cut_corners(Cursor after_box, const Outline& outline, float least_area) {
  Cursor out = after_box;
  Vertex* const written = out.vertex - 4;
  const std::uint32_t first = out.number - 4;
  const std::array box{written[0], written[1], written[2], written[3]};
  const std::array sides{outline.box.size().x, outline.box.size().y};
  for (std::uint32_t corner = 0; corner < 4; ++corner) {
    const float cut = outline.cuts[corner];
    if (cut * cut / 2 < least_area) continue;
    // The corner slides back to one end of its cut, and a triangle reaches the other end.
    const std::uint32_t next = (corner + 1) % 4;
    written[corner] = along_side(box[corner], box[(corner + 3) % 4], cut / sides[next % 2]);
    *out.vertex++ = along_side(box[corner], box[next], cut / sides[corner % 2]);
    for (const std::uint32_t index : {first + corner, out.number++, first + next}) *out.index++ = index;
  }
  return out;
}

MOTE_INLINE Cursor write_boxes(const Boxes& boxes, Cursor out) {
  static constexpr std::array<std::uint32_t, 6> kIndices{0, 1, 2, 0, 2, 3};
  const hn::Full128<std::uint32_t> four;
  const auto colors = lanes_of(boxes.colors);
  const std::uint32_t large = boxes.large;
  for (std::uint32_t lanes = lane_bits(boxes.shown); lanes != 0; lanes &= lanes - 1) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
    for (const Corner& corner : boxes.corners) {
      std::memcpy(static_cast<void*>(out.vertex), &corner[lane], sizeof corner[lane]);
      std::memcpy(&out.vertex->color, &colors[lane], sizeof colors[lane]);
      ++out.vertex;
    }
    // The six indices go as the first four and the last four.
    for (const std::size_t first : {0U, 2U}) {
      hn::StoreU(hn::LoadU(four, &kIndices[first]) + hn::Set(four, out.number), four, out.index + first);
    }
    out.index += kIndices.size();
    out.number += 4;
    ++out.quads;
    if ((large >> lane & 1U) != 0) out = cut_corners(out, *boxes.outlines[lane], boxes.least_cuts[lane]);
  }
  return out;
}

/// Each stage runs over a block of vectors, as the processor overlaps short loops and not one long one.
Cursor write_all_quads(const QuadJob& job, Cursor out) {
  const Triangulation& how = job.how;
  const Rect first_place = place_of(job, 0);
  const Mat2 shared_basis = how.to_target.basis * job.run.basis;
  const bool judges = how.skip_faint && job.influence.bounded;
  std::array<Boxes, 64 / kLanes> room;
  for (std::size_t next = 0; next < job.run.quads.size();) {
    const std::size_t vectors_left = (job.run.quads.size() - next + kLanes - 1) / kLanes;
    const std::span block(room.data(), std::min(vectors_left, room.size()));
    for (Boxes& boxes : block) unpack(job, std::exchange(next, next + kLanes), first_place, boxes);
    if (job.shading != Shading{}) {
      for (Boxes& boxes : block) boxes.colors = shaded(boxes.colors, job.shading);
    }
    if (judges) {
      for (Boxes& boxes : block) drop_faint(job, boxes);
    }
    for (Boxes& boxes : block) move_to_target(job, shared_basis, boxes);
    if (how.view) {
      for (Boxes& boxes : block) drop_outside(*how.view, boxes);
    }
    if (!job.run.frames.empty()) {
      for (Boxes& boxes : block) turn_to_frames(job, boxes);
    }
    if (judges && !how.outlines.empty()) {
      for (Boxes& boxes : block) pick_outlines(how, boxes);
      for (Boxes& boxes : block) crop_to_outlines(boxes);
    }
    for (Boxes& boxes : block) find_corners(boxes);
    for (const Boxes& boxes : block) out = write_boxes(boxes, out);
  }
  return out;
}

void shade_all_vertices(std::span<Vertex> vertices, const Shading& shading) {
  for (std::size_t first = 0; first < vertices.size(); first += kLanes) {
    const std::span some = vertices.subspan(first, std::min<std::size_t>(vertices.size() - first, kLanes));
    Lanes<std::uint32_t> colors{};
    for (std::size_t lane = 0; lane < some.size(); ++lane)
      colors[lane] = std::bit_cast<std::uint32_t>(some[lane].color);
    colors = lanes_of(shaded(hn::Load(kWords, colors.data()), shading));
    for (std::size_t lane = 0; lane < some.size(); ++lane) some[lane].color = std::bit_cast<Rgba8>(colors[lane]);
  }
}

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(write_all_quads);
HWY_EXPORT(shade_all_vertices);

Cursor write_quads(const QuadJob& job, Cursor out) { return HWY_DYNAMIC_DISPATCH(write_all_quads)(job, out); }

void shade_vertices(std::span<Vertex> vertices, const Shading& shading) {
  if (shading != Shading{}) HWY_DYNAMIC_DISPATCH(shade_all_vertices)(vertices, shading);
}

}  // namespace mote::render
#endif
