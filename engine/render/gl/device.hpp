#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "render/batching.hpp"
#include "render/gl/atlas.hpp"
#include "render/gl/shaders.hpp"
#include "render/gl/state.hpp"
#include "render/gl/table.hpp"

namespace mote::gl {

/// All that the renderer has made in one context, and the drawing that it does with that.
class Device {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Device>> create(const GlRenderer::Loader& loader);
  explicit Device(const Api& gl) : gl_(gl) {}
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  /// False if the current context is not the one that holds the objects, nor shares with it.
  [[nodiscard]] bool is_current() const;
  /// Deletes the objects. The destructor does not, as in another context their names would be the game's.
  void release();

  DrawReport draw(const DrawList& list, const Camera& camera, const DrawOptions& options);
  [[nodiscard]] Result<void> upload(const Material& material);
  [[nodiscard]] const Atlas& atlas() const { return atlas_; }

 private:
  struct Batch {
    render::BatchKey key{};
    Name texture = 0;
    std::size_t first_byte = 0;  ///< Of its records among the pass's.
    std::size_t first = 0;       ///< Of its tags.
    std::size_t count = 0;
    float area = 0;  ///< Of its quads together, roughly.
  };

  [[nodiscard]] Result<void> build();
  [[nodiscard]] std::array<float, 2> signature() const;
  Sheet& sheet_of(Atlas::Picture& picture, const Material& material) const;

  void find_pictures(std::span<const Run> runs, DrawReport& report);
  void plan_batches(std::span<const Run> runs, std::span<Atlas::Picture* const> pictures, bool trim);
  [[nodiscard]] Result<std::size_t> stream(std::span<const Run> runs, std::span<Atlas::Picture* const> pictures,
                                           std::size_t record_bytes, std::size_t bytes);
  [[nodiscard]] Result<void> draw_pass(std::span<const Run> runs, std::span<Atlas::Picture* const> pictures,
                                       const BorrowedState& state, const View& view, const DrawOptions& options,
                                       DrawReport& report);
  void draw_batch(const Batch& batch, View view, std::size_t records, std::size_t tags) const;

  const Api gl_;
  Atlas atlas_{gl_};
  Table table_{gl_};
  Program quad_program_;
  Program ribbon_program_;
  Name linear_sampler_ = 0;
  Name nearest_sampler_ = 0;
  Name marker_ = 0;  ///< A sampler that is never bound, and holds `signature`.
  Name indices_ = 0;
  Name stream_ = 0;
  std::size_t stream_capacity_ = 0;
  std::size_t stream_used_ = 0;
  std::uint64_t draws_ = 0;
  std::vector<Atlas::Picture*> pictures_;  ///< For each run; null if it is not drawn.
  std::vector<Batch> batches_;
};

}  // namespace mote::gl
