#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "editor/model/edited_file.hpp"
#include "editor/panels/toast.hpp"
#include "editor/stage/stage.hpp"

namespace mote::editor {

/// The list of emitters, what the effect costs, and what there is to say about its file.
class Sidebar {
 public:
  /// Gives the key of a diagnostic that was clicked, having selected its emitter.
  std::optional<std::string> draw(Rect area, EditedFile& file, Stage& stage, Toast& toast);
  /// The file has changed in a way that its draft does not show.
  void check_again() { checked_.reset(); }

 private:
  void count_particles(Playback& playback);
  void draw_emitters(Rect area, Draft& draft, Toast& toast) const;
  void draw_emitter(Draft& draft, std::size_t index, std::optional<std::size_t>& dragged_to) const;
  std::optional<std::string> draw_diagnostics(Rect area, Draft& draft);

  std::vector<std::size_t> counts_;  ///< Of each emitter's live particles; empty if there are too many to count.
  std::optional<Effect> checked_;
  std::vector<Diagnostic> problems_;
  std::vector<Diagnostic> cocos_differences_;
  bool showing_cocos_ = false;
};

/// What can be done to the list of emitters.
[[nodiscard]] std::vector<ui::Command> emitter_commands(Draft& draft, Toast& toast);

}  // namespace mote::editor
