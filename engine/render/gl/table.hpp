#pragma once

#include <array>
#include <cstdint>
#include <mote/draw_list.hpp>
#include <vector>

#include "render/batching.hpp"
#include "render/blending.hpp"
#include "render/frames.hpp"
#include "render/gl/api.hpp"

namespace mote::gl {

/// One texel of the table: four words, each an integer or the bits of a float.
using Entry = std::array<std::uint32_t, 4>;

inline constexpr std::size_t kEntriesPerRun = 4;

// The flags of a run.
inline constexpr std::uint32_t kPremultiplies = 1;
inline constexpr std::uint32_t kHasBases = 2;
inline constexpr std::uint32_t kHasOutlines = 4;
inline constexpr std::uint32_t kAlphaScales = 8;
inline constexpr std::uint32_t kAlphaCovers = 16;
inline constexpr std::uint32_t kPremultipliesTexel = 32;

/// Where a picture is in video memory, in texels.
struct Placement {
  Name texture = 0;
  Vec2 corner{};
  Vec2 size{};  ///< Of the whole texture.
};

/// What follows from a material's frames and blend, worked out once.
struct Sheet {
  [[nodiscard]] static Sheet of(const Material& material);

  render::BatchKey key;        ///< For quads.
  render::FoldedBlend folded;  ///< At full opacity.
  render::Influence influence;
  std::vector<render::Frame> frames{};
  std::vector<Entry> outlines{};  ///< Every level of each frame in turn, or none.
  std::uint64_t pass = 0;         ///< The last in which it was put in the table,
  std::uint32_t start = 0;        ///< and where.
};

/// All that the vertex shaders know beyond the quads and ribbons themselves, as a texture made anew for each pass.
/// It starts with the entries of each run. Frames and the bases of single quads follow. shaders.cpp reads it.
class Table {
 public:
  static constexpr int kWidth = 1024;

  explicit Table(const Api& gl) : gl_(gl) {}

  void begin(std::size_t run_count, bool trim);
  /// `first_quad` counts the quads before this run's in its batch.
  void set_quads(std::size_t index, const Run& run, const Placement& placement, Sheet& sheet, std::size_t first_quad);
  void set_ribbon(std::size_t index, const Run& run, const Placement& placement);
  /// Binds the table on the active unit, and returns the bytes sent.
  [[nodiscard]] Result<std::size_t> upload();
  /// Deletes the textures.
  void release();

 private:
  struct Store {
    Name texture = 0;
    int rows = 0;
  };

  [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(entries_.size()); }
  void set_run(std::size_t index, const Run& run, const render::FoldedBlend* unfaded, std::uint32_t flags,
               std::uint32_t frames, std::uint32_t bases);
  void add_frame(const render::Frame& frame, const Placement& placement);

  const Api& gl_;
  std::vector<Entry> entries_;
  std::uint64_t pass_ = 0;
  bool trim_ = true;
  std::array<Store, 4> stores_{};  ///< Used in turn, so that none is written while a draw still reads it.
};

}  // namespace mote::gl
