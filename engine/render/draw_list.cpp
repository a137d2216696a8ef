#include <algorithm>
#include <mote/draw_list.hpp>

namespace mote {

DrawList DrawList::layers(int first, int last) const {
  const auto begin = std::ranges::lower_bound(runs, first, {}, &Run::layer);
  const auto end = std::ranges::upper_bound(begin, runs.end(), last, {}, &Run::layer);
  return {{begin, end}, y_axis};
}

std::size_t DrawList::quad_count() const {
  std::size_t count = 0;
  for (const Run& run : runs) count += run.quads.size();
  return count;
}

}  // namespace mote
