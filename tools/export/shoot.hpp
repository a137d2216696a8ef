#pragma once

#include <optional>

#include "common/framing.hpp"
#include "common/showcase.hpp"
#include "export/canvas.hpp"
#include "export/export.hpp"
#include "export/loop.hpp"

namespace mote::tools {

/// What to take pictures of, with nothing left to choose.
struct Plan {
  Rect view{};
  Extent size{};
  Color background{};
  double start = 0;   ///< Seconds; the moment of the first frame.
  double length = 0;  ///< Seconds that the frames share equally.
  int frames = 1;
  bool seamless = false;
  std::uint32_t seed = 0;
};

/// One moment. `size` and `background` are for options that name none.
[[nodiscard]] Plan plan_still(const Framing& framing, const ExportOptions& options, Extent size, Color background);
/// An animation, or the cells of `options.sheet`.
[[nodiscard]] Plan plan_clip(const Framing& framing, const ExportOptions& options, Extent size, Color background);

/// Takes the frames of a Plan.
class Shoot {
 public:
  Shoot(Effect effect, const Plan& plan);

  /// Frames must be asked for in order.
  [[nodiscard]] Result<Image> frame(int index, Canvas& canvas);

 private:
  Effect effect_;
  Plan plan_;
  Showcase showcase_;
  std::optional<Loop> loop_;  ///< Of a seamless Plan, from its first frame on.
};

}  // namespace mote::tools
