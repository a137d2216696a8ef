#pragma once

#include <memory>
#include <vector>

#include "sim/program/program.hpp"

namespace mote::sim {

/// The latest calls of `World::replace`. A restore brings back effects that have been replaced since, and this tells
/// which later version each stands for. It keeps no Effect alive.
class Replacements {
 public:
  using Version = std::shared_ptr<const Program>;

  [[nodiscard]] std::uint64_t count() const { return dropped_ + log_.size(); }

  void add(const Version& from, const Version& to) {
    constexpr std::size_t kMostKept = 1024;
    if (log_.size() == kMostKept) {
      log_.erase(log_.begin());
      ++dropped_;
    }
    log_.push_back({from, to});
  }

  /// Whether an effect that took `version` after `since` replacements would play `from` by now, had nothing been
  /// restored. If `from` has been replaced by `to` before, this is a replay, and what came after that does not count.
  [[nodiscard]] bool leads(const Version& version, std::uint64_t since, const Version& from, const Version& to) const {
    const auto same = [](const auto& a, const auto& b) { return !a.owner_before(b) && !b.owner_before(a); };
    std::weak_ptr<const Program> latest = version;
    for (std::uint64_t index = std::max(since, dropped_) - dropped_; index < log_.size(); ++index) {
      const Call& call = log_[static_cast<std::size_t>(index)];
      if (same(call.from, from) && same(call.to, to)) break;
      if (same(call.from, latest)) latest = call.to;
    }
    return same(latest, from);
  }

 private:
  struct Call {
    std::weak_ptr<const Program> from, to;
  };

  std::vector<Call> log_;
  std::uint64_t dropped_ = 0;
};

}  // namespace mote::sim
