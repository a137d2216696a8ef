#pragma once

#include <optional>
#include <vector>

#include "common/timing.hpp"
#include "editor/model/playback.hpp"

namespace mote::editor {

/// The transport controls, and a ruler to scrub along with a lane for each emitter.
class Timeline {
 public:
  /// Takes the room it needs from the bottom of `area`.
  void draw(Rect& area, Playback& playback, std::optional<std::size_t> selected_emitter);
  [[nodiscard]] bool is_scrubbing() const { return scrubbing_; }

 private:
  void track(Rect area, Playback& playback, std::optional<std::size_t> selected_emitter);

  std::optional<Effect> measured_;  ///< What the lanes and the span are of.
  std::vector<tools::Lane> lanes_;
  float span_ = 1;
  double start_ = 0;  ///< An endless effect turns the page each time it reaches the end.
  bool scrubbing_ = false;
};

}  // namespace mote::editor
