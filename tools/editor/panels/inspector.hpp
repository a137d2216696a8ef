#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/edited_file.hpp"
#include "editor/panels/form.hpp"
#include "editor/panels/toast.hpp"
#include "editor/ui/painter.hpp"

namespace mote::editor {

/// The one key on show that is about the file, and so is no parameter.
inline constexpr std::string_view kWayUpKey = "yCoordFlipped";

/// Which of an emitter's pictures.
enum class PictureUse : std::uint8_t { texture, mask };

void set_picture(EmitterDef& emitter, PictureUse use, std::string name, TextureRef picture);

/// The parameters of the selected emitter, on a few pages.
class Inspector {
 public:
  Inspector(ui::Painter& painter, std::function<void(PictureUse)> browse_for_picture)
      : painter_(painter), browse_for_picture_(std::move(browse_for_picture)) {}

  void draw(Rect area, EditedFile& file, Toast& toast);
  /// Shows the rows that match, from every page.
  void search(std::string text) { search_ = std::move(text); }
  void focus_search() { focus_search_ = true; }

 private:
  void draw_header(Rect area);
  /// Gives the emitter that triggers this one, if the user asked to go there.
  std::optional<std::size_t> draw_rows(Form& form, bool more_follow) const;
  void pick_picture(Form& form, const Row& row, const Rect& area);
  [[nodiscard]] std::vector<Sprite> sprites_on_offer(const EffectDef& effect);

  ui::Painter& painter_;
  std::function<void(PictureUse)> browse_for_picture_;
  std::size_t page_ = 0;
  std::string search_;
  bool focus_search_ = false;
  std::vector<Sprite> shipped_sprites_;
};

}  // namespace mote::editor
