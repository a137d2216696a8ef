#pragma once

#include <chrono>

namespace mote::tools {

/// A bar on standard error, once the work has taken long enough to need one and if a person is there to see it.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  /// Wipes the bar.
  ~ProgressBar();

  /// `done` runs from 0 to 1.
  void show(float done);

 private:
  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
  bool shown_ = false;
};

}  // namespace mote::tools
