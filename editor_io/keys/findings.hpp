#pragma once

#include <array>
#include <mote/diagnostic.hpp>
#include <utility>
#include <vector>

namespace mote::io {

/// Gathers diagnostics. Of each severity it keeps only the first few hundred, which bounds what a bad file can cost.
class Findings {
 public:
  void add(Diagnostic diagnostic) {
    if (is_full_of(diagnostic.severity)) return;
    ++counts_[static_cast<std::size_t>(diagnostic.severity)];
    list_.push_back(std::move(diagnostic));
  }
  void add(Severity severity, Problem problem, int line, std::string key, std::string message) {
    add({.severity = severity, .problem = problem, .line = line, .key = std::move(key), .message = std::move(message)});
  }

  [[nodiscard]] bool is_full_of(Severity severity) const {
    return counts_[static_cast<std::size_t>(severity)] == kMost;
  }
  [[nodiscard]] std::vector<Diagnostic> take() { return std::move(list_); }

 private:
  static constexpr int kMost = 300;

  std::array<int, 3> counts_{};
  std::vector<Diagnostic> list_;
};

}  // namespace mote::io
