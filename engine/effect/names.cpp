#include <algorithm>
#include <set>

#include "effect/values.hpp"

namespace mote {

std::vector<std::string> distinct_names(const EffectDef& effect) {
  std::vector<std::string> names;
  std::multiset<std::string> given;
  for (const EmitterDef& emitter : effect.emitters) given.insert(names.emplace_back(emitter.name));

  std::vector<std::pair<std::vector<double>, std::size_t>> to_number;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (!names[index].empty() && given.count(names[index]) == 1) continue;
    std::vector<double>& values = to_number.emplace_back(std::vector<double>(), index).first;
    detail::for_each_value(emitter_parameters(), &effect.emitters[index],
                           [&](const Parameter&, double value) { values.push_back(value); });
  }
  std::ranges::sort(to_number);
  for (const auto& [values, index] : to_number) {
    const std::string stem = names[index].empty() ? "Emitter" : names[index];
    for (int number = 1; given.contains(names[index]); ++number) names[index] = stem + " " + std::to_string(number);
    given.insert(names[index]);
  }
  return names;
}

}  // namespace mote
