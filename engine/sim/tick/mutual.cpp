#include "sim/tick/mutual.hpp"

#include <algorithm>

#include "sim/storage/bytes.hpp"

namespace mote::sim {
namespace {

constexpr std::size_t kMostForAllPairs = 1024;
constexpr std::uint32_t kLeafSize = 8;
constexpr std::uint32_t kGroupSize = 64;  ///< This many neighbours share one walk of the tree.

/// A group is seen as a whole once its radius is below this fraction of its distance. Along a line the pulls nearly
/// cancel and the errors do not, so a thin group must be farther off.
constexpr float kRoundOpening = 0.58f;
constexpr float kThinOpening = 0.2f;
constexpr Mat2 kNoSpread{{}, {}};

/// Puts a zero above each bit.
std::uint64_t interleaved(std::uint32_t value) {
  std::uint64_t bits = value;
  for (unsigned shift = 16; shift > 0; shift /= 2) {
    bits = (bits | bits << shift) & (~std::uint64_t{0} / ((std::uint64_t{1} << shift) + 1));
  }
  return bits;
}

float square(float value) { return value * value; }

float opening_for(const Mat2& spread) {
  const float total = spread.x_axis.x + spread.y_axis.y;
  if (!(total > 0)) return kRoundOpening;
  const float thinness = square((spread.x_axis.x - spread.y_axis.y) / total) + square(2 * spread.x_axis.y / total);
  return kRoundOpening + (kThinOpening - kRoundOpening) * std::min(square(thinness), 1.0f);
}

float square_distance(const Rect& box, Vec2 point) {
  return square(point.x - std::min(std::max(point.x, box.min.x), box.max.x)) +
         square(point.y - std::min(std::max(point.y, box.min.y), box.max.y));
}

}  // namespace

void MutualAttraction::Columns::clear() {
  x.clear();
  y.clear();
  mass.clear();
}

void MutualAttraction::Columns::add(const Body& body) {
  x.push_back(body.position.x);
  y.push_back(body.position.y);
  mass.push_back(body.mass);
}

Masses MutualAttraction::Columns::part(Slots slots) const {
  return {x.data() + slots.first, y.data() + slots.first, mass.data() + slots.first, slots.size()};
}

void MutualAttraction::rank(std::span<const Body> bodies) {
  const auto box_of = [&](const Ranked& ranked) {
    return Rect{bodies[ranked.body].position, bodies[ranked.body].position};
  };
  Rect box = box_of(ranks_.front());
  for (const Ranked& ranked : ranks_) box = box.joined(box_of(ranked));
  const double side = std::max({double{box.max.x} - box.min.x, double{box.max.y} - box.min.y, 1e-30});
  const auto cell = [&](float value, float least) {
    return interleaved(static_cast<std::uint32_t>((double{value} - least) / side * 0xFFFF'FFFF));
  };
  for (Ranked& ranked : ranks_) {
    const Vec2 position = bodies[ranked.body].position;
    ranked.place = cell(position.x, box.min.x) | cell(position.y, box.min.y) << 1U;
  }
  std::sort(ranks_.begin(), ranks_.end());
}

void MutualAttraction::build(Slots bodies) {
  const std::size_t index = nodes_.size();
  const auto body_at = [&](std::uint32_t i) { return Body{{sorted_.x[i], sorted_.y[i]}, sorted_.mass[i]}; };
  const Vec2 start = body_at(bodies.first).position;
  Node node{
      .whole = {start, 0}, .box = {start, start}, .spread = kNoSpread, .square_range = 0, .bodies = bodies, .next = 0};
  const auto take_in = [&](const Body& part, const Rect& box, const Mat2& spread) {
    const float fraction = part.mass / (node.whole.mass + part.mass);
    const Vec2 offset = part.position - node.whole.position;
    const Vec2 weighted = offset * (fraction * (1 - fraction));
    node.spread = {lerp(node.spread.x_axis, spread.x_axis, fraction) + weighted * offset.x,
                   lerp(node.spread.y_axis, spread.y_axis, fraction) + weighted * offset.y};
    node.whole = {node.whole.position + offset * fraction, node.whole.mass + part.mass};
    node.box = node.box.joined(box);
  };
  nodes_.push_back(node);

  if (bodies.size() <= kLeafSize) {
    for (std::uint32_t i = bodies.first; i < bodies.last; ++i)
      take_in(body_at(i), {body_at(i).position, body_at(i).position}, kNoSpread);
  } else {
    // Split at the highest bit in which the places differ, or in the middle if they are all one.
    const auto first = ranks_.begin() + bodies.first;
    const auto last = ranks_.begin() + bodies.last;
    const std::uint64_t bit = std::bit_floor(first->place ^ (last - 1)->place);
    const auto middle = bit == 0
                            ? first + bodies.size() / 2
                            : std::partition_point(first, last, [&](const Ranked& r) { return (r.place & bit) == 0; });
    const auto split = static_cast<std::uint32_t>(middle - ranks_.begin());
    for (const Slots half : {Slots{bodies.first, split}, Slots{split, bodies.last}}) {
      const std::size_t child = nodes_.size();
      build(half);
      take_in(nodes_[child].whole, nodes_[child].box, nodes_[child].spread);
    }
  }
  const Vec2 to_min = node.whole.position - node.box.min;
  const Vec2 to_max = node.box.max - node.whole.position;
  node.square_range =
      (square(std::max(to_min.x, to_max.x)) + square(std::max(to_min.y, to_max.y))) / square(opening_for(node.spread));
  node.next = static_cast<std::uint32_t>(nodes_.size());
  nodes_[index] = node;
}

/// The corners of a parallelogram whose half sides are the Cholesky factor of the spread.
void MutualAttraction::add_stand_ins(const Node& node) {
  const float across = std::sqrt(std::max(node.spread.x_axis.x, 0.0f));
  const Vec2 side{across, across > 0 ? node.spread.x_axis.y / across : 0};
  const Vec2 up{0, std::sqrt(std::max(node.spread.y_axis.y - square(side.y), 0.0f))};
  for (const Vec2 diagonal : {side + up, side - up}) {
    sources_.add({node.whole.position + diagonal, node.whole.mass / 4});
    sources_.add({node.whole.position - diagonal, node.whole.mass / 4});
  }
}

void MutualAttraction::gather_sources(const Rect& targets) {
  sources_.clear();
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    if (node.bodies.size() <= kLeafSize) {
      for (std::uint32_t i = node.bodies.first; i < node.bodies.last; ++i) {
        sources_.add({{sorted_.x[i], sorted_.y[i]}, sorted_.mass[i]});
      }
    } else if (square_distance(targets, node.whole.position) >= node.square_range) {
      add_stand_ins(node);
    } else {
      ++index;
      continue;
    }
    index = node.next;
  }
}

void MutualAttraction::attract(Slots targets, const Masses& sources, const Force& force) {
  sum_attraction(sorted_.part(targets), sources, force, pull_x_.data(), pull_y_.data());
  for (std::uint32_t i = 0; i < targets.size(); ++i) {
    accelerations_[ranks_[targets.first + i].body] = Vec2{pull_x_[i], pull_y_[i]} * force.strength;
  }
}

std::span<const Vec2> MutualAttraction::solve(std::span<const Body> bodies, const Force& force) {
  accelerations_.assign(bodies.size(), {});
  ranks_.clear();
  // A body that has flown off to infinity neither pulls nor is pulled.
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    if (is_finite(bodies[i].position)) ranks_.push_back({0, i});
  }
  const Slots all{0, static_cast<std::uint32_t>(ranks_.size())};
  const bool by_pairs = force.exact || all.size() <= kMostForAllPairs;
  if (!by_pairs) rank(bodies);

  sorted_.clear();
  for (const Ranked& ranked : ranks_) sorted_.add(bodies[ranked.body]);
  for (std::uint32_t lane = 0; lane < simd::kMaxLanes; ++lane) sorted_.add({});
  pull_x_.resize(sorted_.x.size());
  pull_y_.resize(sorted_.x.size());
  if (by_pairs) {
    attract(all, sorted_.part(all), force);
    return accelerations_;
  }

  nodes_.clear();
  build(all);
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& group = nodes_[index];
    if (group.bodies.size() > kGroupSize) {
      ++index;
      continue;
    }
    gather_sources(group.box);
    attract(group.bodies, sources_.part({0, static_cast<std::uint32_t>(sources_.x.size())}), force);
    index = group.next;
  }
  return accelerations_;
}

std::size_t MutualAttraction::bytes() const {
  return bytes_of(ranks_, nodes_, sorted_.x, sorted_.y, sorted_.mass, sources_.x, sources_.y, sources_.mass, pull_x_,
                  pull_y_, accelerations_);
}

}  // namespace mote::sim
