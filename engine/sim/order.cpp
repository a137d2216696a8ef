#include "sim/order.hpp"

namespace mote::sim {
namespace {

/// In slots.
std::size_t work_of(const Entry& entry) {
  constexpr std::size_t kForAnyEffect = 64;
  return entry.particles + kForAnyEffect;
}

void cut_evenly(Stretch light, std::vector<Stretch>& stretches) {
  std::size_t total = 0;
  for (const Entry& entry : light) total += work_of(entry);
  const std::size_t jobs = jobs_for(total);
  auto last = light.begin();
  for (std::size_t job = 1, done = 0; job <= jobs; ++job) {
    const auto first = last;
    for (const std::size_t due = total * job / jobs; done < due; ++last) done += work_of(*last);
    if (last != first) stretches.emplace_back(first, last);
  }
}

}  // namespace

void cut_into_stretches(Stretch order, std::vector<Stretch>& stretches) {
  stretches.clear();
  for (auto first = order.begin(); first != order.end();) {
    const auto heavy = std::ranges::find_if(first, order.end(), &Entry::is_heavy);
    cut_evenly({first, heavy}, stretches);
    if (heavy == order.end()) break;
    first = heavy + 1;
    stretches.emplace_back(heavy, first);
  }
}

}  // namespace mote::sim
