// Where in an emission shape particles are born.
#if defined(MOTE_KERNELS_SHAPE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_KERNELS_SHAPE_INL
#undef MOTE_KERNELS_SHAPE_INL
#else
#define MOTE_KERNELS_SHAPE_INL
#endif

#include "sim/kernels/dice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {

struct Birthplaces {
  Vec2s position;
  Vec2s outward;  ///< Zero where that is simply away from the emitter.
};

MOTE_INLINE Birthplaces in_round_shape(const Shape& shape, const Dice& dice) {
  const auto [around, out] = dice.shares(Roll::place_in_shape);
  const bool is_arc = shape.type == ShapeType::arc;
  const Vec2s outward = heading(is_arc ? (around * shape.arc_sweep + shape.arc_start) * (1 / 360.0f) : around);
  const float inner = shape.type == ShapeType::circle ? 0 : shape.inner_radius;
  const float outer = shape.radius;
  if (!shape.edge) return {outward * hn::Sqrt(out * (outer * outer - inner * inner) + inner * inner), outward};
  // A ring has two edges, each chosen by its length. An arc's edge is its outer curve.
  const Bools on_inner = out * (inner + outer) < (is_arc ? 0 : inner);
  return {outward * select(on_inner, all(inner), all(outer)), outward};
}

MOTE_INLINE Birthplaces in_patches(const Patches& patches, const Dice& dice) {
  const auto picks = lanes_of(dice.bits(Roll::patch));
  const Pair shares = dice.shares(Roll::place_in_shape);
  const auto along_u = lanes_of(shares.first);
  const auto along_v = lanes_of(shares.second);
  Lanes<float> x, y, outward_x, outward_y;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const Patch& patch = patches.pick(picks[lane]);
    const bool folded = patch.triangle && along_u[lane] + along_v[lane] > 1;
    const Vec2 offset = patch.u * along_u[lane] + patch.v * along_v[lane];
    const Vec2 point = patch.corner + (folded ? patch.u + patch.v - offset : offset);
    x[lane] = point.x;
    y[lane] = point.y;
    outward_x[lane] = patch.outward.x;
    outward_y[lane] = patch.outward.y;
  }
  return {{load(x.data()), load(y.data())}, {load(outward_x.data()), load(outward_y.data())}};
}

/// For any shape but the point. Here `outward` is always a unit vector.
MOTE_INLINE Birthplaces birthplaces(const EmitterProgram& program, const Dice& dice) {
  const Shape& shape = program.definition->shape;
  Birthplaces places{all(Vec2{}), all(Vec2{})};
  if (shape.type == ShapeType::circle || shape.type == ShapeType::ring || shape.type == ShapeType::arc) {
    places = in_round_shape(shape, dice);
  } else if (!program.patches.patches.empty()) {
    places = in_patches(program.patches, dice);
  }
  const Vec2s outward =
      select(dot(places.outward, places.outward) > 0, places.outward, direction_of(places.position, all(Vec2{0, 1})));
  const Mat2s turn = all(program.shape_turn);
  return {turn * places.position, turn * outward};
}

}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
