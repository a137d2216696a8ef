// Where in an emission shape particles are born.

struct Birthplaces {
  Vec2s position;
  Vec2s outward;  ///< Zero where that is simply away from the emitter.
};

inline bool is_round(const Shape& shape) {
  return shape.type == ShapeType::circle || shape.type == ShapeType::ring || shape.type == ShapeType::arc;
}

MOTE_INLINE Birthplaces in_round_shape(const Shape& shape, const Dice& dice) {
  const auto [around, out] = dice.fractions(Roll::place_in_shape);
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
  const Pair fractions = dice.fractions(Roll::place_in_shape);
  const auto along_u = lanes_of(fractions.first);
  const auto along_v = lanes_of(fractions.second);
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

struct Stage {
  static constexpr Phase kPhase = Phase::birthplace;

  static std::optional<Needs> needs(const EmitterDef& def) {
    const Shape& shape = def.shape;
    if (shape.type == ShapeType::point || def.motion != Motion::gravity) return std::nullopt;
    float offset = is_round(shape) ? std::max(shape.radius, shape.inner_radius) : length(shape.size) / 2;
    if (shape.type == ShapeType::polygon) {
      offset = 0;
      for (const Vec2 point : shape.points) offset = std::max(offset, length(point));
    }
    return Needs{.offset = offset, .turns = shape.launch_outward};
  }

  MOTE_INLINE static void run(Newborns& born) {
    const Shape& shape = born.def.shape;
    Birthplaces places{all(Vec2{}), all(Vec2{})};
    if (is_round(shape)) {
      places = in_round_shape(shape, born.dice);
    } else if (!born.program.patches.patches.empty()) {
      places = in_patches(born.program.patches, born.dice);
    }
    const Mat2s turn = all(born.program.shape_turn);
    born.position = born.position + turn * places.position;
    if (!shape.launch_outward) return;
    const Vec2s outward = turn * select(dot(places.outward, places.outward) > 0, places.outward,
                                        direction_of(places.position, all(Vec2{0, 1})));
    born.direction = Mat2s{outward, left_of(outward)} * born.direction;
  }
};
