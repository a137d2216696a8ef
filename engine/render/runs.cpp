#include "render/runs.hpp"

namespace mote::render {
namespace {

/// True too if both are empty.
template <class Item>
bool runs_into(std::span<const Item> front, std::span<const Item> back) {
  return front.empty() ? back.empty() : !back.empty() && front.data() + front.size() == back.data();
}

/// Items from `first`, or none if there are none.
template <class Item>
std::span<const Item> some_of(std::span<const Item> items, std::size_t first, std::size_t count) {
  return items.empty() ? items : std::span(items.data() + first, count);
}

}  // namespace

Run slice_of(const Run& run, std::size_t first, std::size_t count) {
  Run slice = run;
  slice.quads = some_of(run.quads, first, count);
  slice.bases = some_of(run.bases, first, count);
  slice.frames = some_of(run.frames, first, count);
  return slice;
}

bool continues(const Run& run, const Run& next) {
  return !run.quads.empty() && runs_into(run.quads, next.quads) && runs_into(run.bases, next.bases) &&
         runs_into(run.frames, next.frames) && run.size_unit == next.size_unit && run.basis == next.basis &&
         run.tint == next.tint;
}

}  // namespace mote::render
