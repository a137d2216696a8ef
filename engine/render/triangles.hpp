#pragma once

// Quads and ribbons as triangles, for renderers that have no vertex shader of ours.

#include <array>
#include <cstdint>
#include <limits>
#include <mote/vertices.hpp>
#include <optional>
#include <span>

#include "render/outline.hpp"

namespace mote::render {

/// How to turn a run into triangles.
struct Triangulation {
  Blend blend;                 ///< What the run will be drawn with.
  Affine to_target{};          ///< From the world.
  std::optional<Rect> view{};  ///< In the target. What is outside it is left out.
  bool skip_faint = true;      ///< Leave out quads that cannot change a pixel.
  bool coarse = true;          ///< The target is known to have 8 bits a channel, and not to be sRGB.
  /// Where each frame is in the texture that will be drawn with, from 0 to 1; or none, for the material's own.
  std::span<const Rect> frames{};
  std::span<const Outlines> outlines{};                 ///< For each frame, to draw only what shows; or none.
  float least_cut = std::numeric_limits<float>::max();  ///< The area of the target that cutting a corner must save.
};

/// Where frames are in their materials' own textures, from 0 to 1. As nothing clamps them there, they are drawn in
/// where they border on other texels. It remembers recent answers, so no material may change while it lives.
class OwnFrames {
 public:
  [[nodiscard]] const Rect& find(const Material& material, std::size_t frame) {
    Answer& answer = answers_[frame % answers_.size()];
    if (answer.material != &material || answer.frame != frame) answer = {&material, frame, work_out(material, frame)};
    return answer.place;
  }

 private:
  struct Answer {
    const Material* material = nullptr;
    std::size_t frame = 0;
    Rect place{};
  };

  [[nodiscard]] static Rect work_out(const Material& material, std::size_t frame);

  std::array<Answer, 64> answers_{};
};

/// Writes triangles over a mesh's vertices and indices. It lengthens those arrays as needed and never
/// shortens them, since a vector fills in all that it grows by, which takes about as long as the writing.
class MeshWriter {
 public:
  explicit MeshWriter(Mesh& mesh) : mesh_(mesh) {}

  /// Returns the number of quads that it kept.
  std::size_t add_quads(const Run& run, const Triangulation& how);
  /// A ribbon is always mapped to the material's own texture.
  void add_ribbon(const Run& run, const Triangulation& how);
  /// Materials may change after this, and not before.
  void start_again() {
    vertex_count_ = index_count_ = 0;
    own_frames_ = {};
  }

  /// What has been written.
  [[nodiscard]] std::span<Vertex> vertices() const { return {mesh_.vertices.data(), vertex_count_}; }
  [[nodiscard]] std::span<std::uint32_t> indices() const { return {mesh_.indices.data(), index_count_}; }

 private:
  void make_room(std::size_t vertices, std::size_t indices);

  Mesh& mesh_;
  std::size_t vertex_count_ = 0;
  std::size_t index_count_ = 0;
  OwnFrames own_frames_;
};

}  // namespace mote::render
