#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mote::editor::ui {

enum class Font : std::uint8_t { body, strong, small, title };

/// The system's fonts, with glyphs for just the text that has been shown, in whatever script.
class Fonts {
 public:
  [[nodiscard]] ImFont* get(Font font) const { return fonts_[static_cast<std::size_t>(font)]; }

  /// Characters that are new can be drawn from the next frame on.
  void require(std::string_view text);
  /// Call between frames. `density` is the pixels of the screen to one of the window's units.
  void update(float scale, float density);

 private:
  struct Face {
    std::string file;
    int index = 0;
    std::vector<ImWchar> ranges;  ///< The atlas keeps a pointer to them.
  };

  [[nodiscard]] std::vector<Face> faces_for(bool bold) const;

  std::array<ImFont*, 4> fonts_{};
  std::array<std::vector<Face>, 2> faces_;  ///< Regular and bold.
  std::set<ImWchar> beyond_ascii_{u'°', u'±', u'²', u'µ', u'×', u'·', u'…', u'–', u'“', u'”'};
  bool stale_ = true;
  float scale_ = 0;
  float density_ = 0;
};

}  // namespace mote::editor::ui
