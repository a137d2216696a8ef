#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "render/batching.hpp"
#include "render/gl/atlas.hpp"
#include "render/gl/shaders.hpp"
#include "render/gl/state.hpp"
#include "render/gl/stream.hpp"
#include "render/gl/table.hpp"

namespace mote::gl {

/// All that the renderer has made in one context, and the drawing that it does with that.
class Device {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Device>> create(const GlRenderer::Loader& loader);
  explicit Device(Api gl) : gl_(std::move(gl)) {}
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
  /// A run that will be drawn.
  struct Item {
    Run run;
    Atlas::Picture* picture;
  };

  struct Batch {
    render::BatchKey key{};
    Name texture = 0;
    std::size_t records = 0;  ///< Where its records start among the pass's, in bytes.
    std::size_t tags = 0;     ///< Likewise.
    std::size_t count = 0;
    float area = 0;  ///< Of its quads together, roughly.
  };

  /// What stays the same through one `draw`.
  struct Job {
    const BorrowedState& state;
    View view;
    DrawOptions options;
    DrawReport& report;
  };

  [[nodiscard]] Result<void> build();
  [[nodiscard]] std::array<float, 2> signature() const;
  Sheet& sheet_of(Atlas::Picture& picture, const Material& material) const;

  void gather(std::span<const Run> runs, DrawReport& report);
  /// Fills the table and the batches. Returns an empty batch that starts where they end.
  Batch plan(std::span<const Item> items, bool trim);
  [[nodiscard]] Result<void> draw_pass(std::span<const Item> items, const Job& job);
  void draw_batch(const Batch& batch, const Job& job, std::size_t records, std::size_t tags) const;

  const Api gl_;
  Atlas atlas_{gl_};
  Table table_{gl_};
  Stream stream_{gl_};
  Program quad_program_;
  Program ribbon_program_;
  Name linear_sampler_ = 0;
  Name nearest_sampler_ = 0;
  Name marker_ = 0;  ///< A sampler that is never bound, and holds `signature`.
  Name indices_ = 0;
  std::uint64_t draws_ = 0;
  std::vector<Item> items_;
  std::vector<Batch> batches_;
};

}  // namespace mote::gl
