#pragma once

#include <mote/effect.hpp>
#include <mote/parameters.hpp>
#include <string>
#include <vector>

namespace mote::sim {

/// An effect with some of its parameters changed by the game, which can be changed again in a replacement.
class Tweaks {
 public:
  explicit Tweaks(const Effect& original) : original_(original), result_(original) {}

  /// A refused value changes nothing.
  [[nodiscard]] Result<void> set(std::string_view path, const Value& value);
  /// Changes that no longer fit, such as one to a force that has gone, are dropped.
  [[nodiscard]] Tweaks applied_to(const Effect& replacement) const;

  [[nodiscard]] const Effect& original() const { return original_; }
  [[nodiscard]] const Effect& result() const { return result_; }

 private:
  struct Change {
    std::string path;
    Value value;
    bool adds_entry;
  };

  Effect original_;
  Effect result_;
  std::vector<Change> changes_;
};

}  // namespace mote::sim
