#pragma once

#include <cstddef>
#include <vector>

#include "render/caches.hpp"
#include "render/gl/api.hpp"
#include "render/gl/table.hpp"

namespace mote::gl {

/// Keeps every picture in one texture, so that any mix of them is one draw call. It grows and shrinks with what is
/// loaded, and opens another page only past the driver's largest size. There are no gutters: the shader clamps.
class Atlas {
 public:
  struct Picture {
    Placement placement{};  ///< Valid from `commit` to the next `sweep`.
    bool known = false;
    render::SheetCache<Sheet> sheets{};
  };

  explicit Atlas(const Api& gl) : gl_(gl) {}

  /// Forgets the pictures that nothing holds. Start each round of `require` and `commit` with it.
  void sweep();
  [[nodiscard]] Result<Picture*> require(const TextureRef& texture);
  /// Uploads what has been required, which may move the rest. Binds textures on the active unit.
  void commit();
  /// Deletes the pages.
  void release();

  [[nodiscard]] std::size_t picture_count() const { return residents().size(); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Arrival {
    TextureRef texture;
    Placement* placement;
  };

  /// Filled in shelves: rows as tall as the first picture put on them.
  struct Page {
    struct Shelf {
      int top, height, used;
    };

    bool place(const Arrival& arrival);
    [[nodiscard]] int used_height() const { return shelves.empty() ? 0 : shelves.back().top + shelves.back().height; }

    int width = 0;
    int height = 0;
    Name texture = 0;
    std::vector<Shelf> shelves{};
  };

  [[nodiscard]] std::vector<Arrival> residents() const;
  void repack(std::size_t least_texels);
  void upload(const Page& page, const Arrival& arrival) const;

  const Api& gl_;
  render::TextureCache<Picture> pictures_;
  std::vector<Arrival> arrivals_;
  std::vector<Page> pages_;
  std::size_t texels_in_use_ = 0;
  std::size_t peak_texels_ = 0;  ///< Since the last repacking.
};

}  // namespace mote::gl
