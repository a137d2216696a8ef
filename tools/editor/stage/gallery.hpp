#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "common/effect_source.hpp"
#include "common/framing.hpp"
#include "editor/model/playback.hpp"
#include "editor/ui/painter.hpp"

namespace mote::editor {

/// A grid of effects that play in their thumbnails. Each is loaded when it first comes into view.
class Gallery {
 public:
  Gallery(const std::vector<tools::EffectSource>& sources, tools::OpenOptions options);

  void add(const tools::EffectSource& source) { entries_.push_back({.source = source}); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const tools::EffectSource& source(std::size_t index) const { return entries_[index].source; }

  /// Fills the present panel from the top, and gives the effect that was clicked. Tiles are at least `tile_width`.
  std::optional<std::size_t> draw(float tile_width, std::optional<std::size_t> selected, float seconds,
                                  ui::Painter& painter);
  /// Scrolls to an effect, if it is out of view.
  void reveal(std::size_t index) { to_reveal_ = index; }
  /// Shows a new version of an effect.
  void update(std::size_t index, const Effect& effect);

 private:
  struct Entry {
    tools::EffectSource source;
    std::optional<Diagnostic> error{};
    std::optional<Playback> playback{};
    Rect view{};
  };

  void load(Entry& entry);
  static void start(Entry& entry, const Effect& effect);
  static void draw_picture(Entry& entry, const Rect& area, float seconds, ui::Painter& painter);

  std::deque<Entry> entries_;
  tools::OpenOptions options_;
  std::optional<std::size_t> to_reveal_;
};

}  // namespace mote::editor
