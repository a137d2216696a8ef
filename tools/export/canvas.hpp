#pragma once

#include <memory>
#include <mote/diagnostic.hpp>
#include <mote/draw_list.hpp>

#include "export/image.hpp"

namespace mote::tools {

/// Draws to memory, in an OpenGL context of its own that needs no display. Each call leaves current whichever
/// context was.
class Canvas {
 public:
  [[nodiscard]] static Result<Canvas> create();

  Canvas(Canvas&&) noexcept;
  Canvas& operator=(Canvas&&) noexcept;
  ~Canvas();

  /// Draws the list with `view` filling the picture. Its colours are not premultiplied.
  [[nodiscard]] Result<Image> draw(const DrawList& list, const Rect& view, Extent size, Color background);

 private:
  struct Context;
  explicit Canvas(std::unique_ptr<Context> context);

  std::unique_ptr<Context> context_;
};

}  // namespace mote::tools
