#pragma once

#include <cstdint>
#include <functional>
#include <mote/camera.hpp>
#include <vector>

#include "common/framing.hpp"
#include "editor/model/playback.hpp"
#include "editor/stage/timeline.hpp"
#include "editor/ui/commands.hpp"
#include "editor/ui/painter.hpp"

namespace mote::editor {

/// What a frame of the effect costs. Times are of the processor, and smoothed.
struct Cost {
  float update_seconds = 0;  ///< Simulating, and making the DrawList.
  float draw_seconds = 0;    ///< In the renderer's `draw`.
  float frame_seconds = 0;   ///< From one frame of the whole window to the next.
  std::size_t draw_calls = 0;
  double overdraw = 0;  ///< Layers over an average pixel of the effect's bounds.
};

/// Between the world and the window.
struct StageView {
  Affine to_screen;
  Affine to_world;
  float pixel = 1;  ///< One of an ordinary screen's, in the world's units.
};

enum class Backdrop : std::uint8_t { dark, light, checker, picture };

/// Where `play` and `edit` show an effect: a view to pan and zoom, with a toolbar above and the timeline below.
class Stage {
 public:
  /// Parts of the stage that differ between the two commands.
  struct Extras {
    std::function<void(Rect& free_part_of_toolbar)> tools{};
    std::function<void(const Rect& area, const StageView&)> overlay{};  ///< Its controls get the mouse first.
    std::function<void()> pick_backdrop{};
    std::optional<std::size_t> selected_emitter{};
  };

  explicit Stage(const Effect& effect);

  /// Starts another effect, and frames it. The backdrop and the timeline's settings stay.
  void show(const Effect& effect);
  void set_backdrop(TextureRef picture);

  /// Advances the effect, and draws it all.
  void draw(Rect area, const ui::Frame& frame, ui::Painter& painter, const Extras& extras);

  [[nodiscard]] std::vector<ui::Command> view_commands();
  [[nodiscard]] std::vector<ui::Command> playback_commands();

  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] const Cost& cost() const { return cost_; }

 private:
  void fit();
  void toggle_orbit();
  void zoom_by(float factor, Vec2 about);
  void toolbar(Rect area, const Extras& extras);
  void paint(const Rect& area, ui::Painter& painter, float update_seconds);
  void draw_markers(const StageView& view) const;
  void navigate(const Rect& area, const StageView& view);

  Playback playback_;
  Timeline timeline_;
  Cost cost_;
  std::optional<Rect> wanted_view_;  ///< To fit when the stage's size is next known.
  Camera camera_;
  float zoom_ = 1;
  Backdrop backdrop_ = Backdrop::dark;
  TextureRef picture_;
  Vec2 picture_center_;
};

/// The path of an effect that shows only when it is moved; otherwise empty.
[[nodiscard]] Playback::Path showcase_path(const Effect& effect);

/// The sum of its emitters' pools.
[[nodiscard]] std::size_t pool_of(const Effect& effect);
/// Such as "12 µs" or "3.4 ms".
[[nodiscard]] std::string as_duration(float seconds);

}  // namespace mote::editor
