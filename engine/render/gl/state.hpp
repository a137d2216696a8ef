#pragma once

#include <array>
#include <bitset>

#include "render/gl/api.hpp"

namespace mote::gl {

/// The texture units that the renderer uses.
inline constexpr unsigned kPictureUnit = 0;
inline constexpr unsigned kTableUnit = 1;

/// While it lives, a texture is uploaded from memory just as it lies there.
class PlainUploads {
 public:
  explicit PlainUploads(const Api& gl);
  PlainUploads(const PlainUploads&) = delete;
  PlainUploads& operator=(const PlainUploads&) = delete;
  ~PlainUploads();

 private:
  const Api& gl_;
  Name buffer_;
  std::array<int, 5> unpacking_{};
  std::array<float, 9> transfer_{};
};

/// While it lives, a draw writes to the framebuffer's first draw buffer, and not to its others or to its stencil.
class FirstBufferOnly {
 public:
  explicit FirstBufferOnly(const Api& gl);
  FirstBufferOnly(const FirstBufferOnly&) = delete;
  FirstBufferOnly& operator=(const FirstBufferOnly&) = delete;
  ~FirstBufferOnly();

 private:
  const Api& gl_;
  bool tests_stencil_;
  std::array<Enum, 3> front_ops_{};
  std::array<Enum, 3> back_ops_{};
  std::array<Enum, 16> buffers_{};
  int buffer_count_ = 0;  ///< Up to the last that is in use.
};

/// While it lives, OpenGL is in the plain state that the renderer expects, and the renderer may change the program,
/// vertex array, array buffer, blend factors and its two texture units. Afterwards all is as the game had it.
class BorrowedState {
 public:
  explicit BorrowedState(const Api& gl);
  BorrowedState(const BorrowedState&) = delete;
  BorrowedState& operator=(const BorrowedState&) = delete;
  ~BorrowedState();

  void set_blend(Blend color, Blend alpha) const;

 private:
  /// Of the first draw buffer, which is the only one that is drawn to.
  struct Output {
    bool blends = true;
    std::array<Enum, 4> factors{1, 0, 1, 0};
    std::array<Enum, 2> equations{kFuncAdd, kFuncAdd};
    std::array<Boolean, 4> mask{1, 1, 1, 1};
  };
  struct Unit {
    Name texture = 0;
    Name sampler = 0;
  };

  [[nodiscard]] Enum get(Enum name) const { return static_cast<Enum>(gl_.integer(name)); }
  void set_factors(const std::array<Enum, 4>& factors) const;
  void set_output(const Output& output) const;

  const Api& gl_;
  Name program_ = get(kCurrentProgram);
  Name vertex_array_ = get(kVertexArrayBinding);
  Name array_buffer_ = get(kArrayBufferBinding);
  Enum active_unit_ = get(kActiveTexture);
  std::array<Unit, 2> units_{};
  Output output_;
  std::bitset<kMostSwitches> switches_;
  std::array<int, 2> polygon_modes_{};
  bool pauses_feedback_ = false;
  PlainUploads uploads_{gl_};
  FirstBufferOnly buffers_{gl_};
};

/// Whether the bound framebuffer rounds colours to 8 linear bits or fewer, under a BorrowedState.
[[nodiscard]] bool target_is_coarse(const Api& gl);

}  // namespace mote::gl
