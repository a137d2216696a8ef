#pragma once

#include <mote/parameters.hpp>
#include <string>
#include <vector>

#include "sim/program/program.hpp"

namespace mote::sim {

/// One playing effect's private Program, with the changes that the game has made to it.
class Tweaks {
 public:
  /// One parameter that has been set.
  struct Change {
    std::string path;
    Value value;
    bool adds_entry = false;
    /// Where it lives in the private definition, if it can be set again in place.
    std::optional<Field> field{};
    std::size_t emitter = 0;
    const void* member = nullptr;
    bool in_list = false;
  };

  explicit Tweaks(const Program& original);
  Tweaks(const Tweaks& other);
  Tweaks& operator=(const Tweaks&) = delete;

  /// Compiles the whole effect anew, so emitters must adopt it before they are next used. A refusal changes nothing.
  [[nodiscard]] Result<void> set(std::string_view path, const Value& value, const Catalog& catalog);
  /// An earlier change by this very path that can be made again in place, or null.
  [[nodiscard]] Change* repeatable(std::string_view path);
  /// Compiles only what depends on the change, within its one emitter. A refusal changes nothing.
  [[nodiscard]] Result<void> set_again(Change& change, const Value& value, const Catalog& catalog);
  /// Makes the other's changes here. Those that do not fit, such as one to a force that has gone, are dropped.
  void repeat(const Tweaks& other, const Catalog& catalog);

  /// Whether nothing but colours and numbers of particles has been changed.
  [[nodiscard]] bool keeps_paths() const;
  [[nodiscard]] const Program& program() const { return program_; }

 private:
  void locate(Change& change);

  Program program_;
  std::vector<Change> changes_;
};

}  // namespace mote::sim
